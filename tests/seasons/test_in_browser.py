from playwright.sync_api import expect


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
