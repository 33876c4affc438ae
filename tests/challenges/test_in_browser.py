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


def test_an_admin_previews_and_closes_a_season(cast, open_page):
    cast.base()
    page = open_page("/admin/ratings/season/", cast.admin)
    page.get_by_role("link", name="Close the running season").click()
    page.get_by_label("The season’s name").fill("Spring")
    page.get_by_label("Pull ratings back").fill("50")
    page.get_by_role("button", name="See the final table").click()
    page.get_by_role("button", name="Close the season").click()
    page.get_by_role("link", name="Spring").click()
    expect(page.get_by_role("row", name="Ann Archer")).to_contain_text("1516")
    assert cast.ratings() == [1508, 1500.37, 1491.63]
