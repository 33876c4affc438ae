"""Setting an event up, saying who is there, and finishing it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db.models import Min

from ratings.errors import Refused
from ratings.models import Entrant, Event, Ladder, Match
from ratings.queries.events import Sheet, fresh_sheet
from ratings.services import actors, checks, ledger, writing
from ratings.services.actors import Actor

Status = Entrant.Status

MOST_ENTRANTS = 500


def create(event: Event, by: Actor) -> Event:
    actors.require_admin(by)
    with writing.lock() as club, writing.ladder(event.ladder_id) as ladder:
        if ladder.doubles:
            raise Refused(f"Events are for singles, and {ladder} is a doubles ladder.")
        event.day = min(event.day, club.today)
        event.save()
        writing.record(f"Created the event “{event}”.", by, ladder=ladder)
        return event


def update(event: Event, changes: Mapping[str, object], by: Actor) -> None:
    actors.require_admin(by)
    with editing(event) as (sheet, _):
        if "system" in changes and sheet.rounds:
            raise Refused("Round 1 is paired, so the system stays as it is.")
        for field, value in changes.items():
            setattr(sheet.event, field, value)
        if sheet.planned_rounds is not None and sheet.planned_rounds < len(sheet.rounds):
            raise Refused(f"{len(sheet.rounds)} rounds are already paired.")
        sheet.event.save()


def attend(event: Event, statuses: Mapping[int, str], by: Actor) -> None:
    """Enters members, late or not, or changes what the next pairing does with them."""
    actors.require_admin(by)
    with running(event) as (sheet, _):
        checks.check_members(statuses)
        entered = {entrant.member_id for entrant in sheet.entrants}
        _check_statuses(sheet, statuses, entered)
        entrants = sheet.event.entrants
        entrants.bulk_create(
            Entrant(event=sheet.event, member_id=each) for each in statuses if each not in entered
        )
        for status in set(statuses.values()):
            members = [member for member in statuses if statuses[member] == status]
            entrants.filter(member__in=members).update(status=status)
        entrants.filter(status=Status.WITHDRAWN, lot=None).exclude(member__in=sheet.seated).delete()


def finish(event: Event, by: Actor) -> None:
    actors.require_admin(by)
    with editing(event) as (sheet, ladder):
        if sheet.unfinished and not sheet.event.is_casual:
            raise Refused(f"{sheet.unfinished[0]} has no result yet.")
        _set_finished(sheet.event, ladder, True, by)


def reopen(event: Event, by: Actor) -> None:
    actors.require_admin(by)
    with editing(event) as (sheet, ladder):
        _set_finished(sheet.event, ladder, False, by)


def delete(event: Event, by: Actor) -> None:
    """Its games stay on the ladder, as games of no event."""
    actors.require_admin(by)
    with editing(event) as (sheet, ladder):
        first = _first_place(sheet.event)
        writing.record(f"Deleted the event “{sheet.event}”.", by, ladder=ladder)
        sheet.event.matches.update(event=None)
        Event.objects.filter(pk=event.pk).delete()
        if first:
            ledger.rerate(ladder, first, events=[event.pk])


@contextmanager
def editing(event: Event) -> Iterator[tuple[Sheet, Ladder]]:
    """The event as it is now, with its ladder open for writing."""
    with writing.ladder(event.ladder_id) as ladder:
        yield current(event), ladder


@contextmanager
def running(event: Event) -> Iterator[tuple[Sheet, Ladder]]:
    with editing(event) as (sheet, ladder):
        check_running(sheet.event)
        yield sheet, ladder


def current(event: Event) -> Sheet:
    if fresh := Event.objects.select_related("ladder").filter(pk=event.pk).first():
        return fresh_sheet(fresh)
    raise Refused("This event no longer exists.")


def check_running(event: Event) -> None:
    if event.is_finished:
        raise Refused(f"{event} is finished. An admin can reopen it.")


def _check_statuses(sheet: Sheet, statuses: Mapping[int, str], entered: set[int]) -> None:
    allowed = {status for status in Status if status != Status.BYE or sheet.event.is_swiss}
    if not allowed.issuperset(statuses.values()):
        raise Refused("A player is here, away or withdrawn, or in a Swiss may ask for a bye.")
    if len(entered | statuses.keys()) > MOST_ENTRANTS:
        raise Refused(f"An event has at most {MOST_ENTRANTS} players.")
    if lots := sheet.lots:
        after = {each.member_id: each.status for each in sheet.entrants} | dict(statuses)
        late = [each for each in after if after[each] == Status.HERE and each not in lots]
        if len(late) > len(lots) % 2:
            raise Refused(
                "This round robin is drawn. It has room for one late player, and only where the "
                "field is odd. To draw it again, undo its rounds."
            )


def _set_finished(event: Event, ladder: Ladder, is_finished: bool, by: Actor) -> None:
    if event.is_finished == is_finished:
        return
    event.is_finished = is_finished
    event.save(update_fields=["is_finished"])
    verb = "Finished" if is_finished else "Reopened"
    writing.record(f"{verb} the event “{event}”.", by, ladder=ladder)
    if first := _first_place(event):
        ledger.rerate(ladder, first, events=[event.pk])


def _first_place(event: Event) -> int | None:
    return Match.objects.filter(event=event).rated().aggregate(first=Min("place"))["first"]
