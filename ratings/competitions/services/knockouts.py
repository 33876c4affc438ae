"""Making a knock-out's draw, and keeping its ties in line with its results."""

from collections.abc import Mapping
from datetime import date
from itertools import pairwise, zip_longest
from typing import Any

from django.utils.translation import gettext as _

from ratings.competitions.knockout import audit, names
from ratings.competitions.knockout.queries import Draw, fresh_draw, shape_of
from ratings.competitions.knockout.seeding import Seeding, seeded
from ratings.competitions.pairing import bracket
from ratings.competitions.pairing.bracket import Key
from ratings.competitions.queries.event_field import field_of
from ratings.competitions.queries.events import EventState, fresh_state
from ratings.competitions.services import events
from ratings.errors import Refused
from ratings.ledger import actors, writing
from ratings.ledger.actors import Actor
from ratings.ledger.roster import roster
from ratings.models import Board, DecidedTie, Entrant, Event, Match, Round, Seed
from ratings.models.events import BOARD_SEATS


def make_draw(
    event: Event,
    by: Actor,
    seeding: Seeding = Seeding.RATING,
    numbers: Mapping[int, int] | None = None,
) -> None:
    """Of those who are here. `numbers`, by member, says who are partners, and seeds by hand."""
    actors.require_admin(by)
    with writing.lock() as club, events.running(event) as (state, ladder):
        if state.event.seeds.exists():
            raise Refused(_("The draw is already made."))
        ratings = field_of(club, state).ratings
        sides = seeded(ratings, numbers or {}, seeding, roster(club), doubles=ladder.doubles)
        Seed.objects.bulk_create(
            Seed(
                event=state.event, number=number, member_id=first, partner_id=next(iter(rest), None)
            )
            for number, (first, *rest) in enumerate(sides, 1)
        )
        events.store_draw(state, [player for side in sides for player in side])
        state.event.entrants.filter(lot=None).update(status=Entrant.Status.AWAY)
        Event.objects.filter(pk=event.pk).update(day=club.today)
        audit.DRAW_MADE.log(by, ladder=ladder, name=state.event.name)


def undo_draw(event: Event, by: Actor) -> None:
    actors.require_admin(by)
    with events.running(event) as (state, ladder):
        if _drawn(state).results:
            raise Refused(_("The draw has results. To undo it, clear them first."))
        state.event.rounds.all().delete()
        state.event.seeds.all().delete()
        state.event.decided_ties.all().delete()
        events.store_draw(state, [])
        audit.DRAW_UNDONE.log(by, ladder=ladder, name=state.event.name)


def set_deadlines(event: Event, deadlines: Mapping[int, date | None], by: Actor) -> None:
    """By the number of the round. Those that are not named stay."""
    actors.require_admin(by)
    with events.running(event) as (state, _ladder):
        for each in state.rounds:
            each.deadline = deadlines.get(each.number, each.deadline)
        days = [state.event.day, *(each.deadline for each in state.rounds if each.deadline)]
        if any(later < earlier for earlier, later in pairwise(days)):
            raise Refused(_("A deadline cannot be before the draw, or before an earlier round’s."))
        Round.objects.bulk_update(state.rounds, ["deadline"])


def keep_as_played(event: Event, key: Key, by: Actor) -> None:
    """Whoever went through from this tie stays through, though its result has changed."""
    actors.require_admin(by)
    with events.editing(event) as (state, ladder):
        _later_ties(_drawn(state), key)
        state.event.decided_ties.filter(section=key[0], number=key[1]).update(is_kept=True)
        audit.DRAW_KEPT.log(by, ladder=ladder, name=state.event.name)


def play_again(event: Event, key: Key, by: Actor) -> None:
    """The draw follows this tie's result. Later matches stay rated, as matches of no event."""
    actors.require_admin(by)
    with events.running(event) as (state, ladder):
        draw = _drawn(state)
        boards = [board for later in _later_ties(draw, key) for board in draw.boards[later]]
        Match.objects.filter(pk__in=[each.game.pk for each in boards if each.game]).update(
            event=None
        )
        Board.objects.filter(pk__in=[each.pk for each in boards]).delete()
        audit.DRAW_MENDED.log(by, ladder=ladder, name=state.event.name)


def follow_results(event: Event) -> None:
    """Stores who has gone through, and gives each tie that waits for a match one open board."""
    if not (draw := fresh_draw(fresh_state(event))):
        return
    kept = draw.kept & draw.followed.held.keys()
    verdicts = bracket.verdicts_in(draw.ties)
    if (verdicts, kept) != (draw.verdicts, draw.kept):
        event.decided_ties.all().delete()
        DecidedTie.objects.bulk_create(
            DecidedTie(
                event=event, section=key[0], number=key[1], is_kept=key in kept, **each._asdict()
            )
            for key, each in verdicts.items()
        )
    disputed = {key for key, result in draw.results.items() if result.is_disputed}
    wanted = {key: _seats(draw, key) for key in draw.followed.undecided - kept - disputed}
    stale = []
    for key, boards in draw.boards.items():
        for board in (each for each in boards if each.is_open):
            if wanted.get(key) == board.seats:
                del wanted[key]
            else:
                stale.append(board.pk)
    Board.objects.filter(pk__in=stale).delete()
    rounds = _rounds(event, draw)
    Board.objects.bulk_create(
        Board(
            round=rounds[draw.shape.round_of(number)],
            section=section,
            number=number,
            **{f"{seat}_id": player for seat, player in zip_longest(BOARD_SEATS, seats)},
        )
        for (section, number), seats in sorted(wanted.items())
    )


def check_settings(state: EventState, settings: Mapping[str, Any]) -> None:
    if draw := fresh_draw(state):
        after = bracket.resolve(shape_of(draw.shape.sides, settings), draw.verdicts)
        for key in bracket.unseated(draw.ties, after, draw.results):
            raise Refused(
                _("That would undo a tie that has been played: %(tie)s.")
                % {"tie": names.tie_name(key)}
            )


def check_settled(state: EventState) -> None:
    if (draw := fresh_draw(state)) and draw.questions:
        raise Refused(
            _("A result changed after a later tie was played. First choose what the draw does.")
        )


def _drawn(state: EventState) -> Draw:
    if draw := fresh_draw(state):
        return draw
    raise Refused(_("The draw is not made yet."))


def _later_ties(draw: Draw, key: Key) -> list[Key]:
    if key not in draw.followed.held:
        raise Refused(_("The draw already follows this result."))
    return draw.followed.held[key]


def _seats(draw: Draw, key: Key) -> tuple[int | None, ...]:
    """After a drawn game they change sides, which in chess is colours."""
    first, second = ((*draw.sides[seed or 0], None) for seed in draw.ties[key].sides)
    if sum(not board.is_open for board in draw.boards.get(key, [])) % 2:
        first, second = second, first
    return first[0], second[0], first[1], second[1]


def _rounds(event: Event, draw: Draw) -> dict[int, Round]:
    """All are there from the draw on, so that each can have a deadline."""
    rounds = {each.number: each for each in draw.rounds}
    for number in range(len(rounds) + 1, draw.shape.rounds + 1):
        rounds[number] = event.rounds.create(number=number, day=event.day)
    return rounds
