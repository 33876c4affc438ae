"""Ticking who is at an event."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from ratings import names
from ratings.competitions.services import events
from ratings.ledger import writing
from ratings.ledger.roster import Person, Roster
from ratings.ledger.table import table
from ratings.members.services import members
from ratings.models import Entrant, Event, Member
from ratings.web.admin.base import Request, numbers, people_of, show

Status = Entrant.Status

OFFERED = 60


def entrants(request: Request, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.select_related("ladder"), pk=event_id)
    search = (request.POST or request.GET).get("q", "").strip()[: names.MAX_NAME_LENGTH]
    if request.method == "POST":
        _save(request, event, search)
        verb = request.POST.get("do")
        if verb == "done" and _is_unsettled(request, event, search):
            messages.warning(
                request, f"“{search}” is not entered yet. Tick or add them, or empty the box."
            )
        elif verb == "done":
            return redirect("admin:run", event.pk)
        elif verb == "everyone" or request.POST.get("newcomer") == (search or None):
            search = ""
        return redirect(f"{request.path}?{urlencode({'q': search})}" if search else request.path)

    people = people_of(request)
    entered = dict(event.entrants.values_list("member", "status"))
    found = people.search(search) if search else people.keys()
    others = [each for each in people.current if each.id in found and each.id not in entered]
    return show(
        request,
        "competitions/admin/entrants.html",
        f"Who is at {event}?",
        event=event,
        search=search,
        is_new_name=bool(names.key(search)) and not Member.objects.named(search),
        entered=_by_name(people, {m: status for m, status in entered.items() if m in found}),
        here=list(entered.values()).count(Status.HERE),
        statuses=[(each.value, each.label) for each in events.statuses_in(event.pairing_system)],
        offered=_likeliest(request, event, others),
        more=len(others[OFFERED:]),
    )


def _is_unsettled(request: Request, event: Event, search: str) -> bool:
    """Whether the box holds a name that going on would drop."""
    if not names.key(search):
        return False
    meant = people_of(request).search(search) if request.POST.get("found") == search else []
    named = Member.objects.named(search)
    return not event.entrants.filter(member__in=[named.pk] if named else meant).exists()


def _save(request: Request, event: Event, search: str) -> None:
    sent = request.POST
    statuses = dict.fromkeys(numbers(sent.getlist("enter")), Status.HERE.value)
    # A choice comes with the status that was shown, so that a stale page undoes nothing.
    for name in sent:
        was, _, status = str(sent[name]).partition(":")
        if name.startswith("member-") and status != was:
            statuses[numbers([name.removeprefix("member-")])[0]] = status
    name = sent.get("newcomer", "")
    if name and search not in ("", name):
        messages.warning(request, f"The box now says “{search}”, so “{name}” was not added.")
        name = ""
    with writing.lock():
        if name:
            newcomer = Member.objects.named(name) or members.add(name, request.user)
            statuses[newcomer.pk] = Status.HERE
        if statuses:
            events.attend(event, statuses, request.user)
    if name:
        messages.success(request, f"{newcomer} is a member, and is here.")


def _by_name(people: Roster, entered: dict[int, str]) -> list[tuple[Person, str]]:
    return [(people[m], entered[m]) for m in sorted(entered, key=lambda m: people[m].key)]


def _likeliest(request: Request, event: Event, others: list[Person]) -> list[Person]:
    """Those who played most recently, by name."""
    players = table(request.club, event.ladder).players
    recent = sorted(others, key=lambda p: -players[p.id].last_day if p.id in players else 0)
    return sorted(recent[:OFFERED], key=lambda person: person.key)
