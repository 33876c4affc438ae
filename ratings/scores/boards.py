"""The rounds of an event, seen by board and by player."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ratings.errors import Refused
from ratings.scores.score import NO_SCORE, Score
from ratings.translation import gettext as _


class Kind(StrEnum):
    GAME = "game"  # The only kind that can be rated, and that is a meeting and a colour.
    FORFEIT = "forfeit"
    BYE = "bye"  # Given to the odd player out.
    REQUESTED_BYE = "requested_bye"
    ABSENT = "absent"


class Colour(StrEnum):
    WHITE = "w"
    BLACK = "b"


@dataclass(frozen=True)
class Board:
    """Players are ids, and the first has white. Points are 0, 0.5 or 1, or None until known.

    A game or a forfeit has a second player, and no other kind has.
    """

    first: int
    second: int | None = None
    first_points: float | None = None
    second_points: float | None = None
    kind: Kind = Kind.GAME
    # Left out of the repr, from which the stored fingerprints of imported files are made.
    is_friendly: bool = field(default=False, repr=False)
    first_partner: int | None = field(default=None, repr=False)
    second_partner: int | None = field(default=None, repr=False)
    score: Score = field(default=NO_SCORE, repr=False, compare=False)  # from the first side

    @property
    def side1(self) -> tuple[int, ...]:
        return (self.first,) if self.first_partner is None else (self.first, self.first_partner)

    @property
    def side2(self) -> tuple[int, ...]:
        if self.second is None:
            return ()
        return (self.second,) if self.second_partner is None else (self.second, self.second_partner)

    @property
    def players(self) -> tuple[int, ...]:
        return self.side1 + self.side2

    @property
    def unfinished(self) -> bool:
        return self.second is not None and self.first_points is None


Round = Sequence[Board]


@dataclass(frozen=True)
class Seat:
    """One player's round, which is a cell of the crosstable. The default is no board at all."""

    kind: Kind = Kind.ABSENT
    points: float | None = 0.0
    opponent: int | None = None
    colour: Colour | None = None
    is_friendly: bool = False
    partner: int | None = None
    second_opponent: int | None = None
    score: Score = NO_SCORE

    @property
    def opponents(self) -> tuple[int, ...]:
        return tuple(each for each in (self.opponent, self.second_opponent) if each is not None)


@dataclass(frozen=True)
class Card:
    """One player's event: a seat for every round."""

    seats: tuple[Seat, ...]

    @property
    def points(self) -> float:
        return sum((seat.points or 0.0 for seat in self.seats), 0.0)

    @property
    def games(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.kind == Kind.GAME]


def cards(players: Collection[int], rounds: Sequence[Round]) -> dict[int, Card]:
    """A card for each of the players, in their order, and then for anyone else with a board."""
    seated: dict[int, dict[int, Seat]] = defaultdict(dict, {player: {} for player in players})
    for number, boards in enumerate(rounds):
        for board in boards:
            for player, seat in _seats(board):
                if number in seated[player]:
                    raise Refused(
                        _("Round %(round)d seats one player twice.") % {"round": number + 1}
                    )
                seated[player][number] = seat
    away = Seat()
    return {
        player: Card(tuple(seats.get(number, away) for number in range(len(rounds))))
        for player, seats in seated.items()
    }


def _seats(board: Board) -> list[tuple[int, Seat]]:
    if board.second is None:
        return [(board.first, Seat(board.kind, board.first_points or 0.0))]
    first, second = (board.first, board.first_partner), (board.second, board.second_partner)
    sides = [
        (first, second, board.first_points, Colour.WHITE, board.score),
        (second, first, board.second_points, Colour.BLACK, board.score.flipped()),
    ]
    return [
        (me, Seat(board.kind, points, other[0], colour, board.is_friendly, mate, other[1], score))
        for own, other, points, colour, score in sides
        for me, mate in (own, own[::-1])
        if me is not None
    ]


def bye_points(rounds: Sequence[Round]) -> float:
    """What the odd player out gets: as much as the first one did, or else a point."""
    byes = (board for boards in rounds for board in boards if board.kind == Kind.BYE)
    return next((bye.first_points or 0.0 for bye in byes), 1.0)


def require_two(players: Collection[int]) -> None:
    if not players:
        raise Refused(_("Nobody is present, and a round needs at least two players."))
    if len(players) < 2:
        raise Refused(_("Only one player is present, and a round needs at least two players."))
