"""Rules fitted to a ladder's own games, and whether they are worth a change."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from ratings.elo.comparison import ENOUGH_GAMES
from ratings.elo.fitting import MAX_GAMES, Fit, Fitting
from ratings.elo.places import BEGINNING
from ratings.elo.rules import Rules
from ratings.errors import Refused
from ratings.figures import decimal, grouped
from ratings.ledger import entries
from ratings.models import Ladder


class Advice(NamedTuple):
    fit: Fit
    verdict: str
    notes: list[str]
    obstacle: str  # why the rules cannot change today, if so


def fitting(ladder: Ladder, today: date) -> Fitting:
    """It refuses a ladder that gives it nothing to choose by, or to choose among."""
    newest = ladder.matches.rated().newest_first().values_list("place", flat=True)
    games = entries.games(ladder, next(iter(newest[MAX_GAMES - 1 : MAX_GAMES]), BEGINNING))
    if len(games) < 2:
        raise Refused(_too_few(len(games)))
    ledger = games, entries.adjustments(ladder), entries.starting_points(ladder)
    found = Fitting(ladder.timeline.on(today), *ledger, doubles=ladder.doubles)
    if ladder.doubles and not found.margin:
        raise Refused(
            _(
                "There is nothing to fit. For doubles only the margin of victory is fitted, "
                "and the earlier half of this ladder’s games has no scores."
            )
        )
    return found


def advise(ladder: Ladder, fitting: Fitting, chosen: Rules) -> Advice:
    fit = fitting.judge(chosen)
    notes = []
    if fit.rules != fitting.in_use:
        notes.append(
            _("A game would move a rating by %(fitted)s points on average, against %(now)s now.")
            % {"fitted": decimal(fit.fitted.jumpiness), "now": decimal(fit.in_use.jumpiness)}
        )
    if ladder.doubles:
        notes.append(_("For doubles, only the margin of victory is fitted."))
    elif not fitting.margin:
        notes.append(
            _("The earlier half of the games has no scores, so no margin of victory was tried.")
        )
    return Advice(fit, _verdict(fitting, fit), notes, _obstacle(ladder, fitting.in_use))


def _verdict(fitting: Fitting, fit: Fit) -> str:
    if len(fitting.first_half) < ENOUGH_GAMES and not fit.is_worth_it:
        return _too_few(len(fitting.games))
    if fit.fitted.log_loss >= fit.in_use.log_loss:
        return _("Keep the rules in use. Nothing that was tried predicts these games better.")
    if fit.is_worth_it:
        verdict = _(
            "A change is worth it. The fitted rules’ predictions were %(gain)s%% less wrong "
            "than those of the rules in use, which is more than chance gives."
        )
    else:
        verdict = _(
            "Keep the rules in use. The fitted rules’ predictions were %(gain)s%% less wrong, "
            "which is too little to choose by."
        )
    return verdict % {"gain": decimal(100 * (1 - fit.fitted.log_loss / fit.in_use.log_loss))}


def _too_few(games: int) -> str:
    return _(
        "Too few games to choose by. Fitting needs about %(needed)d rated games, "
        "and this ladder has %(games)s."
    ) % {"needed": 2 * ENOUGH_GAMES, "games": grouped(games)}


def _obstacle(ladder: Ladder, in_use: Rules) -> str:
    if in_use.events == "game":
        return ""
    running = ladder.events.filter(
        is_finished=False, pk__in=ladder.matches.active().values("event")
    )
    if not (event := running.first()):
        return ""
    return _(
        "“%(event)s” is still running, and is rated as a whole, where the fitted rules rate game "
        "by game. Finish it, and change the rules on a day after its last game."
    ) % {"event": event}
