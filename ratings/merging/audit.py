"""What a merge writes in the log."""

from django.utils.translation import gettext_lazy

from ratings.ledger.audit import Action

MERGED = Action("members_merged", gettext_lazy("Merged “%(name)s” into this member."))
