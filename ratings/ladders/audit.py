"""What the log says of ladders, their rules, starting points and adjustments."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from ratings.figures import percent, short, signed
from ratings.ledger.audit import Action
from ratings.ledger.describe import full_day
from ratings.models import Adjustment

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Kind = Adjustment.Kind

_ADDED = {
    Kind.POINTS: gettext_lazy("Added an adjustment of %(amount)s on %(day)s."),
    Kind.STAND_AT: gettext_lazy("Added an adjustment to %(amount)s on %(day)s."),
    Kind.SEASON: gettext_lazy("Added a pull of %(amount)s towards the start on %(day)s."),
}
_REMOVED = {
    Kind.POINTS: gettext_lazy("Removed an adjustment of %(amount)s on %(day)s."),
    Kind.STAND_AT: gettext_lazy("Removed an adjustment to %(amount)s on %(day)s."),
    Kind.SEASON: gettext_lazy("Removed a pull of %(amount)s towards the start on %(day)s."),
}


def _adjustment(
    sentences: Mapping[Adjustment.Kind, "StrOrPromise"], kind: str, amount: float, day: date
) -> str:
    figure = signed if kind == Kind.POINTS else percent if kind == Kind.SEASON else short
    return sentences[Kind(kind)] % {"amount": figure(amount), "day": full_day(day)}


def _start_changed(
    old_rating: float | None, old_games: int, rating: float | None, games: int
) -> str:
    return _("Changed the starting point from “%(before)s” to “%(after)s”.") % {
        "before": _start(old_rating, old_games),
        "after": _start(rating, games),
    }


def _start(rating: float | None, games: int) -> str:
    if rating is None:
        label = ngettext("no rating with %(games)d game", "no rating with %(games)d games", games)
        return label % {"games": games}
    label = ngettext("%(rating)s with %(games)d game", "%(rating)s with %(games)d games", games)
    return label % {"rating": short(rating), "games": games}


LADDER_CREATED = Action("ladder_created", gettext_lazy("Created the ladder."))
LADDER_DELETED = Action("ladder_deleted", gettext_lazy("Deleted the ladder."))
RULES_CHANGED = Action("rules_changed", gettext_lazy("Changed the rules from %(day)s."))
RULES_REPLACED = Action("rules_replaced", gettext_lazy("Changed the rules for the whole history."))
DRAWS_ALLOWED = Action("draws_allowed", gettext_lazy("Allowed matches to end level."))
DRAWS_REFUSED = Action("draws_refused", gettext_lazy("Set every match to need a winner."))
START_CHANGED = Action("start_changed", _start_changed)
ADJUSTMENT_ADDED = Action("adjustment_added", partial(_adjustment, _ADDED))
ADJUSTMENT_REMOVED = Action("adjustment_removed", partial(_adjustment, _REMOVED))
