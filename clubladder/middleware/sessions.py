"""Use keeps a member and a screen signed in: most have no password to come back with."""

from contextlib import suppress
from datetime import timedelta
from typing import Any, cast

from django.conf import settings
from django.contrib.sessions.backends import db
from django.db import OperationalError
from django.http import HttpResponse

from clubladder.middleware.basics import Handler
from ratings.web import cookies
from ratings.web.access import Who
from ratings.web.requests import ClubRequest
from ratings.web.visit import SCREEN_COOKIE

RENEW_AFTER = timedelta(days=7)


class SessionStore(db.SessionStore):
    """Django signs a session with the name of this class, so another name would end them all."""

    is_due = False

    def _get_session_from_db(self) -> Any:
        row = super()._get_session_from_db()  # type: ignore[misc]
        fresh_until = self.get_expiry_date(expiry=None)
        self.is_due = row is not None and row.expire_date < fresh_until - RENEW_AFTER
        return row

    def renew(self) -> bool:
        """Only the date is written, so that this undoes nothing that another request has done."""
        with suppress(OperationalError):  # On a full disk, pages can still be read.
            row = self.model.objects.filter(pk=self.session_key)
            return bool(row.update(expire_date=self.get_expiry_date()))
        return False


def renew(respond: Handler) -> Handler:
    def middleware(request: ClubRequest) -> HttpResponse:
        response = respond(request)
        session = cast(SessionStore, request.session)
        if session.is_due and not session.modified and session.renew():
            cookies.set_lasting(response, settings.SESSION_COOKIE_NAME, str(session.session_key))
        who = request.resolver_match and getattr(request.resolver_match.func, "who", None)
        if (
            who is Who.SCREEN
            and response.status_code in (200, 204)
            and SCREEN_COOKIE in request.COOKIES
        ):
            cookies.set_lasting(response, SCREEN_COOKIE, request.COOKIES[SCREEN_COOKIE])
        return response

    return middleware
