"""An admin's decisions are those that they meant."""

from playwright.sync_api import expect

from ratings.accounts import services as links
from ratings.elo.steps import LOSS
from ratings.models import JoinRequest, Match
from tests.admin_forms import MATCHES
from tests.cast import MARCH_1, MARCH_2, MARCH_3


def statuses():
    return list(Match.objects.order_by("pk").values_list("status", flat=True))


def test_enter_in_a_reason_confirms_nothing(cast, open_page):
    match = cast.report(cast.ann, cast.bo)
    page = open_page(f"{MATCHES}{match.pk}/change/", cast.admin)
    reason = page.locator("[name=reason]").first
    reason.fill("They never played")
    reason.press("Enter")
    page.get_by_role("button", name="Reject").click()
    page.wait_for_url("**/admin/")
    assert statuses() == ["rejected"]
    assert match.changes.get().reason == "They never played"


def test_enter_on_a_tick_lets_nobody_in(cast, open_page):
    links.ask_to_join("Ann Archer", "")
    cast.report(cast.ann, cast.bo), cast.report(cast.bo, cast.cy)
    page = open_page("/admin/", cast.admin)
    page.get_by_role("checkbox").first.press("Enter")
    page.get_by_role("button", name="Confirm ticked").click()
    expect(page.get_by_text("Confirmed: 2 results")).to_be_visible()
    assert JoinRequest.objects.get().link.member is None


def test_a_result_stays_unticked_while_others_are_decided_or_opened(cast, open_page):
    for day, pair in zip(
        (MARCH_1, MARCH_2, MARCH_3),
        ((cast.ann, cast.bo), (cast.bo, cast.cy), (cast.cy, cast.ann)),
        strict=True,
    ):
        cast.report(*pair, day=day)
    page = open_page("/admin/", cast.admin)
    page.get_by_label("Ann Archer beat Bo Baker").uncheck()
    page.get_by_role("button", name="Reject", exact=True).nth(1).click()
    expect(page.get_by_text("Rejected: Bo Baker")).to_be_visible()
    page.get_by_text("Details").last.click()
    page.wait_for_url("**/change/")
    page.goto("/admin/")
    page.get_by_role("button", name="Confirm ticked").click()
    expect(page.get_by_text("Confirmed:")).to_be_visible()
    assert statuses() == ["pending", "rejected", "confirmed"]


def test_confirming_takes_the_winner_as_corrected(cast, open_page):
    match = cast.report(cast.ann, cast.bo)
    page = open_page(f"{MATCHES}{match.pk}/change/", cast.admin)
    page.get_by_label("Result", exact=True).select_option(label="lost to")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".messagelist")).to_be_visible()
    assert (Match.objects.get().result, cast.ratings()) == (LOSS, [1484, 1516, 1500])
