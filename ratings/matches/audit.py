"""These name no players: the log would keep their names through a renaming and an erasure."""

from django.utils.translation import gettext_lazy

from ratings.ledger.audit import Action

RESULT_CORRECTED = Action("result_corrected", gettext_lazy("Corrected a result of %(day)s."))
RESULT_VOIDED = Action("result_voided", gettext_lazy("Voided a result of %(day)s."))
RESULT_RESTORED = Action("result_restored", gettext_lazy("Restored a result of %(day)s."))
