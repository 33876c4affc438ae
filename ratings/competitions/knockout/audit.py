from django.utils.translation import gettext_lazy

from ratings.ledger.audit import Action

DRAW_MADE = Action("draw_made", gettext_lazy("Made the draw of “%(name)s”."))
DRAW_UNDONE = Action("draw_undone", gettext_lazy("Undid the draw of “%(name)s”."))
DRAW_KEPT = Action(
    "draw_kept", gettext_lazy("Kept the draw of “%(name)s” as played, after a result changed.")
)
DRAW_MENDED = Action(
    "draw_mended", gettext_lazy("Reopened later ties of “%(name)s”, after a result changed.")
)
