"""Setting an event up, saying who is there, and finishing it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db.models import Min

from ratings.competitions.queries.event_field import drawn_field, field_of
from ratings.competitions.queries.events import EventState, fresh_sheet
from ratings.errors import Refused
from ratings.ledger import actors, checks, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.models import Club, Entrant, Event, Ladder, Match, systems
from ratings.models.systems import Field, System

Status = Entrant.Status

MAX_ENTRANTS = 500


def create(event: Event, by: Actor) -> Event:
    actors.require_admin(by)
    systems.get(event.system)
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
        if not sheet.system.allows_requested_byes:
            sheet.event.entrants.filter(status=Status.BYE).update(status=Status.AWAY)
        sheet.event.save()


def attend(event: Event, statuses: Mapping[int, str], by: Actor) -> None:
    """Enters members, late or not, or changes what the system does with them."""
    actors.require_admin(by)
    with writing.lock() as club, running(event) as (sheet, _):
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
        if sheet.rounds:
            _revise(club, current(event), before=field_of(club, sheet))


def statuses_in(system: System) -> list[Entrant.Status]:
    return [each for each in Status if each != Status.BYE or system.allows_requested_byes]


def store_draw(sheet: EventState, lots: Sequence[int]) -> None:
    places = {member: lot for lot, member in enumerate(lots, 1)}
    moved = [each for each in sheet.entrants if each.lot != places.get(each.member_id)]
    for entrant in moved:
        entrant.lot = places.get(entrant.member_id)
    Entrant.objects.bulk_update(moved, ["lot"])


def finish(event: Event, by: Actor) -> None:
    actors.require_admin(by)
    with editing(event) as (sheet, ladder):
        if sheet.unfinished and sheet.system.needs_results_to_finish:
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
def editing(event: Event) -> Iterator[tuple[EventState, Ladder]]:
    """The event as it is now, with its ladder open for writing."""
    with writing.ladder(event.ladder_id) as ladder:
        yield current(event), ladder


@contextmanager
def running(event: Event) -> Iterator[tuple[EventState, Ladder]]:
    with editing(event) as (sheet, ladder):
        check_running(sheet.event)
        yield sheet, ladder


def current(event: Event) -> EventState:
    if fresh := Event.objects.select_related("ladder").filter(pk=event.pk).first():
        return fresh_sheet(fresh)
    raise Refused("This event no longer exists.")


def check_running(event: Event) -> None:
    if event.is_finished:
        raise Refused(f"{event} is finished. An admin can reopen it.")


def _check_statuses(sheet: EventState, statuses: Mapping[int, str], entered: set[int]) -> None:
    if not set(statuses_in(sheet.system)).issuperset(statuses.values()):
        raise Refused("A player is here, away or withdrawn, or in a Swiss may ask for a bye.")
    if len(entered | statuses.keys()) > MAX_ENTRANTS:
        raise Refused(f"An event has at most {MAX_ENTRANTS} players.")


def _revise(club: Club, sheet: EventState, before: Field) -> None:
    """Brings the draw, and the boards that are paired already, in line with who is there."""
    after = drawn_field(club, sheet)
    store_draw(sheet, after.lots)
    for board in (board for each in sheet.boards for board in each if not board.game):
        revised = sheet.system.revise(board.plain, board.round.number, before, after)
        if revised != board.plain:
            board.set_plain(revised)
            board.save()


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
