"""What one tablet reported last. It is in a signed cookie, since tablets can share a link."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpResponse

from ratings.competitions.services.taps import TIME_TO_UNDO, Tap
from ratings.web.visit import Visit

COOKIE = "last_report"


class LastReport(NamedTuple):
    tap: Tap | None = None  # which can be undone
    typed: int | None = None  # the id of a match from the form, which can be played again


def read(visit: Visit) -> LastReport:
    text = visit.request.get_signed_cookie(COOKIE, "", max_age=TIME_TO_UNDO)
    match [int(each) for each in (text or "").split()]:
        case [match_id, version, change_id]:
            return LastReport(tap=Tap(match_id, version, change_id))
        case [match_id]:
            return LastReport(typed=match_id)
    return LastReport()


def keep(response: HttpResponse, last: LastReport) -> HttpResponse:
    numbers = last.tap or filter(None, [last.typed])
    response.set_signed_cookie(
        COOKIE,
        " ".join(map(str, numbers)),
        max_age=TIME_TO_UNDO,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite=settings.SESSION_COOKIE_SAMESITE,
    )
    return response
