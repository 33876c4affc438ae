"""No text that someone typed may reorder a line of a page, whichever field holds it."""

import re

from django.http import HttpResponse

from clubladder.middleware.basics import Handler
from ratings.web.requests import ClubRequest

# `names.DIRECTION_MARKS` in UTF-8: decoding each page would take three times as long.
MARKS = re.compile(rb"\xe2(?:\x80[\x8e\x8f\xaa-\xae]|\x81[\xa6-\xa9])")
ARABIC_MARK = "\N{ARABIC LETTER MARK}".encode()


def drop_direction_marks(respond: Handler) -> Handler:
    def middleware(request: ClubRequest) -> HttpResponse:
        response = respond(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            response.content = MARKS.sub(b"", response.content).replace(ARABIC_MARK, b"")
        return response

    return middleware
