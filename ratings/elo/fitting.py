"""Finding the rules that suit a club: chosen on half of its games, and judged on the other half."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean
from typing import NamedTuple

from ratings.elo.comparison import Trial, compare
from ratings.elo.rules import Rules
from ratings.elo.steps import Adjustment, Game, Players

MAX_GAMES = 20_000  # the latest
NEWCOMER_DEVIATIONS = (350.0, 200.0, 500.0, 700.0)  # Each default comes first, and so wins a tie.
YEARLY_DRIFTS = (70.0, 35.0, 140.0)
NEWCOMER_PULLS = (0.0, 0.7)


class Fit(NamedTuple):
    rules: Rules
    # On the second half.
    fitted: Trial
    in_use: Trial

    @property
    def is_worth_it(self) -> bool:
        return self.in_use.is_beaten


class Fitting:
    """It needs two games or more. The candidates can be tried all at once, or a few at a time."""

    def __init__(
        self,
        in_use: Rules,
        games: Sequence[Game],
        adjustments: Sequence[Adjustment],
        starts: Players,
        *,
        doubles: bool,
    ) -> None:
        self.in_use, self._adjustments, self._starts = in_use, adjustments, starts
        self.games = sorted(games)[-MAX_GAMES:]
        self.first_half = self.games[: len(self.games) // 2]
        self.margin = usual_margin(self.first_half)
        self.candidates = candidates(in_use, self.margin, doubles=doubles)

    def best(self, among: Iterable[Rules]) -> Rules:
        """On the first half. The earlier of two wins a tie."""
        middle = self.games[len(self.first_half)].place
        ledger = self.first_half, [a for a in self._adjustments if a.place < middle], self._starts
        return min(among, key=lambda rules: compare([("", rules)], *ledger)[0].log_loss)

    def judge(self, rules: Rules) -> Fit:
        both = [("fitted", rules), ("in_use", self.in_use)]
        trials = compare(both, self.games, self._adjustments, self._starts, len(self.first_half))
        return Fit(rules, **{trial.name: trial for trial in trials})


def usual_margin(games: Iterable[Game]) -> float | None:
    """The mean over the decided, scored games, to one decimal."""
    margins = [game.margin for game in games if game.margin]
    return round(fmean(margins), 1) if margins else None


def candidates(in_use: Rules, margin: float | None, *, doubles: bool) -> list[Rules]:
    """They keep the ladder's floor and draws, which are the club's choice and no prediction."""
    margins = (None, margin) if margin else (None,)
    if doubles:
        return [replace(in_use, events="game", usual_margin=each) for each in margins]
    plain = Rules(adaptive=True, floor=in_use.floor, draws=in_use.draws)
    return [
        replace(plain, usual_margin=each, newcomer_deviation=a, yearly_drift=b, newcomer_pull=c)
        for each, a, b, c in product(margins, NEWCOMER_DEVIATIONS, YEARLY_DRIFTS, NEWCOMER_PULLS)
    ]
