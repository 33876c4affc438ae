from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.competitions.pairing.round_robin import pair_round_robin
from ratings.errors import Refused
from ratings.models.systems import Field, System, strongest_first
from ratings.scores.boards import Board, Kind, require_two

MAX_PLAYERS = 50


class RoundRobin(System):
    code = "round_robin"
    label = gettext_lazy("Round robin")
    description = gettext_lazy("Everyone plays everyone. Rounds can be paired ahead.")
    attendance_help = gettext_lazy(
        "Once the draw is made, someone who is away keeps their games, and someone who withdraws "
        "forfeits all that have no result."
    )
    trf_type = "Round-Robin"
    has_fixed_opponents = True
    meetings = 1

    def pair(self, field: Field, allow_rematch: bool) -> list[Board]:
        require_two(set(field.lots) - field.gone)
        paired = self._table(field.lots)[len(field.rounds)]
        met = Counter(frozenset(board.players) for each in field.rounds for board in each)
        if any(met[frozenset(each.players)] >= self.meetings for each in paired if each.second):
            raise Refused(
                _(
                    "The earlier rounds do not follow the Berger tables, so two players would meet "
                    "too often. Pair this event in the program that began it."
                )
            )
        return [_forfeited(board, field.gone) for board in paired]

    def planned_rounds(self, asked: int | None, drawn: int) -> int | None:
        with_bye = drawn + drawn % 2
        return (with_bye - 1) * self.meetings if drawn else None

    def draw(self, lots: Sequence[int], ratings: Mapping[int, float]) -> list[int]:
        new = strongest_first(ratings, but=lots)
        free_places = len(lots) % 2  # In an odd field, the bye's.
        if lots and len(new) > free_places:
            raise Refused(
                _(
                    "This round robin is drawn. It has room for one late player, and only where "
                    "the field is odd. To draw it again, undo its rounds."
                )
            )
        if new and len(lots) + len(new) > MAX_PLAYERS:
            raise Refused(
                _("A round robin has at most %(most)d players. Try a Swiss.")
                % {"most": MAX_PLAYERS}
            )
        return [*lots, *new]

    def revise(self, board: Board, number: int, before: Field, after: Field) -> Board:
        """A late entrant takes the place of the bye, and forfeits follow who has withdrawn."""
        if board.second is None:
            late = after.lots[-1]
            if late in before.lots or any(late in b.players for b in after.rounds[number - 1]):
                return board
            has_white = any(b.first == late for b in self._table(after.lots)[number - 1])
            game = Board(late, board.first) if has_white else Board(board.first, late)
            return _forfeited(game, after.gone)
        game = Board(board.first, board.second)
        is_set_by_organiser = board not in (game, _forfeited(game, before.gone))
        return board if is_set_by_organiser else _forfeited(game, after.gone)

    def fits(self, description: str, players: int, rounds: int) -> bool:
        meetings = 2 if "double" in description or rounds > players else 1
        return "robin" in description and meetings == self.meetings

    def _table(self, lots: Sequence[int]) -> list[list[Board]]:
        return pair_round_robin(lots, double=self.meetings == 2)


class DoubleRoundRobin(RoundRobin):
    code = "double"
    label = gettext_lazy("Double round robin")
    description = gettext_lazy("Everyone plays everyone twice.")
    trf_type = "Double Round-Robin"
    meetings = 2


def _forfeited(board: Board, gone: Collection[int]) -> Board:
    first, second = (float(each not in gone) for each in (board.first, board.second))
    if board.second is None or (first and second):
        return board
    return Board(board.first, board.second, first, second, Kind.FORFEIT)
