"""A ladder's rules, as data."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from datetime import date
from math import sqrt
from typing import Any, Literal

from ratings.elo import expectation, glicko, places
from ratings.elo.steps import Reason, Step
from ratings.errors import Refused
from ratings.translation import gettext as _

# Plain strings, looked up once: a replay asks for them twice a game.
_PLACEMENT, _NEWCOMER, _USUAL, _TIER = (
    reason.value for reason in (Reason.PLACEMENT, Reason.NEWCOMER, Reason.USUAL, Reason.TIER)
)

MAX_WEIGHT = 2.0


@dataclass(frozen=True, slots=True)
class Rules:
    adaptive: bool = False
    k: float = 20
    newcomer_games: int = 0
    newcomer_k: float = 40
    tiers: tuple[tuple[float, float], ...] = ()  # (from this rating, K), highest rating first
    tiers_for_good: bool = False
    table: bool = False
    # Game by game, or as a whole: by the sum over its games, or against the average opponent.
    events: Literal["game", "sum", "average"] = "game"
    placement_games: int = 0
    placement_k: float = 64
    largest_gap: float | None = None
    floor: float | None = None
    draws: bool = True
    usual_margin: float | None = None  # With one, a wider win counts for more.
    # For the adaptive rule.
    newcomer_deviation: float = glicko.NEWCOMER_DEVIATION  # also the most that one grows to
    yearly_drift: float = glicko.YEARLY_DRIFT
    newcomer_pull: float = 0.0  # the share of the way to their first opponent at which one starts

    def __post_init__(self) -> None:
        elo_only = self.table or self.placement_games or self.largest_gap or self.events != "game"
        if self.adaptive and elo_only:
            raise Refused(
                _(
                    "The adaptive rule rates game by game, with no table, placement games or "
                    "largest gap. Turn those off, or choose another rule."
                )
            )
        if self.usual_margin and self.events != "game":
            raise Refused(
                _(
                    "The margin of victory does not mix with events rated as a whole. "
                    "Turn one of them off."
                )
            )

    def weight(self, margin: int | None) -> float:
        """What a game's change is multiplied by. Without a margin, as in a draw, it is 1."""
        if margin and self.usual_margin:
            return min(MAX_WEIGHT, sqrt(margin / self.usual_margin))
        return 1.0

    def expected(self, gap: float) -> float:
        if self.largest_gap:
            gap = max(-self.largest_gap, min(self.largest_gap, gap))
        return expectation.by_table(gap) if self.table else expectation.by_formula(gap)

    def k_for(self, player: Step) -> tuple[float, str]:
        """The K of this player's next game, and the reason for it."""
        games = player.games + player.prior_games
        if games < self.placement_games:
            return self.placement_k, _PLACEMENT
        if games < self.newcomer_games:
            return self.newcomer_k, _NEWCOMER
        for rating, k in self.tiers:
            if (player.peak if self.tiers_for_good else player.rating) >= rating:
                return k, _TIER
        return self.k, _USUAL


DEFAULT_PRESET = "fide"
PRESETS = {
    "fide": Rules(k=20, newcomer_games=30, newcomer_k=40, tiers=((2400, 10),), tiers_for_good=True),
    "classic": Rules(
        k=15, newcomer_games=30, newcomer_k=25, tiers=((2400, 10),), table=True, events="average"
    ),
    "fixed-32": Rules(k=32),
    "fixed-20": Rules(k=20),
    "fixed-16": Rules(k=16),
    "adaptive": Rules(adaptive=True),
}


def preset_of(rules: Rules) -> str | None:
    """The preset that rates as these rules do. Whether draws are allowed moves no rating."""
    rating_alike = replace(rules, draws=True)
    return next((name for name, preset in PRESETS.items() if preset == rating_alike), None)


def presets_for(*, doubles: bool) -> dict[str, Rules]:
    return {name: rules for name, rules in PRESETS.items() if not (doubles and rules.adaptive)}


class Timeline:
    """The rules in force on each day. The first ones reach back to the beginning."""

    def __init__(self, first: Rules, changes: Iterable[tuple[date, Rules]] = ()) -> None:
        self.first = first
        self.changes = list(changes)
        self.all = [first, *(rules for _, rules in self.changes)]
        self._starts = [places.on(day) for day, _ in self.changes]

    def at(self, place: int) -> Rules:
        return self.all[bisect_right(self._starts, place)]

    def on(self, day: date) -> Rules:
        return self.at(places.on(day))

    def since(self, day: date | None) -> list[Rules]:
        """All that are in force from that day on or, without a day, ever."""
        return self.all[bisect_right(self._starts, places.on(day)) :] if day else self.all

    def changed(self, rules: Rules, since: date | None) -> "Timeline":
        """With these rules from that day on or, without a day, for the whole history."""
        if since is None:
            return Timeline(rules)
        earlier = [change for change in self.changes if change[0] < since]
        return Timeline(self.first, [*earlier, (since, rules)])

    def to_json(self) -> list[dict[str, Any]]:
        days = [None, *(day.isoformat() for day, _ in self.changes)]
        return [{"since": day, **asdict(rules)} for day, rules in zip(days, self.all, strict=True)]

    @classmethod
    def from_json(cls, periods: list[dict[str, Any]]) -> "Timeline":
        def rules(since: str | None, tiers: list[tuple[float, float]], **fields: Any) -> Rules:
            return Rules(tiers=tuple((rating, k) for rating, k in tiers), **fields)

        changes = [(date.fromisoformat(each["since"]), rules(**each)) for each in periods[1:]]
        return cls(rules(**periods[0]), changes)
