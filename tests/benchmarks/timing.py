"""Timing requests through the whole WSGI application, beside the bare page."""

import re
from gzip import decompress
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory

from ratings.models.club import new_token
from tests.page_forms import Forms

TOKEN = "b" * 32
MAX_SAMPLES, MIN_SAMPLES, SECONDS_A_ROW = 15, 3, 0.25


class Browser:
    """Sends what a browser would. Only the application's own time counts."""

    application = None

    def __init__(self, client):
        Browser.application = Browser.application or WSGIHandler()
        cookies = "".join(f"{name}={each.value}; " for name, each in client.cookies.items())
        headers = {"Cookie": f"{cookies}csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
        self.requests = RequestFactory(
            headers=headers | {"Host": "localhost", "Accept-Encoding": "gzip"}
        )

    def get(self, address, **headers):
        return self._time(self.requests.get(address, headers=headers))

    def post(self, address, data, expect=302):
        data = data | {"csrfmiddlewaretoken": TOKEN, "sending": new_token()}
        if any(hasattr(each, "read") for each in data.values()):
            request = self.requests.post(address, data)
        else:
            kind = "application/x-www-form-urlencoded"
            request = self.requests.post(address, urlencode(data, doseq=True), kind)
        seconds = self._time(request)
        assert self.status == expect, (address, self.status, re.findall("errorlist.*", self.page))
        return seconds

    def form(self, address, **button):
        """What the page's form with this button would send."""
        self.get(address)
        forms = Forms(self.page, {}).posts()
        return next(sent for _, sent in forms if button.items() <= sent.items())

    @property
    def page(self):
        is_packed = self.headers.get("Content-Encoding") == "gzip"
        return (decompress(self.body) if is_packed else self.body).decode(errors="replace")

    def _time(self, request):
        def note(status, headers):
            self.status, self.headers = int(status[:3]), dict(headers)

        started = perf_counter()
        response = self.application(request.environ, note)
        self.body = b"".join(response)
        response.close()
        return perf_counter() - started


def sampled(once, bare, most=MAX_SAMPLES):
    """The medians of a row and of the bare page, taken in turn so that noise hits both."""
    times, floors, started = [], [], perf_counter()
    while len(times) < most and (
        len(times) < MIN_SAMPLES or perf_counter() - started < SECONDS_A_ROW
    ):
        times.append(once())
        floors.append(min(bare(), bare()))
    return median(times), median(floors)
