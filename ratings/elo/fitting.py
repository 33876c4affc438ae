"""Finding the rules that suit a club: chosen on half of its games, and judged on the other half."""

from collections.abc import Callable, Iterable, Sequence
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

Progress = Callable[[Sequence[Rules]], Iterable[Rules]]


class Fit(NamedTuple):
    rules: Rules
    # On the second half.
    fitted: Trial
    in_use: Trial

    @property
    def is_worth_it(self) -> bool:
        return self.in_use.is_beaten


def fit(
    in_use: Rules,
    games: Sequence[Game],
    adjustments: Sequence[Adjustment],
    starts: Players,
    *,
    doubles: bool,
    progress: Progress = iter,
) -> Fit | None:
    """None where there are too few games to make two halves."""
    if len(games) < 2:
        return None
    games = sorted(games)[-MAX_GAMES:]
    half = len(games) // 2
    first, earlier = games[:half], [each for each in adjustments if each.place < games[half].place]
    tried = progress(candidates(in_use, usual_margin(first), doubles=doubles))
    best = min(tried, key=lambda rules: compare([("", rules)], first, earlier, starts)[0].log_loss)
    both = compare([("fitted", best), ("in_use", in_use)], games, adjustments, starts, half)
    return Fit(best, **{trial.name: trial for trial in both})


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
