"""Confirming or rejecting results, from whichever page of the admin."""

from collections.abc import Iterable

from django.contrib import messages

from ratings.errors import Refused
from ratings.figures import count
from ratings.ledger import describe
from ratings.matches.services import matches
from ratings.web.admin.base import Request, numbers, people_of

DECISIONS = {"confirm": matches.confirm, "reject": matches.reject}


def decide(request: Request, verb: str, ids: Iterable[int]) -> None:
    """Confirms or rejects, and says what came of it. The page sends the versions that it showed."""
    sent = request.POST
    seen = {pk: next(iter(numbers(sent.getlist(f"version-{pk}"))), None) for pk in ids}
    if not seen:
        raise Refused("Tick the results first.")
    outcome = DECISIONS[verb](seen, request.user, sent.get("reason", "").strip())
    people = people_of(request)
    if done := outcome.done:
        what = describe.headline(done[0], people) if len(done) == 1 else count(len(done), "result")
        messages.success(request, f"{verb.capitalize()}ed: {what}.")
    for match, why in outcome.left[:5]:
        messages.warning(request, f"Not {verb}ed: {describe.headline(match, people)}. {why}")
    if rest := outcome.left[5:]:
        messages.warning(request, f"Not {verb}ed either: {count(len(rest), 'more result')}.")
