"""Ticking who is at an event."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ratings import names
from ratings.competitions.services import events
from ratings.ledger import writing
from ratings.ledger.roster import Person, Roster
from ratings.ledger.table import table
from ratings.members.services import members
from ratings.models import Entrant, Event, Member
from ratings.web.admin.base import Request, people_of, show
from ratings.web.ids import parse_id, parse_ids

Status = Entrant.Status

MAX_OFFERED = 60


def entrants(request: Request, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.select_related("ladder"), pk=event_id)
    search = (request.POST or request.GET).get("q", "").strip()[: names.MAX_NAME_LENGTH]
    if request.method == "POST":
        _save(request, event, search)
        action = request.POST.get("do")
        if action == "done" and _has_unentered_name(request, event, search):
            messages.warning(
                request,
                _("“%(name)s” is not entered yet. Tick or add them, or empty the box.")
                % {"name": search},
            )
        elif action == "done":
            return redirect("admin:run", event.pk)
        elif action == "everyone" or request.POST.get("newcomer") == (search or None):
            search = ""
        return redirect(f"{request.path}?{urlencode({'q': search})}" if search else request.path)

    people = people_of(request)
    entered = dict(event.entrants.values_list("member", "status"))
    found = people.search(search) if search else people.keys()
    others = [each for each in people.current if each.id in found and each.id not in entered]
    return show(
        request,
        "competitions/admin/entrants.html",
        _("Who is at %(event)s?") % {"event": event},
        event=event,
        search=search,
        is_new_name=bool(names.key(search)) and not Member.objects.named(search),
        entered=_by_name(people, {m: status for m, status in entered.items() if m in found}),
        here=list(entered.values()).count(Status.HERE),
        statuses=[(each.value, _label(each, event)) for each in events.statuses_in(event.pairing_system)],
        offered=_likeliest(request, event, others),
        more=len(others[MAX_OFFERED:]),
    )


def _label(status: Entrant.Status, event: Event) -> str:
    if status == Status.BYE and not event.is_chess:
        return pgettext("a player at an event", "Bye")
    return str(status.label)


def _has_unentered_name(request: Request, event: Event, search: str) -> bool:
    """Whether the search box holds a name that would be lost on leaving the page."""
    if not names.key(search):
        return False
    meant = people_of(request).search(search) if request.POST.get("found") == search else []
    named = Member.objects.named(search)
    return not event.entrants.filter(member__in=[named.pk] if named else meant).exists()


def _save(request: Request, event: Event, search: str) -> None:
    sent = request.POST
    statuses = dict.fromkeys(parse_ids(sent.getlist("enter")), Status.HERE.value)
    # A choice comes with the status that was shown, so that a stale page undoes nothing.
    for name in sent:
        was, _colon, status = str(sent[name]).partition(":")
        if name.startswith("member-") and status != was:
            statuses[parse_id(name.removeprefix("member-"))] = status
    name = sent.get("newcomer", "")
    if name and search not in ("", name):
        messages.warning(
            request,
            _("The box now says “%(typed)s”, so “%(name)s” was not added.")
            % {"typed": search, "name": name},
        )
        name = ""
    with writing.lock():
        if name:
            newcomer = Member.objects.named(name) or members.add(name, request.user)
            statuses[newcomer.pk] = Status.HERE
        if statuses:
            events.attend(event, statuses, request.user)
    if name:
        messages.success(request, _("%(name)s is a member, and is here.") % {"name": newcomer})


def _by_name(people: Roster, entered: dict[int, str]) -> list[tuple[Person, str]]:
    return [(people[m], entered[m]) for m in sorted(entered, key=lambda m: people[m].key)]


def _likeliest(request: Request, event: Event, others: list[Person]) -> list[Person]:
    """Those who played most recently, by name."""
    players = table(request.club, event.ladder).players
    recent = sorted(others, key=lambda p: -players[p.id].last_day if p.id in players else 0)
    return sorted(recent[:MAX_OFFERED], key=lambda person: person.key)
