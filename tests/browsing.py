"""A browser without script, whose forms are the ones that it was shown."""

import re
from copy import deepcopy

from django.test import Client

from tests.cast import client_of
from tests.page_forms import Forms


class _Untouched(Forms):
    """With no box ticked that the page left empty. An option without a value sends its text."""

    bare = None

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag == "option" and "selected" in given and "value" not in given:
            self.bare = self.select["name"]
        if given.get("type") != "checkbox" or "checked" in given:
            super().handle_starttag(tag, pairs)

    def handle_data(self, data):
        if self.bare:
            self.forms[-1][2][self.bare], self.bare = data, None


class Tab:
    """An open page. `client` holds the browser's cookies, and is checked for CSRF."""

    def __init__(self, client, address, fillers=None):
        self.client, self.fillers = client, fillers or {}
        client.handler.enforce_csrf_checks = True
        self.show(address, client.get(address))

    @classmethod
    def of(cls, member, address):
        return cls(client_of(member) if member else Client(), address)

    def show(self, address, response):
        self.address, self.page = address, response.getvalue().decode(errors="replace")
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.page)
        self.token = {"csrfmiddlewaretoken": token[1]} if token else {}

    def forms(self):
        """The address and the data that each button would send."""
        return [
            (action or self.address, fields | self.token)
            for action, fields in _Untouched(self.page, self.fillers).posts()
        ]

    def form(self, having=None, **typed):
        """The first form, or the first with that field or button. None unticks a box."""
        address, fields = next(each for each in self.forms() if not having or having in each[1])
        return address, {name: text for name, text in (fields | typed).items() if text is not None}

    def send(self, having=None, **typed):
        """The page stays open if the answer is a redirect, as it is after Back."""
        address, fields = self.form(having, **typed)
        response = self.client.post(address, fields)
        if response.status_code != 302:
            self.show(address, response)
        return response

    def send_unheard(self, having=None, **typed):
        """The answer, with its cookies, never arrives."""
        cookies = deepcopy(self.client.cookies)
        response = self.client.post(*self.form(having, **typed))
        self.client.cookies = cookies
        return response
