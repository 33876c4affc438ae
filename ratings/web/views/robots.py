"""What search engines may list: nothing, or the main pages of a public club that asks for it."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpResponse

from ratings.addresses import url
from ratings.models import Club
from ratings.web.access import Who, page
from ratings.web.requests import ClubRequest
from ratings.web.visit import Visit

# The pages that may be listed, by name, with a wildcard for each argument after the ladder's slug.
LISTED = {"ladder": (), "player": ("*",), "events": (), "seasons": (), "rules": ()}


def _is_listed(club: Club) -> bool:
    return club.is_public and club.is_searchable


@page(Who.ANYONE)
def robots(visit: Visit) -> HttpResponse:  # no-translate: crawlers read it
    """The longest pattern that matches an address decides (RFC 9309)."""
    lines = ["User-agent: *"]
    if _is_listed(visit.club):
        lines += [f"Allow: {url('home')}$", f"Allow: {settings.STATIC_URL}"]
        for slug in (ladder.slug for ladder in visit.ladders):
            lines += [f"Allow: {url(name, slug, *rest)}$" for name, rest in LISTED.items()]
            lines.append(f"Disallow: {url('versus', slug, '*', '*')}")
    return HttpResponse("\n".join([*lines, "Disallow: /\n"]), content_type="text/plain")


def noindex(
    respond: Callable[[ClubRequest], HttpResponse],
) -> Callable[[ClubRequest], HttpResponse]:
    """Middleware, for a crawler that has come to an address in spite of robots.txt."""

    def middleware(request: ClubRequest) -> HttpResponse:
        response = respond(request)
        name = request.resolver_match and request.resolver_match.url_name
        is_main_page = (name == "home" or name in LISTED) and not request.GET
        if not (is_main_page and _is_listed(request.club)):
            response.headers["X-Robots-Tag"] = "noindex, nofollow"  # no-translate
        return response

    return middleware
