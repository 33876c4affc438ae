from playwright.sync_api import expect

from tests.browser import check_page
from tests.cast import URL


def test_the_calculator_answers_as_one_types_and_keeps_its_state_in_the_address(cast, open_page):
    page = open_page("/calculator/")
    page.get_by_label("Your K").fill("0")
    expect(page.locator("#answer")).to_contain_text("Give a number from 1 to 200.")
    page.get_by_label("Your K").fill("32")
    expect(page.locator("#if-win")).to_contain_text("+7.7")
    expect(page.get_by_label("Your K")).to_be_focused()
    page.reload()
    expect(page.locator("#if-win")).to_contain_text("+7.7")
    check_page(page)
    page.get_by_role("link", name="A tournament").click()
    expect(page.locator("#answer")).to_contain_text("2 out of 3")
    check_page(page)


def test_the_calculator_works_without_javascript(cast, open_page):
    page = open_page("/calculator/tournament/", java_script_enabled=False)
    page.get_by_label("Points you scored").fill("1½")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("#answer")).to_contain_text("1½ out of 3")


def test_an_admin_goes_from_the_rules_by_way_of_a_comparison_to_new_ones(cast, open_page):
    cast.seed(cast.admin, 1700)
    cast.base()
    page = open_page(f"{URL}rules/", cast.admin)
    for link in "The ladder’s health", "Compare rules on our games", "fixed-16":
        check_page(page)
        page.locator("main").get_by_role("link", name=link).click()
    page.get_by_label("Rate the whole history").check()
    page.get_by_role("button", name="See who will move").click()
    expect(page.locator("#preview")).to_contain_text("1516.0 → 1508.0")
    check_page(page)
    page.get_by_role("button", name="Change the rules").click()
    expect(page.get_by_text("K is 16 for everyone.")).to_be_visible()
    assert cast.ratings() == [1508, 1500.18, 1491.82]
