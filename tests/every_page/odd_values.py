"""Every parameter of every address, given values that no form would send."""

import re
from unittest.mock import patch

from django.db import transaction
from django.http import QueryDict

from ratings.ledger import services as ledger
from tests.page_forms import Forms, one_of_a_kind

ODD = ["", "9" * 30, "-1", "nan", "a\0", "0", "1e999", "²", "9999-12-31", "0001-01-01", "x" * 5000]


def parameters(client, address):
    """The names that the page asks its address for, and those in its own forms and links."""
    asked, real = set(), QueryDict.__getitem__
    with patch.object(
        QueryDict, "__getitem__", lambda data, name: asked.add(name) or real(data, name)
    ):
        page = client.get(address).getvalue().decode(errors="replace")
    if address.startswith("/admin/") and "changelist" in page:
        asked.update(["o", "p", "q", "all", "id", "id__in", "ladder__id__exact"])
    asked.update(re.findall(r'(?:href="\?|&amp;)(\w+)=', page))
    for method, _, fields, _ in Forms(page, {}).forms:
        asked.update(fields if method != "post" else ())
    return asked, page


def failures(club, who, values):
    """`values()` gives those to try for one parameter."""
    client, found = club.client(who), []
    client.raise_request_exception = False
    cookies = client.cookies.output(header="", sep=";")
    fillers = {"date": club.cast.today, "number": 1, "members": club.twin.name}

    def ask(method, address, data=None):
        with transaction.atomic():
            response = method(address, data, headers={"Cookie": cookies})
            if response.status_code >= 500:
                found.append(f"{address} {str(data)[:300]} {response.exc_info[1]!r:.200}")
            elif response.status_code == 302 and method == client.post:
                assert ledger.verify(club.ladder) == []
            transaction.set_rollback(True)
        client.cookies.load(cookies)

    for route, address in club.addresses():
        if not route.startswith({"admin": "admin/", "screen": "screen/"}.get(who, "")):
            continue
        if who == "member" and route.startswith(("admin/", "screen/")):
            continue
        names, page = parameters(client, address)
        for number in re.finditer(r"(?<=/)\d+(?=/)", address):
            for value in values():
                ask(client.get, address[: number.start()] + value + address[number.end() :])
        for name in sorted(names):
            for value in values():
                ask(client.get, address, {name: value})
        for action, fields in Forms(page, fillers).posts():
            for name in one_of_a_kind(fields):
                for value in values():
                    ask(client.post, action or address, fields | {name: value})
    return found
