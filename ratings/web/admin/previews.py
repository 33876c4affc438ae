"""Preview, then apply: what is applied is what was last typed, or it is previewed again.

The fields, the preview and the button of "web/admin/apply.html" all go in one <form>. That button
carries a digest of what was previewed. On a page that has shown no preview it carries none.
"""

from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from ratings.errors import Refused


class Plan(NamedTuple):
    asked: object  # Plain values whose `repr` says all that was chosen, in a steady order.
    preview: Callable[[], Mapping[str, Any]]  # A dry run, which gives the page's context.
    apply: Callable[[], HttpResponse]


def preview_then_apply(
    request: HttpRequest,
    page: Callable[..., HttpResponse],
    plan: Callable[[], Plan],
    form: forms.BaseForm | None = None,
) -> HttpResponse:
    """Calls `plan` once a valid form is sent, and `page` with whatever there is to show.

    A refusal comes back on the form or, without one, as `refusal`.
    """
    # A dry run takes the lock, which opening a page must not do.
    if request.method != "POST" or (form is not None and not form.is_valid()):
        return page()
    try:
        asked, preview, apply = plan()
        digest = sha256(repr(asked).encode()).hexdigest()
        if request.POST.get("sure") in ("", digest):
            return apply()
        shown = preview()
    except Refused as refusal:
        if form is None:
            return page(refusal=str(refusal))
        form.add_error(None, str(refusal))
        return page()
    if "sure" in request.POST:
        messages.warning(
            request,
            _("You changed something after the preview, so nothing is saved yet. Look again."),
        )
    return page(**shown, previewed=digest)
