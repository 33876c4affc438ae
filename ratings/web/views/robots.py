"""What search engines may list: nothing, or the main pages of a public club that asks for it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from ratings.models import Club
from ratings.web.access import Who, page
from ratings.web.visit import Visit

# By the name of its address, each page that may be listed, as a pattern under a ladder's address.
LISTED = {
    "ladder": "",
    "player": "players/*/",
    "events": "events/",
    "seasons": "seasons/",
    "rules": "rules/",
}


def _is_listed(club: Club) -> bool:
    return club.is_public and club.is_searchable


@page(Who.ANYONE)
def robots(visit: Visit) -> HttpResponse:
    """The longest pattern that matches an address decides (RFC 9309)."""
    lines = ["User-agent: *"]
    if _is_listed(visit.club):
        lines += ["Allow: /$", "Allow: /static/"]
        for ladder in visit.ladders:
            lines += [f"Allow: {ladder.url}{pattern}$" for pattern in LISTED.values()]
            lines.append(f"Disallow: {ladder.url}players/*/versus/")
    return HttpResponse("\n".join([*lines, "Disallow: /\n"]), content_type="text/plain")


def noindex(respond: Callable[[Any], HttpResponse]) -> Callable[[Any], HttpResponse]:
    """Middleware, for a crawler that has come to an address in spite of robots.txt."""

    def middleware(request: Any) -> HttpResponse:
        response = respond(request)
        name = request.resolver_match and request.resolver_match.url_name
        is_main_page = (name == "home" or name in LISTED) and not request.GET
        if not (is_main_page and _is_listed(request.club)):
            response.headers["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware
