"""Ticking who is at an event."""

from collections.abc import Iterable
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ratings import names
from ratings.competitions.queries.ticks import ticks
from ratings.competitions.services import events
from ratings.ledger import writing
from ratings.ledger.roster import Person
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
    if "tick" in request.POST:
        search = ""
    elif request.method == "POST":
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
    sets = {} if search else ticks(event, people, events.MAX_ENTRANTS)
    chosen = sets.get(request.POST.get("tick", ""))
    shown = _ticked(request, entered, chosen.members if chosen else set())
    found = people.search(search) if search else people.keys()
    others = [each for each in people.current if each.id in found and each.id not in entered]
    offered = _likeliest(request, event, [each for each in others if each.id not in shown])
    offered += [each for each in others if each.id in shown]
    return show(
        request,
        "competitions/admin/entrants.html",
        _("Who is at %(event)s?") % {"event": event},
        event=event,
        search=search,
        is_new_name=bool(names.key(search)) and not Member.objects.named(search),
        entered=[
            (person, entered[person.id], shown[person.id])
            for person in _by_name(people[m] for m in entered if m in found)
        ],
        ticks=[(code, each.label) for code, each in sets.items()],
        ticked=shown.keys(),
        is_unsaved="tick" in request.POST,
        here=list(shown.values()).count(Status.HERE),
        statuses=[
            (each.value, _label(each, event)) for each in events.statuses_in(event.pairing_system)
        ],
        offered=_by_name(offered),
        more=len(others) - len(offered),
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


def _ticked(request: Request, entered: dict[int, str], more: set[int]) -> dict[int, str]:
    """The statuses to show. Ticking many saves nothing, so that the absent can be unticked."""
    if request.POST.get("tick") == "none":
        return {
            m: Status.AWAY if status == Status.HERE else status for m, status in entered.items()
        }
    shown = entered | _chosen(request)
    return shown | {m: Status.HERE for m in more if shown.get(m, Status.AWAY) == Status.AWAY}


def _chosen(request: Request) -> dict[int, str]:
    sent = request.POST
    statuses = dict.fromkeys(parse_ids(sent.getlist("enter")), Status.HERE.value)
    # A choice comes with the status that was shown, so that a stale page undoes nothing.
    for name in sent:
        was, _colon, status = str(sent[name]).partition(":")
        if name.startswith("member-") and status != was:
            statuses[parse_id(name.removeprefix("member-"))] = status
    return statuses


def _save(request: Request, event: Event, search: str) -> None:
    statuses, name = _chosen(request), request.POST.get("newcomer", "")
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


def _by_name(people: Iterable[Person]) -> list[Person]:
    return sorted(people, key=lambda person: names.search_key(person.key))


def _likeliest(request: Request, event: Event, others: list[Person]) -> list[Person]:
    """Those who played most recently."""
    players = table(request.club, event.ladder).players
    recent = sorted(others, key=lambda p: -players[p.id].last_day if p.id in players else 0)
    return recent[:MAX_OFFERED]
