from django.utils.translation import gettext_lazy as _

from ratings.ledger.audit import Action
from ratings.models import Member


def _role_changed(role: str) -> str:
    sentences = {
        Member.Role.MEMBER: _("Changed the role to member."),
        Member.Role.CONFIRMER: _("Changed the role to confirmer."),
        Member.Role.ADMIN: _("Changed the role to admin."),
    }
    return str(sentences[Member.Role(role)])


ADDED = Action("member_added", _("Added the member."))
RENAMED = Action("member_renamed", _("Changed the name."))
ROLE_CHANGED = Action("member_role_changed", _role_changed)
EMAIL_CHANGED = Action("member_email_changed", _("Changed the email address."))
PHONE_CHANGED = Action("member_phone_changed", _("Changed the phone number."))
MADE_PRIVATE = Action("member_made_private", _("Made the member private."))
MADE_PUBLIC = Action("member_made_public", _("Made the member no longer private."))
LEFT = Action("member_left", _("Left the club."))
CAME_BACK = Action("member_came_back", _("Came back to the club."))
DELETED = Action("member_deleted", _("Deleted the member."))
ERASED = Action("member_erased", _("Erased the member."))
SIGN_IN_LINK_MADE = Action("sign_in_link_made", _("Made a sign-in link."))
SIGNED_OUT = Action("member_signed_out", _("Signed the member out everywhere."))
