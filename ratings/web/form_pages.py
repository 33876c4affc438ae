"""The one way in which a page takes a form."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpResponse

from ratings.errors import Refused
from ratings.web.throttle import Throttled
from ratings.web.visit import INVALID, Visit


def bound(visit: Visit, form_class: type[forms.Form], **options: Any) -> Any:
    request = visit.request
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    return form_class(*sent, **options)


def form_page(
    visit: Visit,
    template: str,
    form: forms.Form,
    act: Callable[..., HttpResponse],
    **context: Any,
) -> HttpResponse:
    """Calls `act` with a valid form's values. A refusal comes back on the form, still filled in."""
    status = INVALID if form.is_bound else 200
    if form.is_valid():
        try:
            return act(**form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, Throttled) else status
    return visit.render(template, status, form=form, **context)
