from django.utils.translation import gettext_lazy

from ratings.ledger.audit import Action

EVENT_CREATED = Action("event_created", gettext_lazy("Created the event “%(name)s”."))
EVENT_FINISHED = Action("event_finished", gettext_lazy("Finished the event “%(name)s”."))
EVENT_REOPENED = Action("event_reopened", gettext_lazy("Reopened the event “%(name)s”."))
EVENT_DELETED = Action("event_deleted", gettext_lazy("Deleted the event “%(name)s”."))
ROUND_UNDONE = Action("round_undone", gettext_lazy("Undid round %(round)d of “%(name)s”."))
PERIOD_EXTENDED = Action("period_extended", gettext_lazy("Moved the end of “%(name)s” to %(day)s."))
