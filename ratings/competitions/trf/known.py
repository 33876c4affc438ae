"""Whether the ladder already has the event of a TRF file.

`ids` gives the member for each start number, and is negative for someone who is no member.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.competitions.queries.events import EventState
from ratings.competitions.services import boards, events
from ratings.competitions.trf.reader import Tournament
from ratings.errors import Refused
from ratings.figures import grouped
from ratings.files.imports import known
from ratings.ledger.actors import Actor
from ratings.ledger.describe import full_day
from ratings.matches.services import matches
from ratings.models import Board, Event, Ladder, Match, Result
from ratings.models.events import OUTCOMES, BoardOutcome
from ratings.scores.boards import Board as PlainBoard
from ratings.scores.boards import Kind

Ids = Mapping[int, int]

_CODES = {outcome: code for code, outcome in OUTCOMES.items()}


class Pair(NamedTuple):
    """A stored board, and what the file says of it."""

    board: Board
    outcome: BoardOutcome  # seen from the stored board's first player
    is_friendly: bool
    day: date | None

    @property
    def differs(self) -> bool:
        stored = self.board.outcome, self.board.plain.is_friendly
        stated = self.outcome, self.is_friendly
        return self.outcome in _CODES and self.is_played and stored != stated

    @property
    def is_played(self) -> bool:
        return self.outcome.first is not None


def check_is_new(ladder: Ladder, file: Tournament, ids: Ids) -> None:
    if twin := _twin(ladder, file, ids):
        event, pairs = twin
        problem = _("This looks like “%(event)s” of %(day)s, so its games would count twice.") % {
            "event": event,
            "day": full_day(event.day),
        }
        advice = _("Change that event instead.")
        if differing := sum(pair.differs for pair in pairs):
            advice = ngettext(
                "The file differs from it in %(count)s result. To take the file’s, "
                "choose to correct that event (--correct).",
                "The file differs from it in %(count)s results. To take the file’s, "
                "choose to correct that event (--correct).",
                differing,
            ) % {"count": grouped(differing)}
    elif _has_games(ladder, file, ids):
        problem = _(
            "The games of this file’s first round are already on the ladder, and would count twice."
        )
        advice = _("Void them first, or undo the import that brought them.")
    else:
        return
    raise Refused(" ".join([problem, advice, _("If it is another event, say so (--another).")]))


def correct(ladder: Ladder, file: Tournament, ids: Ids, by: Actor) -> tuple[Event, int]:
    """Gives the file's results to the event's boards. The event, and how many it changed."""
    if not (twin := _twin(ladder, file, ids)):
        raise Refused(_("No event of this ladder has this file’s pairings, so none was corrected."))
    event, pairs = twin
    differing = [pair for pair in pairs if pair.differs]
    for board, outcome, is_friendly, day in differing:
        boards.enter(event, {board.pk: (boards.state(board), _CODES[outcome])}, by, day)
        game = Board.objects.get(pk=board.pk).game
        if game and outcome.kind == Kind.GAME:
            kind = Match.Kind.FRIENDLY if is_friendly else Match.Kind.RATED
            matches.correct(game.pk, game.as_result._replace(kind=kind.value), by)
    return event, len(differing)


def _twin(ladder: Ladder, file: Tournament, ids: Ids) -> tuple[Event, list[Pair]] | None:
    """The event with the file's first round, and either its day or its games on another day."""
    twins = []
    for event in _opening_alike(ladder, file, ids):
        state = events.current(event)
        found = list(_pairs(state, file, ids))
        pairs = list(filter(None, found))
        if state.games and file.start in (event.day, state.days[0]):
            return event, pairs
        played = [pair for pair in pairs if pair.is_played and pair.board.game]
        if played and len(pairs) == len(found) and all(map(_agrees, played)):
            twins.append((event, pairs))
    return twins[0] if twins else None


def _agrees(pair: Pair) -> bool:
    game = pair.board.game
    return bool(game and game.corrected_on) or pair.board.outcome.first == pair.outcome.first


def _opening_alike(ladder: Ladder, file: Tournament, ids: Ids) -> list[Event]:
    """The events with the same first round.

    A name that is no member's matches anyone, since a download can hide a name.
    """
    games = [board for paired in file.rounds[:1] for board in paired if board.second]
    sides = [{ids[each] for each in board.players if ids[each] > 0} for board in games]
    if not games or sum(map(len, sides)) < len(games):
        return []  # Fewer than half of them are members.
    stored = Board.objects.filter(round__event__ladder=ladder, round__number=1).exclude(second=None)
    openings: defaultdict[int, dict[int, set[int]]] = defaultdict(dict)
    for event, first, second in stored.values_list("round__event", "first", "second"):
        openings[event].update({player: {first, second} for player in (first, second)})
    alike = [
        event
        for event, table_of in openings.items()
        if len(table_of) == 2 * len(games)
        and all(side <= table_of.get(min(side), set()) for side in sides if side)
    ]
    return list(ladder.events.filter(pk__in=alike))


def _pairs(state: EventState, file: Tournament, ids: Ids) -> Iterator[Pair | None]:
    """For each game in the rounds that both have. None where the event has no such board."""
    for stored, stated, day in zip(state.boards, file.rounds, file.round_dates, strict=False):
        board_of = {player: board for board in stored for player in board.players}
        for plain in stated:
            members = [ids[each] for each in plain.players if ids[each] > 0]
            if not (plain.second and members):
                continue
            board = board_of.get(members[0])
            if board and board.second_id and set(members) <= set(board.players):
                is_turned = (members[0] == ids[plain.first]) != (members[0] == board.first_id)
                yield Pair(board, _outcome(plain, is_turned), plain.is_friendly, day)
            else:
                yield None


def _outcome(plain: PlainBoard, is_turned: bool) -> BoardOutcome:
    if is_turned:
        return BoardOutcome(plain.second_points, plain.first_points, plain.kind)
    return BoardOutcome(plain.first_points, plain.second_points, plain.kind)


def _has_games(ladder: Ladder, file: Tournament, ids: Ids) -> bool:
    """Catches games from a spreadsheet, and those that a deleted event left behind."""
    results = [
        [
            Result(ids[board.first], ids[board.second], board.first_points or 0, day)
            for board in paired
            if day and board.second and board.kind == Kind.GAME and not board.unfinished
        ]
        for paired, day in zip(file.rounds, file.round_dates, strict=True)
    ]
    if not (opening := next(filter(None, results), None)):
        return False
    active = ladder.matches.active()
    if not known.new_among(active, opening, {}):
        return True
    # Under another date, only an import of the very same games is taken for it.
    stated = sorted(result[:3] for each in results for result in each)
    loose = active.filter(event=None).exclude(kind=Match.Kind.FORFEIT)
    for earlier in ladder.imports.filter(rows__range=(len(stated), sum(map(len, file.rounds)))):
        theirs = loose.filter(imported=earlier).values_list("player1", "player2", "result")
        if sorted(theirs) == stated:
            return True
    return False
