"""Changing results that are already in: correct, void, restore, and reorder a day."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.errors import Refused
from ratings.ledger import describe, writing
from ratings.matches.admin.decisions import decide
from ratings.matches.forms import answers
from ratings.matches.forms.results import CorrectionForm
from ratings.matches.queries import waiting
from ratings.matches.queries.history import history
from ratings.matches.services import matches
from ratings.matches.services.intake import MaybeDuplicate
from ratings.models import Match, Member
from ratings.web.admin.base import Request, people_of, show, who_will_move
from ratings.web.admin.previews import Plan, preview_then_apply

DONE = {
    "confirm": gettext_lazy("Corrected and confirmed."),
    "correct": gettext_lazy("Corrected."),
    "void": gettext_lazy("Voided."),
    "restore": gettext_lazy("Restored."),
}
# The heading and the button of each preview.
PREVIEWS = {
    "confirm": (gettext_lazy("Who will move if you confirm it"), gettext_lazy("Confirm it")),
    "correct": (gettext_lazy("Who will move if you correct it"), gettext_lazy("Correct it")),
    "void": (gettext_lazy("Who will move if you void it"), gettext_lazy("Void it")),
    "restore": (gettext_lazy("Who will move if you restore it"), gettext_lazy("Restore it")),
}


def one_result(request: Request, match: Match) -> HttpResponse:
    people, sent = people_of(request), request.POST
    verb = sent.get("do", "")
    form = CorrectionForm(sent if verb else None, match, people)
    is_edited = "player1" in sent and form.is_edited
    if verb == "reject" or (verb == "confirm" and not is_edited):
        decide(request, verb, [match.pk])
        if is_edited:
            messages.warning(request, _("What you changed in it was not saved."))
        return redirect("admin:index")
    if verb and not (request.user.is_admin and verb in DONE):
        raise PermissionDenied
    if verb == "confirm" and match.is_confirmed:
        verb = "correct"

    repeated: list[Match] = []  # the games that the change would make a second copy of

    def plan() -> Plan:
        service = _change(request, match, form, verb)

        def change() -> None:
            try:
                service()
            except MaybeDuplicate as question:
                repeated.extend(question.games)
                raise

        def apply() -> HttpResponse:
            change()
            messages.success(request, DONE[verb])
            return redirect(request.path)

        def preview() -> dict[str, Any]:
            heading, label = PREVIEWS[verb]
            return {
                "verb": verb,
                "heading": heading,
                "label": label,
                **who_will_move(match.ladder, change),
            }

        return Plan((verb, form.cleaned_data), preview, apply)

    page = partial(
        show,
        request,
        "matches/admin/result.html",
        describe.headline(match, people),
        match=match,
        item=waiting.review([match], people)[0],
        history=history(match, people),
        form=form,
        repeated=repeated,
    )
    if match.is_pending and form.is_valid():  # It has moved no rating, so there is no preview.
        try:
            return plan().apply()
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return preview_then_apply(request, page, plan, form)


def _change(
    request: Request, match: Match, form: CorrectionForm, verb: str
) -> Callable[[], object]:
    data = form.cleaned_data
    why = {"by": request.user, "reason": data["reason"], "version": data["version"]}
    if verb == "void":
        return partial(matches.void, match.pk, **why)
    why["answer"] = answers.read(request.POST.get("answer", ""))
    if verb == "restore":
        return partial(matches.restore, match.pk, **why)
    result = form.as_result({name: _member(name) for name in form.names}, data["played_on"])
    if verb == "correct" and result == match.as_result and data["version"] == match.version:
        raise Refused(_("Nothing is changed yet."))

    def correct() -> None:
        with writing.lock():
            matches.correct(match.pk, result, **why)
            if match.is_pending and (verb == "confirm" or match.disputes):
                matches.confirm({match.pk: None}, request.user)

    return correct


def _member(name: str) -> int:
    if member := Member.objects.named(name):
        return member.pk
    raise Refused(_("No member is called “%(name)s”.") % {"name": name})


def order_of_day(request: Request, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    day: date = match.played_on
    played = list(
        Match.objects.filter(ladder=match.ladder, played_on=day).confirmed().oldest_first()
    )
    seen = ",".join(str(each.pk) for each in played)
    if request.method == "POST":
        if request.POST.get("seen", seen) != seen:
            raise Refused(_("The results of that day have changed meanwhile. Look at them again."))
        try:
            numbers = {each.pk: float(request.POST[f"number-{each.pk}"]) for each in played}
        except (KeyError, ValueError):
            raise Refused(_("Give every result of the day a number.")) from None
        matches.reorder(match.ladder, day, sorted(numbers, key=numbers.__getitem__), request.user)
        messages.success(request, _("The day is in this order, and is rated again."))
        return redirect(request.path)
    return show(
        request,
        "matches/admin/order.html",
        _("The order of %(day)s") % {"day": describe.full_day(day)},
        played=played,
        seen=seen,
    )
