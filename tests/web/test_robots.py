import re

import pytest
from django.test import Client

from ratings.club import services as club
from ratings.ledger.actors import HOST
from tests.cast import URL


def may_crawl(address):
    """By RFC 9309: the longest pattern that matches decides, and Allow wins a tie."""
    answer = Client().get("/robots.txt")
    assert answer["Content-Type"] == "text/plain"
    matching = [
        (len(pattern), rule == "Allow")
        for rule, pattern in re.findall("(Allow|Disallow): (.+)", answer.text)
        if re.match(pattern.replace("*", ".*"), address)
    ]
    return max(matching, default=(0, True))[1]


def may_list(address):
    return "noindex" not in Client().get(address).get("X-Robots-Tag", "")


@pytest.fixture
def main_pages(cast):
    return ["/", URL, f"{URL}players/{cast.ann.pk}/", f"{URL}events/", f"{URL}rules/"]


@pytest.mark.parametrize("settings", [{}, {"is_public": True}, {"is_searchable": True}])
def test_no_page_is_for_search_engines_unless_a_public_club_asks(main_pages, settings):
    club.update(settings, HOST)
    for address in [*main_pages, "/sign-in/", "/no-such-page/"]:
        assert not may_crawl(address) and not may_list(address), address


def test_a_club_that_asks_has_its_main_pages_listed_and_no_others(cast, main_pages):
    club.update({"is_public": True, "is_searchable": True}, HOST)
    match, ann = cast.play(cast.ann, cast.bo), f"{URL}players/{cast.ann.pk}/"
    for address in main_pages:
        assert may_crawl(address) and may_list(address), address
    for address in (
        "/?page=2", f"{URL}?as_of=2026-03-01", f"{ann}?result=win", f"{ann}history.csv",
        f"{ann}versus/{cast.bo.pk}/", f"{URL}results/{match.pk}/", f"{URL}results.xlsx",
        f"{URL}what-if/", f"{URL}health/", "/calculator/", "/sign-in/", "/admin/",
    ):  # fmt: skip
        assert not may_crawl(address) and not may_list(address), address
