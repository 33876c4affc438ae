"""What goes into a replay, and what comes out."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
PROVISIONAL_GAMES = 5


class Game(NamedTuple):
    place: int
    id: int
    player1: int
    player2: int
    result: float  # the points of player 1's side
    partner1: int | None = None
    partner2: int | None = None
    event: int | None = None
    margin: int | None = None  # the gap between the two counts, where it may weigh


class WholeEvent(NamedTuple):
    """Games that are rated together, at the place of the last one."""

    place: int
    games: list[Game]


class Reason(StrEnum):
    """Why a step has its K or, where it is no game, what moved the rating."""

    PLACEMENT = "placement"
    NEWCOMER = "newcomer"
    USUAL = "usual"
    TIER = "tier"
    ADAPTIVE = "adaptive"
    POINTS = "points"
    STAND_AT = "stand_at"
    SEASON = "season"


class Adjustment(NamedTuple):
    place: int
    id: int
    kind: str  # Reason.POINTS, STAND_AT or SEASON
    amount: float  # points, a rating, or the share of the way back to the starting rating
    member: int | None  # a season's start has none: it moves everyone
    games: int | None = None  # with STAND_AT: how many they had played by then, here and elsewhere


class Step(NamedTuple):
    """Where one ledger entry left one player. A replay resumes from each player's last step."""

    member: int
    place: int
    rating: float
    peak: float
    prior_games: int = 0  # played elsewhere; they count towards the K tier
    seeded: int = 0  # 1 or 0: SQLite's driver writes a number faster than a bool
    games: int = 0
    wins: int = 0
    draws: int = 0
    last_day: int = 0  # the ordinal of the day of the last game
    deviation: float = 0.0  # only after a game under the adaptive rule
    form: str = ""  # the last results, oldest first, as W, D and L
    trend: str = ""  # the last ratings; read them with `recent_ratings`

    # The sum that led here: rating = before + k × weight × (score − expected), unless the
    # floor held.
    before: float = 0.0
    reason: str = ""
    k: float = 0.0
    score: float = 0.0
    expected: float = 0.0
    side: float = 0.0  # the rating that stood for the player: their own, or their team's
    opponent: float = 0.0
    match: int | None = None
    adjustment: int | None = None
    weight: float = 1.0  # of the margin of victory
    head_start: float = 0.0  # how far `before` was moved towards a newcomer's first opponent

    @property
    def state(self) -> tuple[Any, ...]:
        """The step without its sum."""
        return self[: len(STATE_FIELDS)]

    @property
    def change(self) -> float:
        return self.rating - self.before

    @property
    def unfloored_change(self) -> float:
        return self.k * self.weight * (self.score - self.expected)

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    @property
    def provisional(self) -> bool:
        return not self.seeded and self.games < PROVISIONAL_GAMES

    @property
    def recent_ratings(self) -> list[int]:
        # The text is cut to a length, so its first word may be the tail of a number.
        return list(map(int, self.trend.split(" ")[1:]))


STATE_FIELDS = Step._fields[: Step._fields.index("before")]


def starting_point(
    member: int, rating: float, *, seeded: bool = False, prior_games: int = 0, place: int = 0
) -> Step:
    return Step(member, place, rating, rating, prior_games, int(seeded), trend=f" {int(rating)}")


class Players(dict[int, Step]):
    """Each player's last step. Anyone else is a newcomer on the starting rating."""

    def __init__(self, start: float) -> None:
        self.start = start

    def __missing__(self, member: int) -> Step:
        return starting_point(member, self.start)

    def among(self, members: Iterable[int]) -> "Players":
        some = Players(self.start)
        some.update((member, self[member]) for member in members)
        return some
