"""Who may open a page. Every page states it, and a test fails for one that does not."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, HttpResponseNotAllowed

from ratings.errors import Refused
from ratings.views import errors
from ratings.views.visit import Visit

View = Callable[..., HttpResponseBase]

READ = ("GET", "HEAD")
FORM = ("GET", "HEAD", "POST")
ACTION = ("POST",)


class Who(Enum):
    ANYONE = auto()
    VIEWERS = auto()  # members, and visitors too once the club is public
    MEMBERS = auto()
    SCREEN = auto()  # the holder of the clubhouse screen's link


def page(who: Who, methods: tuple[str, ...] = READ) -> Callable[[View], View]:
    """Makes a view of a function that takes a `Visit`. A refusal becomes a page that says why."""

    def decorate(show: View) -> View:
        @wraps(show)
        def view(request: HttpRequest, slug: str | None = None, **ids: Any) -> HttpResponseBase:
            visit = Visit(request, slug)
            if not _admits(who, visit):
                if visit.member or who == Who.SCREEN:
                    raise PermissionDenied
                return redirect_to_login(request.get_full_path() if request.method in READ else "/")
            if request.method not in methods:
                return HttpResponseNotAllowed(methods)
            visit.is_screen = who == Who.SCREEN
            try:
                return show(visit, **ids)
            except Refused as refusal:
                return errors.problem(request, 400, "That did not work", str(refusal))

        view.who = who  # type: ignore[attr-defined]
        return view

    return decorate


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
