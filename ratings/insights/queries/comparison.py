"""A ladder's own games under each preset."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from threading import Lock
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.elo.comparison import ENOUGH_GAMES, Trial, compare
from ratings.elo.fitting import usual_margin
from ratings.elo.rules import Rules, preset_of, presets_for
from ratings.figures import decimal, grouped
from ratings.ledger import entries
from ratings.models import Ladder
from ratings.web.forms.fields import preset_labels, preset_name

CUSTOM = "custom"
WITH_MARGIN = "+margin"  # ends the name of rules that weigh the margin of victory

# Comparing and fitting replay the history many times, so a server does one of them at a time.
replaying = Lock()

Progress = Callable[[Sequence[tuple[str, Rules]]], Iterable[tuple[str, Rules]]]


class Comparison(NamedTuple):
    trials: list[Trial]  # best first
    in_use: str
    ladder: Ladder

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

    def label(self, trial: Trial) -> str:
        plain = trial.name.removesuffix(WITH_MARGIN)
        # Translators: the name of rules that match no preset.
        name = _("custom") if plain == CUSTOM else preset_name(plain, self.ladder)
        return name if plain == trial.name else _("%(rules)s + margin") % {"rules": name}

    def description(self, trial: Trial) -> str:
        if trial.name.endswith(WITH_MARGIN):
            return _("A wider win counts for more")
        return str(preset_labels(self.ladder).get(trial.name, _("This ladder’s own settings")))

    def query(self, trial: Trial) -> dict[str, str]:
        """What fills in the rules' form with these."""
        if trial.name.endswith(WITH_MARGIN):
            return {"margin": "on"}
        return {"margin": "off"} if trial.name == CUSTOM else {"preset": trial.name}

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
    """Replays the whole history under each preset, and under today's rules.

    Where there are scores, today's rules are tried both with the margin of victory and without.
    """
    rules = ladder.timeline.on(today)
    games, plain = entries.games(ladder), replace(rules, usual_margin=None)
    name = preset_of(plain) or CUSTOM
    in_use = name + WITH_MARGIN if rules.usual_margin else name
    candidates = {in_use: rules, name: plain} | presets_for(doubles=ladder.doubles)
    if rules.events == "game" and (margin := rules.usual_margin or usual_margin(games)):
        candidates[name + WITH_MARGIN] = replace(rules, usual_margin=margin)
    ledger = games, entries.adjustments(ladder), entries.starting_points(ladder)
    return Comparison(compare(progress(list(candidates.items())), *ledger), in_use, ladder)
