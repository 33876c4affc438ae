"""Error pages. They say what to do next, and need no database."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    page = render_to_string("problem.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The address or the form could not be read. Go back, check it and try again."
    return problem(request, 400, "That did not work", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "If you think that it should be, ask an admin of the club."
    return problem(request, 403, "This page is not open to you", advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was saved. Go back, reload the page and send it again. Cookies must be on."
    return problem(request, 403, "That form was out of date", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The address may be mistyped, or what it led to may be gone."
    return problem(request, 404, "There is no such page", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = (
        "Try again in a moment. If it goes on, tell whoever runs the site: its log has the cause."
    )
    return problem(request, 500, "Something went wrong on our side", advice)
