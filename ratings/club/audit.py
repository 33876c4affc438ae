from django.utils.translation import gettext_lazy as _

from ratings.ledger.audit import Action

GROUP_ADDED = Action("group_added", _("Added the group “%(group)s”."))
GROUP_RENAMED = Action("group_renamed", _("Renamed the group “%(before)s” to “%(after)s”."))
GROUP_MADE_PRIVATE = Action("group_made_private", _("Made the group “%(group)s” private."))
GROUP_MADE_PUBLIC = Action("group_made_public", _("Made the group “%(group)s” no longer private."))
ADDED_TO_GROUP = Action("added_to_group", _("Added to the group “%(group)s”."))
REMOVED_FROM_GROUP = Action("removed_from_group", _("Taken out of the group “%(group)s”."))
GROUP_DELETED = Action("group_deleted", _("Deleted the group “%(group)s”."))
PRIVATE_GROUP_DELETED = Action(
    "private_group_deleted", _("Deleted the group “%(group)s”. Its members stay private.")
)
