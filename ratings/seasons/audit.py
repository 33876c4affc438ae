from django.utils.translation import gettext_lazy as _

from ratings.ledger.audit import Action

CLOSED = Action("season_closed", _("Closed the season “%(season)s” on %(day)s."))
REOPENED = Action("season_reopened", _("Reopened the season “%(season)s”."))
