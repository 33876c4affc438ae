from pathlib import Path

from playwright.sync_api import expect

from ratings.ledger.actors import HOST
from ratings.members.services import absences, members
from tests.cast import URL


def test_a_match_is_arranged_on_a_phone(open_page, cast, challenge):
    members.update(cast.bo, HOST, contact_for="opponents")
    absences.mark(cast.bo, cast.today.replace(day=4), cast.today.replace(day=6), HOST)
    page = open_page(f"{URL}challenges/", cast.ann, timezone_id="Asia/Tokyo")
    page.get_by_role("link", name="Arrange it").click()
    expect(page.get_by_role("link", name="Call")).to_have_attribute("href", "tel:+447400123456")
    page.get_by_label("Who sees your phone number").select_option(label="My opponents")
    page.get_by_label("Your phone number, if you like").fill("07400 654321")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("This is asked once")).to_have_count(0)
    page.get_by_label("When you will play").fill("2026-04-09T19:00")
    page.get_by_role("button", name="Note the time").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Add to my calendar").click()
    assert "DTSTART:20260409T180000Z" in Path(download.value.path()).read_text()
