"""A client that speaks HTTP as a browser does: cookies, gzip, keep-alive, and the page's forms."""

import gzip
import re
from html.parser import HTMLParser
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

PATIENCE = 150  # seconds, as the pages give htmx
NO_ANSWER = 0


class Page(NamedTuple):
    path: str
    status: int
    headers: dict
    text: str

    @property
    def words(self):
        return " ".join(re.sub(r"<[^>]*>", " ", self.text).split())

    def form(self, having):
        """What the form with this in its markup would send untouched, or None if there is none."""
        forms = re.findall(r"<form.*?</form>", self.text, re.DOTALL)
        return next((Fields(form).values for form in forms if having in form), None)


class Fields(HTMLParser):
    def __init__(self, form):
        super().__init__()
        self.values, self._select = {}, None
        self.feed(form)

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        is_sent = field.get("type") not in ("radio", "checkbox") or "checked" in field
        if tag == "input" and "name" in field and is_sent:
            self.values[field["name"]] = field.get("value", "on" if "checked" in field else "")
        elif tag == "select":
            self._select = field["name"]
        elif tag == "option" and ("selected" in field or self._select not in self.values):
            self.values[self._select] = field.get("value", "")


class Phone:
    def __init__(self, port, cookies=()):
        self.port, self.cookies = port, dict(cookies)
        self._connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)

    def ask(self, path, form=None, **headers):
        """One request. `X_Seen=` sends the header X-Seen."""
        headers = {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            **{name.replace("_", "-"): value for name, value in headers.items()},
        }
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers.setdefault("Origin", f"http://127.0.0.1:{self.port}")
        # A browser quietly tries again when a connection that it kept turns out to be closed.
        for _ in range(2 if self._connection.sock and form is None else 1):
            try:
                return self._exchange(path, form and urlencode(form), headers)
            except (ConnectionError, HTTPException):
                self.close()
        return Page(path, NO_ANSWER, {}, "")

    def _exchange(self, path, body, headers):
        self._connection.request("GET" if body is None else "POST", path, body, headers)
        answer = self._connection.getresponse()
        content = answer.read()
        if answer.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        for line in answer.headers.get_all("Set-Cookie", ()):
            for name, cookie in SimpleCookie(line).items():
                self.cookies[name] = cookie.coded_value
                if cookie["max-age"] == "0":
                    del self.cookies[name]
        return Page(path, answer.status, answer.headers, content.decode())

    def sign_in(self, link):
        assert self.ask(link, self.ask(link).form("Sign in")).status == 302
        return self

    def close(self):
        self._connection.close()
