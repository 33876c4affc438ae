from django.utils.translation import gettext_lazy as _

from ratings.ledger.audit import Action
from ratings.models import Link


def _link_made(kind: str) -> str:
    return _("Made the link “%(link)s”.") % {"link": Link.Kind(kind).label}


def _link_revoked(kind: str) -> str:
    return _("Revoked the link “%(link)s”.") % {"link": Link.Kind(kind).label}


CLUB_SET_UP = Action("club_set_up", _("Set the club up."))
CLUB_TAKEN_OVER = Action("club_taken_over", _("Took the club over with the set-up link."))
LINK_MADE = Action("link_made", _link_made)
LINK_REVOKED = Action("link_revoked", _link_revoked)
JOIN_APPROVED = Action("join_request_approved", _("Approved a request to join."))
JOIN_DECLINED = Action("join_request_declined", _("Declined a request to join."))
