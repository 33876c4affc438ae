"""Every form that the site and the admin show, and those that their answers show."""

import re
from copy import copy, deepcopy
from html.parser import HTMLParser

import pytest
from django.apps import apps
from django.db import transaction

from ratings.accounts import services as links
from ratings.ledger.actors import HOST
from ratings.models import Link
from tests.browsing import Tab

MAX_STEPS = 3
# Tries and sent forms are counted as they come, and a file is kept for each preview of it.
PASSING = {"attempt", "sending", "upload"}
HARMLESS = {"find", "_save"}  # a search, and the Save of a form that does nothing else
WHO = ["visitor", "screen", "member", "admin"]


def addresses(club, who):
    if who == "visitor":
        yield links.club_link(Link.Kind.JOIN, HOST).path
    for route, address in club.addresses():
        area = route.split("/")[0]
        if area == who or not {area, who} & {"admin", "screen"}:
            yield address
    if who == "member":
        yield f"/ladders/main/results/{club.report.pk}/"
        yield f"/ladders/main/results/{club.cast.play(club.me, club.twin).pk}/"
        yield f"/ladders/main/challenges/new/?opponent={club.rival.pk}"
        yield f"/ladders/main/report/?opponent={club.twin.pk}&result=win"


def tabs(club, who):
    client = club.client(who)
    fillers = {"date": club.cast.today, "number": 1, "members": club.twin.name}
    fillers["email"] = "ann@example.org"
    return (Tab(client, address, fillers) for address in list(addresses(club, who)))


def choices(tab):
    """Each button, and on a list each action with the last row ticked."""
    rows = re.findall(r'name="_selected_action" value="(\d+)"', tab.page)
    for address, fields in tab.forms():
        if "index" not in fields:
            yield address, fields
            continue
        menu = re.search(r'<select name="action".*?</select>', tab.page, re.S)[0]
        for action in re.findall(r'value="(\w+)"', menu):
            yield address, fields | {"action": action, "_selected_action": rows[-1]}


def stored():
    return {
        table.__name__: sorted(map(str, table._base_manager.values_list()))
        for table in apps.get_app_config("ratings").get_models(include_auto_created=True)
        if table._meta.model_name not in PASSING
    }


def told(response):
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    is_redirect = response.status_code == 302
    return response.status_code, response.get("Location"), cookies if is_redirect else None


def each_form_sent(tab, seen, steps=MAX_STEPS):
    """Sends each form and gives it with its answer, then undoes it. It follows previews."""
    client, cookies = tab.client, deepcopy(tab.client.cookies)
    for address, fields in list(choices(tab)):
        kind = tab.address, address, sorted(fields), fields.get("do"), fields.get("action")
        if (kind := re.sub(r"\d+", "", str(kind))) in seen:
            continue
        seen.add(kind)
        with transaction.atomic():
            client.cookies = deepcopy(cookies)
            answer = client.post(address, fields)
            yield address, fields, cookies, answer
            if answer.status_code == 200 and not answer.streaming and steps > 1:
                following = copy(tab)
                following.show(address, answer)
                yield from each_form_sent(following, seen, steps - 1)
            transaction.set_rollback(True)
    client.cookies = cookies


@pytest.mark.parametrize("who", WHO)
def test_every_form_sent_twice_has_the_effect_and_the_answer_of_once(club, who):
    wrong, acted, seen = [], [], set()
    for tab in tabs(club, who):
        for address, fields, cookies, first in each_form_sent(tab, seen):
            if first.streaming:  # Each download of a backup is a download, and is logged as one.
                continue
            acted += [fields.get("do", address)] * (first.status_code == 302)
            once = stored()
            # With the cookies of the first answer, and as if that had never arrived.
            for jar in (tab.client.cookies, deepcopy(cookies)):
                tab.client.cookies = jar
                if told(tab.client.post(address, fields)) != told(first):
                    wrong.append(("another answer", address, fields))
            if stored() != once:
                wrong.append(("another effect", address, fields))
    assert wrong == []
    assert len(acted) >= {"visitor": 2, "screen": 1, "member": 8, "admin": 30}[who], acted
    assert who != "member" or {"withdraw", "dispute", "/account/password/"} <= set(acted)


class Enter(HTMLParser):
    """The button that Enter would press, in each form that changes things and has a field."""

    def __init__(self, page):
        super().__init__()
        self.forms, self.form = [], None
        self.feed(page)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag == "form" and given.get("method") == "post":
            self.forms.append(form := {"buttons": [], "fields": []})
            self.form = form
        elif self.form and "disabled" not in given:
            kind = given.get("type", "submit" if tag == "button" else "text")
            if kind == "submit":
                self.form["buttons"].append(given)
            elif tag in ("input", "select") and kind != "hidden":
                self.form["fields"].append(given.get("name"))

    def handle_endtag(self, tag):
        self.form = None if tag == "form" else self.form

    def decisions(self):
        """Where Enter would apply a preview, or choose one of several things that could be done."""
        for form in self.forms:
            first, *others = form["buttons"] or [{}]
            is_choice = first.get("name") == "sure" or (others and "name" in first)
            if form["fields"] and is_choice and not HARMLESS & {first["name"], first.get("value")}:
                yield first


@pytest.mark.parametrize("who", WHO)
def test_enter_in_a_field_takes_no_decision(club, who):
    pages, seen = [], set()
    for tab in tabs(club, who):
        pages.append((tab.address, tab.page))
        for address, _, _, answer in each_form_sent(tab, seen, steps=2):
            if answer.status_code in (200, 422) and not answer.streaming:
                pages.append((address, answer.content.decode()))
    assert any(Enter(page).forms for _, page in pages)
    assert not {(address, str(each)) for address, page in pages for each in Enter(page).decisions()}
