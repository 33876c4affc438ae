"""A browser shares cookies between ports, so the demo's would replace those of a real club."""

from django.http import HttpResponse

from clubladder.middleware.basics import Handler
from ratings.web.requests import ClubRequest

PREFIX = "demo_"


def keep_apart(respond: Handler) -> Handler:
    def middleware(request: ClubRequest) -> HttpResponse:
        request.COOKIES = {
            name.removeprefix(PREFIX): value
            for name, value in request.COOKIES.items()
            if name.startswith(PREFIX)
        }
        response = respond(request)
        for cookie in response.cookies.values():
            cookie.set(PREFIX + cookie.key, cookie.value, cookie.coded_value)
        return response

    return middleware
