"""Confirming or rejecting results, from whichever page of the admin."""

from collections.abc import Iterable

from django.contrib import messages
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from ratings.errors import Refused
from ratings.ledger import describe
from ratings.matches.services import matches
from ratings.web.admin.base import Request, people_of
from ratings.web.ids import parse_ids

DECISIONS = {"confirm": matches.confirm, "reject": matches.reject}
MAX_REFUSALS_SHOWN = 5

_WORDING = {
    "confirm": {
        "one": gettext_lazy("Confirmed: %(headline)s."),
        "many": ngettext_lazy(
            "Confirmed: %(count)d result.", "Confirmed: %(count)d results.", "count"
        ),
        "refused": gettext_lazy("Not confirmed: %(headline)s. %(why)s"),
        "more": ngettext_lazy(
            "Not confirmed either: %(count)d more result.",
            "Not confirmed either: %(count)d more results.",
            "count",
        ),
    },
    "reject": {
        "one": gettext_lazy("Rejected: %(headline)s."),
        "many": ngettext_lazy(
            "Rejected: %(count)d result.", "Rejected: %(count)d results.", "count"
        ),
        "refused": gettext_lazy("Not rejected: %(headline)s. %(why)s"),
        "more": ngettext_lazy(
            "Not rejected either: %(count)d more result.",
            "Not rejected either: %(count)d more results.",
            "count",
        ),
    },
}


def decide(request: Request, verb: str, ids: Iterable[int]) -> None:
    """Confirms or rejects, and says what came of it. The page sends the versions that it showed."""
    sent = request.POST
    seen = {pk: next(iter(parse_ids(sent.getlist(f"version-{pk}"))), None) for pk in ids}
    if not seen:
        raise Refused(_("Tick the results first."))
    done, left = DECISIONS[verb](seen, request.user, sent.get("reason", "").strip())
    people, wording = people_of(request), _WORDING[verb]
    if len(done) == 1:
        messages.success(request, wording["one"] % {"headline": describe.headline(done[0], people)})
    elif done:
        messages.success(request, wording["many"] % {"count": len(done)})
    for match, why in left[:MAX_REFUSALS_SHOWN]:
        headline = describe.headline(match, people)
        messages.warning(request, wording["refused"] % {"headline": headline, "why": why})
    if rest := left[MAX_REFUSALS_SHOWN:]:
        messages.warning(request, wording["more"] % {"count": len(rest)})
