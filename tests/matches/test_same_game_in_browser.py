import pytest
from playwright.sync_api import expect

from ratings.models import Link, Match
from tests.browser import check_page
from tests.cast import URL


@pytest.mark.parametrize("has_script", [True, False])
def test_a_second_report_of_a_game_costs_one_tap(cast, open_page, has_script):
    cast.report(cast.ann, cast.bo, score="3-1")
    cast.report(cast.ann, cast.bo, 0.5)
    page = open_page(f"{URL}report/", cast.bo, java_script_enabled=has_script)
    page.get_by_label("Ann Archer").check()
    page.get_by_label("I lost").check()
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("button", name="Another game")).to_be_visible()
    if has_script:
        check_page(page)
    page.get_by_role("button", name="The same game", exact=True).click()
    expect(page.get_by_text("was already in")).to_be_visible()
    assert Match.objects.count() == 2


def test_a_slip_is_asked_about_beside_its_row(cast, open_page):
    cast.report(cast.ann, cast.bo, score="3-1")
    page = open_page("/admin/ratings/match/add/", cast.admin)
    page.fill("[name=form-0-player1]", "Ann Archer")
    page.fill("[name=form-0-player2]", "Bo Baker")
    page.get_by_role("button", name="More rows").click()
    expect(page.locator(".slip")).to_have_count(16)
    page.get_by_role("button", name="Save the results").click()
    page.get_by_text("The same game as").click()
    check_page(page)
    page.get_by_role("button", name="Save the results").click()
    expect(page.get_by_text("counted once")).to_be_visible()
    assert Match.objects.get().is_confirmed


def test_a_revoked_screen_shows_no_name_after_its_next_poll(cast, open_page):
    cast.play(cast.ann, cast.bo)
    page = open_page("/sign-in/")
    page.clock.install()
    page.goto(Link.objects.create(kind=Link.Kind.SCREEN).path)
    expect(page.get_by_text("Ann Archer").first).to_be_visible()
    Link.objects.all().delete()
    page.clock.run_for(11_000)
    expect(page.get_by_text("Ann Archer")).to_have_count(0)
