"""Who may open a page. Every page states it, and a test fails for one that does not."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, HttpResponseNotAllowed
from django.utils.translation import gettext as _

from ratings.addresses import url
from ratings.errors import Refused
from ratings.web.requests import ClubRequest
from ratings.web.views import errors
from ratings.web.visit import Visit

View = Callable[..., HttpResponseBase]

READ = ("GET", "HEAD")
FORM = ("GET", "HEAD", "POST")
ACTION = ("POST",)


class Who(Enum):
    ANYONE = auto()
    VIEWERS = auto()  # members, and visitors too once the club is public
    MEMBERS = auto()
    SCREEN = auto()  # the holder of the clubhouse screen's link


def page(
    who: Who, methods: tuple[str, ...] = READ, *, refills: bool = False
) -> Callable[[View], View]:
    """Makes a view of a function that takes a `Visit`. A refusal becomes a page that says why.

    A page that `refills` its form from its address gets back what a signed-out member sent.
    """

    def decorate(show: View) -> View:
        @wraps(show)
        def view(request: ClubRequest, slug: str | None = None, **ids: Any) -> HttpResponseBase:
            visit = Visit(request, slug)
            if not _admits(who, visit):
                if visit.member or who == Who.SCREEN:
                    raise PermissionDenied
                return _to_sign_in(request, methods, refills)
            if request.method not in methods:
                return HttpResponseNotAllowed(methods)
            visit.is_screen = who == Who.SCREEN
            try:
                return show(visit, **ids)
            except Refused as refusal:
                return errors.problem(request, 400, _("That did not work"), str(refusal))

        view.who = who  # type: ignore[attr-defined]
        return view

    return decorate


def _to_sign_in(request: HttpRequest, methods: tuple[str, ...], refills: bool) -> HttpResponseBase:
    if request.method in READ:
        return redirect_to_login(request.get_full_path())
    messages.warning(request, errors.NOT_SAVED)
    if refills:
        sent = ((name, text) for name, texts in request.POST.lists() for text in texts)
        typed = [(name, text) for name, text in sent if text and "token" not in name]
        return redirect_to_login(f"{request.path}?{urlencode(typed)}")
    return redirect_to_login(request.get_full_path() if "GET" in methods else url("home"))


def _admits(who: Who, visit: Visit) -> bool:
    match who:
        case Who.ANYONE:
            return True
        case Who.VIEWERS:
            return visit.may_look
        case Who.MEMBERS:
            return visit.member is not None
        case Who.SCREEN:
            return visit.screen_link is not None
