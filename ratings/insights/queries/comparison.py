"""A ladder's own games under each preset."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.elo.comparison import ENOUGH_GAMES, Trial, compare
from ratings.elo.rules import Rules, preset_of, presets_for
from ratings.figures import decimal, grouped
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

    @staticmethod
    def label(trial: Trial) -> str:
        """A preset's name is the same in every language, since commands take it."""
        # Translators: the name of rules that match no preset.
        return _("custom") if trial.name == CUSTOM else trial.name

    @property
    def verdict(self) -> str:
        if self.games < ENOUGH_GAMES:
            return ngettext(
                "Too few games to choose: this ladder has %(games)s rated game, "
                "and a comparison needs %(needed)d.",
                "Too few games to choose: this ladder has %(games)s rated games, "
                "and a comparison needs %(needed)d.",
                self.games,
            ) % {"games": grouped(self.games), "needed": ENOUGH_GAMES}
        best, own = self.trials[0], self.own
        names = {"best": self.label(best), "own": self.label(own)}
        if best == own:
            return _("The rules in use, “%(own)s”, predict these games best. Keep them.") % names
        if not own.is_beaten:
            return (
                _(
                    "“%(best)s” comes first, but the difference from the rules in use, "
                    "“%(own)s”, is too small to choose by."
                )
                % names
            )
        return _(
            "“%(best)s” predicts these games better than the rules in use, “%(own)s”: "
            "its log-loss is %(gain)s%% lower, which is more than chance gives."
        ) % {**names, "gain": decimal(100 * (1 - best.log_loss / own.log_loss))}


def comparison(ladder: Ladder, today: date, progress: Progress = iter) -> Comparison:
    """Replays the whole history under each preset, and under today's rules if they are custom."""
    rules = ladder.timeline.on(today)
    in_use = preset_of(rules) or CUSTOM
    candidates = {in_use: rules} | presets_for(doubles=ladder.doubles)
    ledger = entries.games(ladder), entries.adjustments(ladder), entries.starting_points(ladder)
    return Comparison(compare(progress(list(candidates.items())), *ledger), in_use)
