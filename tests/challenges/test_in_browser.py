from playwright.sync_api import expect

from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.models import Ladder
from tests.browser import check_page
from tests.cast import URL


def test_a_member_finds_an_opponent_who_accepts(cast, open_page):
    cast.base()
    page = open_page(f"{URL}challenges/new/", cast.cy)
    page.get_by_label("Find a player").fill("arch")
    expect(page.get_by_role("link", name="Bo Baker")).to_have_count(0)
    page.get_by_role("link", name="Ann Archer").click()
    page.get_by_role("button", name="Send the challenge").click()
    expect(page.get_by_role("status")).to_have_text("You have challenged Ann Archer.")

    page = open_page(f"{URL}challenges/", cast.ann)
    page.get_by_role("button", name="Accept").click()
    expect(page.get_by_role("link", name="Report the game")).to_be_visible()
    check_page(page)


def test_a_pair_is_challenged_from_one_list_and_the_report_has_all_four(cast, open_page):
    ladders.create(Ladder(name="Pairs", slug="pairs", doubles=True), by=HOST)
    page = open_page(f"/ladders/pairs/challenges/new/?opponent={cast.cy.pk}", cast.ann)
    page.check(f"[name=partner][value='{cast.bo.pk}']")
    page.check(f"[name=opponent][value='{cast.admin.pk}']")
    check_page(page)
    page.get_by_role("button", name="See the stakes").click()
    page.get_by_role("button", name="Send the challenge").click()
    expect(page.get_by_role("status")).to_have_text("You have challenged Cy Cooper & Ada Admin.")

    page = open_page("/ladders/pairs/challenges/", cast.admin)
    page.get_by_role("button", name="Accept").click()
    page.get_by_role("link", name="Report the game").click()
    expect(page.locator(".lineup :checked")).to_have_count(3)
