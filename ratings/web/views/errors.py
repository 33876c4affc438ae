"""Error pages. They say what to do next, and need no database."""

import sys

from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from ratings.web.outages import Outage, outage_behind

NOT_SAVED = _("You had been signed out, so that was not saved. Sign in, then send it again.")

OUTAGES = {
    Outage.FULL: (
        _("The site has run out of space"),
        _(
            "The server’s disk is full, so nothing new can be saved. Tell whoever runs the site. "
            "Once there is room, try again: a result that is sent again will not count twice."
        ),
    ),
    Outage.BUSY: (
        _("The site is busy"),
        _(
            "A long job is holding up all changes. Try again in a minute: "
            "a result that is sent again will not count twice."
        ),
    ),
    Outage.AWAY: (
        _("The site cannot reach its database"),
        _(
            "The database is not answering. Try again in a minute: a result that is sent again "
            "will not count twice. If it goes on, tell whoever runs the site."
        ),
    ),
    Outage.DAMAGED: (
        _("The site’s database is damaged"),
        _("Tell whoever runs the site: its log says how to go back to a backup."),
    ),
}


def problem(
    request: HttpRequest, status: int, title: str | Promise, advice: str | Promise
) -> HttpResponse:
    # A request can fail before LocaleMiddleware, while the thread has the last reader's language.
    with translation.override(translation.get_language_from_request(request)):
        page = render_to_string("web/problem.html", {"title": title, "advice": advice})
    response = HttpResponse(page, status=status)
    if status in (403, 404) and "X-Seen" in request.headers:
        response["HX-Refresh"] = "true"  # A page that polls must not outlast the right to see it.
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = _(
            "Use the address that the club gave you. If you run the site, set CLUBLADDER_URL to "
            "the address that members type, and start it again."
        )
        return problem(request, 400, _("The club is not at this address"), advice)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return too_large(request, _("The form holds too much. Send it in parts, or as a file."))
    advice = _("The address or the form could not be read. Go back, check it and try again.")
    return problem(request, 400, _("That did not work"), advice)


def too_large(request: HttpRequest, advice: str | Promise) -> HttpResponse:
    sentences = format_lazy("{} {}", _("Nothing was saved."), advice)
    return problem(request, 413, _("That was too large"), sentences)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("If you think that it should be, ask an admin of the club.")
    return problem(request, 403, _("This page is not open to you"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was saved. Go back, reload the page and send it again. Cookies must be on.")
    return problem(request, 403, _("That form was out of date"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("The address may be mistyped, or what it led to may be gone.")
    return problem(request, 404, _("There is no such page"), advice)


def unavailable(request: HttpRequest, outage: Outage) -> HttpResponse:
    response = problem(request, 503, *OUTAGES[outage])
    response["Retry-After"] = 30
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it handles the exception, whether a view or a middleware raised it.
    if outage := outage_behind(sys.exception()):
        return unavailable(request, outage)
    advice = _(
        "Try again in a moment. If it goes on, tell whoever runs the site: its log has the cause."
    )
    return problem(request, 500, _("Something went wrong on our side"), advice)
