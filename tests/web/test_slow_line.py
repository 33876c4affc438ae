"""Taps that come before the answer to the last one."""

import time

import pytest
from django.core.handlers.wsgi import WSGIHandler
from playwright.sync_api import expect

from ratings.accounts import services as links
from ratings.ledger.actors import HOST
from ratings.members.services import members, sign_in
from ratings.models import JoinRequest, Link, Match
from tests.cast import URL

with_and_without_script = pytest.mark.parametrize("script", [True, False], ids=["script", "plain"])


@pytest.fixture
def slow_answers(monkeypatch):
    """A form is acted on at once, and its answer is long on the way."""
    answer = WSGIHandler.get_response

    def slowly(handler, request):
        response = answer(handler, request)
        if request.method == "POST":
            time.sleep(0.7)
        return response

    monkeypatch.setattr(WSGIHandler, "get_response", slowly)


@pytest.fixture
def dev(cast):
    """One of so many members that the pickers have a search."""
    cast.base()
    for number in range(12):
        members.add(f"Player {number:02}", HOST)
    dev = members.add("Dev Dale", HOST)
    cast.play(cast.ann, dev)
    return dev


def tap_twice(page, name):
    button = page.get_by_role("button", name=name)
    button.focus()
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 20, box["y"] + 10)
        time.sleep(0.2)


def test_a_double_tap_on_a_personal_link_signs_in(cast, open_page, slow_answers):
    [link] = sign_in.sign_in_links([cast.ann], HOST)
    page = open_page(link.path)
    tap_twice(page, "Sign in")
    expect(page.get_by_text("You stay signed in")).to_be_visible()
    page.goto("/account/")
    expect(page.get_by_text("Signed in as Ann Archer")).to_be_visible()


def test_a_double_tap_asks_to_join_once(cast, open_page, slow_answers):
    page = open_page(links.club_link(Link.Kind.JOIN, HOST).path)
    page.get_by_label("Your name").fill("Dev Dale")
    tap_twice(page, "Ask to join")
    expect(page.get_by_text("Your request is in")).to_be_visible()
    assert JoinRequest.objects.count() == 1


@with_and_without_script
def test_a_double_tap_sends_one_report(cast, open_page, slow_answers, script):
    address = f"{URL}report/?opponent={cast.bo.pk}&result=win"
    page = open_page(address, cast.ann, java_script_enabled=script)
    tap_twice(page, "Send")
    expect(page.get_by_role("status")).to_contain_text("is sent")
    assert Match.objects.count() == 1


def choose(picker, name):
    picker.locator("label", has_text=name).click()


@pytest.mark.parametrize("path", ["report/", "what-if/"])
@pytest.mark.parametrize(("typed", "found"), [("dev", "Dev Dale"), ("player 11", "Player 11")])
def test_a_tap_outlasts_a_search_that_answers_after_it(cast, dev, open_page, path, typed, found):
    page, held = open_page(f"{URL}{path}?opponent={cast.bo.pk}", cast.ann), []
    picker = page.locator(".picker:has([name=opponent])")
    if path == "what-if/":
        page.locator("#opponent-chosen").click()
    page.route("**/*opponent_search*", lambda route: held.append(route))
    with page.expect_request("**/*opponent_search*"):
        picker.get_by_role("searchbox").fill(typed)
    choose(picker, "Dev Dale")
    held[0].continue_()
    expect(picker.locator("label", has_text="Player 00")).to_have_count(0)
    expect(picker.locator(".choices")).to_contain_text(found)
    expect(picker.locator(":checked")).to_have_value(str(dev.pk))


def test_what_ifs_lists_follow_the_player(cast, dev, open_page):
    page = open_page(f"{URL}what-if/?opponent={dev.pk}", cast.ann)
    page.locator("#player-chosen").click()
    choose(page.locator("#player-choices"), "Dev Dale")
    expect(page.locator("#player-chosen")).to_contain_text("Dev Dale")
    expect(page.locator("#opponent-choices")).not_to_contain_text("Dev Dale")
    ticked = page.locator("#opponent-choices label:has(:checked) span").text_content()
    expect(page.locator("#opponent-chosen")).to_contain_text(ticked)


def test_back_returns_to_a_page_that_has_polled(cast, open_page):
    cast.base()
    page = open_page("/calculator/", cast.ann)
    page.clock.install()
    page.goto(URL)
    with page.expect_response(lambda response: response.status == 204):
        page.clock.fast_forward(11_000)
    page.goto(f"{URL}rules/")
    page.evaluate("history.back()")
    expect(page.locator(".ladder tbody")).to_contain_text("Bo Baker")
