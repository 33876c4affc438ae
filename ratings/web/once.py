"""Sending a form twice has the effect and the answer of sending it once.

Each drawing of a page masks its CSRF token anew, so the token, the address and the data together
identify one sending. A form that is acted on is answered with a redirect, which is stored in the
transaction of its effect. A repeat runs like any other form, so it waits its turn at the lock.
It then finds that answer, is rolled back, and gets the answer with its cookies.

Only a browser's latest form is kept: to send, withdraw, go Back and send again is to send anew.
"""

import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from ratings.ledger import writing
from ratings.web import sendings

TOKEN = "csrfmiddlewaretoken"


class StoredResponse(NamedTuple):
    location: str
    cookies: list[str]
    # The browser's CSRF cookie before and after, since signing in replaces it. A repeat must
    # come with one of them, or another site could hand a visitor someone else's session.
    browsers: list[str]

    def replay(self) -> HttpResponse:
        response = HttpResponseRedirect(self.location)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class _RollBack(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


def once(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """It goes outside the middleware that sets cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return respond(request)
        try:
            with writing.one_commit():
                response = respond(request)
                _store_or_replay(request, response)
                return response
        except _RollBack as instead:
            return instead.response

    return middleware


def _store_or_replay(request: HttpRequest, response: HttpResponse) -> None:
    if response.status_code >= 500:
        raise _RollBack(response)
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    # A request that has no club was turned away unread, perhaps for its size.
    if not (browser and hasattr(request, "club") and TOKEN in request.POST):
        return
    form = _fingerprint(request)
    if stored := sendings.answer_to(form):
        earlier = StoredResponse(*stored)
        if browser in earlier.browsers:
            raise _RollBack(earlier.replay())
    if response.status_code == 302:
        given = response.cookies.get(settings.CSRF_COOKIE_NAME)
        browsers = [browser, given.value if given else browser]
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        sendings.keep(browsers[-1], form, StoredResponse(response["Location"], cookies, browsers))


def _fingerprint(request: HttpRequest) -> str:
    files = []
    for name in request.FILES:
        file: Any = request.FILES[name]
        file.seek(0)
        files.append((name, file.name, hashlib.file_digest(file.file, "sha256").hexdigest()))
    return ascii((request.get_full_path(), sorted(request.POST.lists()), files))
