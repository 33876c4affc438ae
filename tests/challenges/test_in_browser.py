from playwright.sync_api import expect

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
