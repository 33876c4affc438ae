from playwright.sync_api import expect

from tests.crowded import seed_many


def test_one_tap_prints_every_player_of_a_long_ladder(cast, open_page):
    seed_many(cast, 128)
    page = open_page("/", cast.ann)
    page.emulate_media(media="print")
    expect(page.get_by_text("1–100 of 128")).to_be_visible()
    page.emulate_media(media="screen")
    page.add_init_script("print = () => self.printed = document.querySelectorAll('tr a').length")
    page.get_by_text("Print", exact=True).click()
    page.wait_for_url("**/?rows=all")
    assert page.evaluate("self.printed") == 128
