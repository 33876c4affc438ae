"""A ladder's own games under each preset."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from ratings.elo.comparison import ENOUGH_GAMES, Trial, compare
from ratings.elo.rules import Rules, preset_of, presets_for
from ratings.figures import count, decimal
from ratings.ledger import entries
from ratings.models import Ladder

CUSTOM = "custom"

Progress = Callable[[Sequence[tuple[str, Rules]]], Iterable[tuple[str, Rules]]]


class Comparison(NamedTuple):
    trials: list[Trial]  # best first
    in_use: str

    @property
    def games(self) -> int:
        return self.trials[0].games if self.trials else 0

    @property
    def own(self) -> Trial:
        return next(trial for trial in self.trials if trial.name == self.in_use)

    @property
    def better(self) -> str | None:
        """The preset to switch to, where the games make a case for one."""
        return self.trials[0].name if self.trials and self.own.is_beaten else None

    @property
    def verdict(self) -> str:
        if self.games < ENOUGH_GAMES:
            return (
                f"Too few games to choose: this ladder has {count(self.games, 'rated game')}, "
                f"and a comparison needs {ENOUGH_GAMES}."
            )
        best, own = self.trials[0], self.own
        if best == own:
            return f"The rules in use, “{own.name}”, predict these games best. Keep them."
        if not own.is_beaten:
            return (
                f"“{best.name}” comes first, but the difference from the rules in use, "
                f"“{own.name}”, is too small to choose by."
            )
        gain = decimal(100 * (1 - best.log_loss / own.log_loss))
        return (
            f"“{best.name}” predicts these games better than the rules in use, “{own.name}”: "
            f"its log-loss is {gain}% lower, which is more than chance gives."
        )


def comparison(ladder: Ladder, today: date, progress: Progress = iter) -> Comparison:
    """It replays the whole history once for each preset, and for today's rules if they are none."""
    rules = ladder.timeline.on(today)
    in_use = preset_of(rules) or CUSTOM
    candidates = {in_use: rules} | presets_for(doubles=ladder.doubles)
    ledger = entries.games(ladder), entries.adjustments(ladder), entries.starting_points(ladder)
    return Comparison(compare(progress(list(candidates.items())), *ledger), in_use)
