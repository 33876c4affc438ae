"""Setting an event up, saying who is there, and finishing it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db.models import Min
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.competitions import audit
from ratings.competitions.queries.event_field import drawn_field, field_of
from ratings.competitions.queries.events import EventState, fresh_state
from ratings.competitions.services import following
from ratings.errors import Refused
from ratings.ledger import actors, checks, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.models import Board, Entrant, Event, Ladder, Match, Member
from ratings.models.systems import Field, System

Status = Entrant.Status

MAX_ENTRANTS = 500


def create(event: Event, by: Actor) -> Event:
    actors.require_admin(by)
    with writing.lock() as club, writing.ladder(event.ladder_id) as ladder:
        _check_system(event.pairing_system, ladder)
        event.day = min(event.day, club.today)
        event.settings = event.options
        event.save()
        audit.EVENT_CREATED.log(by, ladder=ladder, name=event.name)
        return event


def update(event: Event, changes: Mapping[str, object], by: Actor) -> None:
    actors.require_admin(by)
    with editing(event) as (state, ladder):
        if "system" in changes and state.rounds:
            raise Refused(_("Round 1 is paired, so the system stays as it is."))
        if isinstance(settings := changes.get("settings"), dict) and "system" not in changes:
            state.system.check_settings(state, settings)
            changes = {**changes, "settings": state.event.settings | settings}
        for field, value in changes.items():
            setattr(state.event, field, value)
        _check_system(state.system, ladder)
        paired = len(state.rounds)
        if state.planned_rounds is not None and state.planned_rounds < paired:
            raise Refused(
                ngettext(
                    "%(count)d round is already paired.",
                    "%(count)d rounds are already paired.",
                    paired,
                )
                % {"count": paired}
            )
        if not state.system.allows_requested_byes:
            state.event.entrants.filter(status=Status.BYE).update(status=Status.AWAY)
        state.event.save()


def attend(event: Event, statuses: Mapping[int, str], by: Actor) -> None:
    """Enters members, late or not, or changes what the system does with them."""
    actors.require_admin(by)
    with writing.lock() as club, running(event) as (state, _ladder):
        checks.check_members(statuses)
        entered = {entrant.member_id for entrant in state.entrants}
        _check_statuses(state, statuses, entered)
        entrants = state.event.entrants
        entrants.bulk_create(
            Entrant(event=state.event, member_id=each) for each in statuses if each not in entered
        )
        for status in set(statuses.values()):
            members = [member for member in statuses if statuses[member] == status]
            entrants.filter(member__in=members).update(status=status)
        entrants.filter(status=Status.WITHDRAWN, lot=None).exclude(member__in=state.seated).delete()
        if state.rounds:
            changed = current(event)
            after = drawn_field(club, changed)
            store_draw(changed, after.lots)
            _revise_boards(changed, field_of(club, state), after)


def follow_membership(member: Member) -> None:
    """For a member about to be saved: to leave the club is to withdraw, until they come back."""
    has_left = member.left_on is not None
    entries = Entrant.objects.filter(member=member, event__is_finished=False)
    # The stored row is still the old one, so this finds nothing unless the save changes it.
    affected = entries.filter(member__left_on__isnull=has_left).exclude(status=Status.WITHDRAWN)
    for entrant in affected.select_related("event"):
        with writing.club() as club, editing(entrant.event) as (state, _ladder):
            field = field_of(club, state)
            present = field._replace(gone=field.gone - {member.pk})
            gone = field._replace(gone=field.gone | {member.pk})
            before, after = (present, gone) if has_left else (gone, present)
            _revise_boards(state, before, after)


def statuses_in(system: System) -> list[Entrant.Status]:
    return [each for each in Status if each != Status.BYE or system.allows_requested_byes]


def store_draw(state: EventState, lots: Sequence[int]) -> None:
    places = {member: lot for lot, member in enumerate(lots, 1)}
    moved = [each for each in state.entrants if each.lot != places.get(each.member_id)]
    for entrant in moved:
        entrant.lot = places.get(entrant.member_id)
    Entrant.objects.bulk_update(moved, ["lot"])


def finish(event: Event, by: Actor) -> None:
    actors.require_admin(by)
    with editing(event) as (state, ladder):
        if state.unfinished and state.system.needs_results_to_finish:
            raise no_result_yet(state.unfinished[0])
        state.system.before_finish(state)
        _set_finished(state.event, ladder, True, by)


def reopen(event: Event, by: Actor) -> None:
    actors.require_admin(by)
    with editing(event) as (state, ladder):
        _set_finished(state.event, ladder, False, by)


def delete(event: Event, by: Actor) -> None:
    """Its games stay on the ladder, as games of no event."""
    actors.require_admin(by)
    with editing(event) as (state, ladder):
        first = _first_place(state.event)
        audit.EVENT_DELETED.log(by, ladder=ladder, name=state.event.name)
        state.event.matches.update(event=None)
        Event.objects.filter(pk=event.pk).delete()
        if first:
            ledger.rerate(ladder, first, events=[event.pk])


@contextmanager
def editing(event: Event) -> Iterator[tuple[EventState, Ladder]]:
    """The event as it is now, with its ladder open for writing."""
    with writing.ladder(event.ladder_id) as ladder, following.one_change(event.pk):
        yield current(event), ladder


@contextmanager
def running(event: Event) -> Iterator[tuple[EventState, Ladder]]:
    with editing(event) as (state, ladder):
        check_running(state.event)
        yield state, ladder


def current(event: Event) -> EventState:
    if fresh := Event.objects.select_related("ladder").filter(pk=event.pk).first():
        return fresh_state(fresh)
    raise Refused(_("This event no longer exists."))


def check_running(event: Event) -> None:
    if event.is_finished:
        raise Refused(_("%(event)s is finished. An admin can reopen it.") % {"event": event})


def no_result_yet(board: Board) -> Refused:
    return Refused(_("Match %(board)d of round %(round)d has no result yet.") % board.numbers)


def _check_system(system: System, ladder: Ladder) -> None:
    if system.takes(doubles=ladder.doubles):
        return
    if ladder.doubles:
        why = _("“%(system)s” is for singles, and %(ladder)s is a doubles ladder.")
    else:
        why = _("“%(system)s” is for doubles, and %(ladder)s is a singles ladder.")
    raise Refused(why % {"system": system.label, "ladder": ladder})


def _check_statuses(state: EventState, statuses: Mapping[int, str], entered: set[int]) -> None:
    if not set(statuses_in(state.system)).issuperset(statuses.values()):
        raise Refused(_("A player is here, away or withdrawn, or in a Swiss may ask for a bye."))
    if len(entered | statuses.keys()) > MAX_ENTRANTS:
        raise Refused(_("An event has at most %(most)d players.") % {"most": MAX_ENTRANTS})


def _revise_boards(state: EventState, before: Field, after: Field) -> None:
    """Brings the boards that are paired already in line with who is there."""
    for board in (board for each in state.boards for board in each if not board.game):
        revised = state.system.revise(board.plain, board.round.number, before, after)
        if revised != board.plain:
            board.set_plain(revised)
            board.save()


def _set_finished(event: Event, ladder: Ladder, is_finished: bool, by: Actor) -> None:
    if event.is_finished == is_finished:
        return
    event.is_finished = is_finished
    event.save(update_fields=["is_finished"])
    action = audit.EVENT_FINISHED if is_finished else audit.EVENT_REOPENED
    action.log(by, ladder=ladder, name=event.name)
    if first := _first_place(event):
        ledger.rerate(ladder, first, events=[event.pk])


def _first_place(event: Event) -> int | None:
    return Match.objects.filter(event=event).rated().aggregate(first=Min("place"))["first"]
