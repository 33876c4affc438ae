"""What every request and answer needs, solved once."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from ratings.models import Club
from ratings.web.requests import ClubRequest

Handler = Callable[[ClubRequest], HttpResponse]

POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def safe_headers(respond: Handler) -> Handler:
    def middleware(request: ClubRequest) -> HttpResponse:
        response = respond(request)
        # Django's traceback pages have their styles inline.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response.headers.setdefault("Content-Security-Policy", POLICY)
        # A poll's empty answer has its page's address. If it were kept, Back would show nothing.
        caching = "no-store" if response.status_code == 204 else "no-cache"
        response.headers.setdefault("Cache-Control", f"private, {caching}")
        return response

    return middleware


def whole_page_redirects(respond: Handler) -> Handler:
    """Otherwise htmx would put the sign-in page inside the part that it was refreshing."""

    def middleware(request: ClubRequest) -> HttpResponse:
        response = respond(request)
        if request.htmx and response.status_code == 302:
            redirect = HttpResponseClientRedirect(response["Location"])
            redirect.cookies = response.cookies
            return redirect
        return response

    return middleware


def club(respond: Handler) -> Handler:
    def middleware(request: ClubRequest) -> HttpResponse:
        # PostgreSQL cannot store or even look for a NUL.
        sent = (
            value
            for data in (request.GET, request.POST)
            for _, many in data.lists()
            for value in many
        )
        if "\0" in request.path or any("\0" in value for value in sent):
            raise BadRequest("The request holds a NUL character.")
        request.club = Club.current()
        with timezone.override(request.club.time_zone):
            return respond(request)

    return middleware
