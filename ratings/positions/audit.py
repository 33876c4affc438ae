"""What the log says of position ladders."""

from django.utils.translation import gettext_lazy as _

from ratings.ledger.audit import Action

STARTED = Action("positions_started", _("Ranked the ladder by position, from %(day)s."))
STOPPED = Action("positions_stopped", _("Ranked the ladder by rating."))
MOVED = Action("position_moved", _("Moved to position %(position)d."))
TAKEN_OFF = Action("position_taken_off", _("Taken off the ladder."))
MOVE_UNDONE = Action("position_move_undone", _("Undid a move of %(day)s."))
WALKOVER_UNDONE = Action("walkover_undone", _("Undid a challenge’s walkover of %(day)s."))
