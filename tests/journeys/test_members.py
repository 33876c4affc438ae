import pytest
from playwright.sync_api import expect

from ratings.accounts import services as links
from ratings.elo.steps import LOSS, WIN
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.members.services import members, sign_in
from ratings.models import Link, Match, Member
from tests.browser import scrolls_sideways
from tests.cast import MARCH_1, URL


@pytest.fixture
def crowd(cast):
    """More members than a list offers."""
    cast.base()
    return [members.add(f"Player {n:02}", HOST) for n in range(12)]


def rows(page):
    return page.locator(".ladder tbody th a")


def test_the_ladder_searches_filters_and_refreshes_in_place(cast, open_page, viewport):
    cast.base()
    page = open_page("/calculator/", cast.ann, viewport)
    page.clock.install()
    page.goto(URL)
    search = page.get_by_label("Find a player")
    search.fill("b")
    expect(rows(page)).to_have_text(["Bo Baker"])

    cast.play(cast.bo, cast.ann)
    page.clock.fast_forward(11_000)
    expect(page.locator(".ladder tbody")).to_contain_text("1517")
    expect(search).to_be_focused()
    expect(rows(page)).to_have_text(["Bo Baker"])

    search.fill("")
    page.get_by_text("Filter").click()
    page.get_by_label("As of").fill(str(MARCH_1))
    expect(rows(page)).to_have_text(["Ann Archer", "Bo Baker"])

    rows(page).last.click()
    page.go_back()
    expect(page.get_by_role("navigation", name="Main")).to_be_visible()
    expect(rows(page)).to_have_text(["Ann Archer", "Bo Baker"])

    page.emulate_media(media="print")
    expect(page.get_by_role("navigation", name="Main")).to_be_hidden()
    expect(page.get_by_text("Test Club, 1 Mar 2026")).to_be_visible()


def test_a_chart_is_read_by_touch_and_keyboard_and_leads_to_head_to_head(cast, open_page, viewport):
    cast.base()
    page = open_page(f"{URL}players/{cast.bo.pk}/", cast.ann, viewport, has_touch=True)
    reading = page.locator(".chart output")
    expect(reading).to_have_text("1501 on 2 Mar 2026")
    page.get_by_role("slider").press("ArrowLeft")
    expect(reading).to_have_text("1484 on 1 Mar 2026")
    page.locator(".plot").tap(position={"x": 2, "y": 60})
    expect(reading).to_have_text("1500 at the start")

    page.get_by_role("link", name="Losses").click()
    page.locator("summary.line").click()
    expect(page.get_by_text("32 × (0 − 0.50) = −16.0")).to_be_visible()
    page.get_by_role("link", name="Head to head").click()
    expect(page.locator(".plot polyline")).to_have_count(2)


def test_what_if_follows_the_opponent_and_leads_to_the_report(cast, crowd, open_page, viewport):
    cast.seed(crowd[11], 1116)
    page = open_page(f"{URL}what-if/", cast.ann, viewport)
    expect(page.locator("#if-win strong")).to_have_text("+15.3")
    page.locator("summary", has_text="Against").click()
    page.get_by_label("Against: search by name").fill("11")
    expect(page.locator("#opponent-choices label")).to_have_count(2)
    page.get_by_role("radio", name="Player 11").last.click()
    expect(page.locator("#if-win strong")).to_have_text("+2.9")

    page.get_by_role("link", name="Report this game").click()
    expect(page.get_by_role("radio", name="Player 11")).to_be_checked()
    page.go_back()
    expect(page.get_by_role("heading", name="What if…")).to_be_visible()
    expect(page.locator("#if-win strong")).to_have_text("+2.9")


def test_a_report_takes_three_taps_and_can_be_edited_and_withdrawn(cast, open_page, viewport):
    page = open_page(f"{URL}report/", cast.ann, viewport)
    for target in (
        page.get_by_label("Bo Baker"),
        page.get_by_label("I won"),
        page.get_by_text("Send"),
    ):
        target.click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("I lost").click()
    page.get_by_text("Send").click()
    expect(page.get_by_role("heading", name="Bo Baker beat Ann Archer")).to_be_visible()
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_text("was withdrawn")).to_be_visible()


def test_a_lost_answer_keeps_the_form_and_sending_again_makes_one_report(cast, open_page):
    page = open_page(f"{URL}report/?opponent={cast.bo.pk}", cast.ann)
    page.get_by_label("I won").click()
    page.route("**/report/", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_text("Send").click()
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    expect(page.get_by_label("I won")).to_be_checked()
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("status").last).to_contain_text("Your win over Bo Baker is sent")
    assert Match.objects.count() == 1


def test_the_opponent_confirms_then_disputes_and_sees_the_ruling(cast, open_page, viewport):
    ladders.update(cast.ladder, {"confirmation": "opponent"}, HOST)
    cast.report(cast.ann, cast.bo)
    bo = open_page(URL, cast.bo, viewport)
    bo.get_by_text("1 needs your answer").click()
    bo.get_by_text("Is it right?").click()
    bo.get_by_role("button", name="Yes, that is right").click()
    bo.get_by_text("Dispute this result").click()
    bo.get_by_label("What is wrong with it?").fill("It was a draw after all")
    bo.get_by_role("button", name="Send to an admin").click()
    expect(bo.get_by_role("status")).to_contain_text("An admin will look at it")

    admin = open_page("/admin/", cast.admin, viewport)
    admin.get_by_role("button", name="Rule on it").click()
    admin.get_by_label("Result", exact=True).select_option(label="drew with")
    admin.get_by_label("Reason or ruling").fill("Ann agrees")
    admin.get_by_role("button", name="See who will move").click()
    expect(admin.locator(".moves")).to_contain_text("1516.0 → 1500.0")
    admin.get_by_role("button", name="Correct it").click()
    expect(admin.get_by_text("Corrected.")).to_be_visible()

    bo.get_by_role("link", name="Play", exact=True).click()
    expect(bo.get_by_text("was corrected: “Ann agrees”")).to_be_visible()


def test_slips_with_a_newcomer_and_confirming_the_ticked(cast, open_page, viewport):
    cast.report(cast.ann, cast.bo, WIN, MARCH_1), cast.report(cast.cy, cast.bo, LOSS, MARCH_1)
    page = open_page("/admin/", cast.admin, viewport)
    page.get_by_role("button", name="Confirm ticked").click()
    page.get_by_role("link", name="Enter", exact=True).click()
    slip = page.get_by_role("group", name="Result 1")
    slip.get_by_label("Player").fill("Dee Dyer")
    slip.get_by_label("Opponent").fill("ada admin")
    page.get_by_role("button", name="Save the results").click()
    expect(page.get_by_label("Add Dee Dyer as a member")).to_be_checked()
    page.get_by_role("button", name="Save the results").click()
    expect(page.get_by_text("Entered and rated: 1 result")).to_be_visible()
    assert cast.ratings(cast.ann, cast.bo, cast.admin) == [1516.00, 1500.74, 1484]


def test_someone_joins_hides_their_name_and_leaves(cast, open_page, viewport):
    cast.make_public()
    dee = open_page(links.club_link(Link.Kind.JOIN, HOST).path, viewport=viewport)
    dee.get_by_label("Your name").fill("Dee Dyer")
    dee.get_by_label("Your name").press("Enter")
    expect(dee.get_by_text("Your request is in")).to_be_visible()
    admin = open_page("/admin/", cast.admin, viewport)
    admin.get_by_role("button", name="Approve").click()
    expect(admin.get_by_text("can now sign in")).to_be_visible()
    dee.get_by_role("link", name="Look again").click()
    dee.get_by_role("button", name="Sign in").click()
    expect(dee.get_by_role("status")).to_contain_text("You stay signed in")

    dee.goto("/account/")
    dee.get_by_label("Hide my name from visitors").check()
    dee.get_by_role("button", name="Save").click()
    expect(dee.get_by_role("status")).to_have_text("Saved.")
    cast.play(cast.ann, Member.objects.named("Dee Dyer"))
    expect(open_page(URL, viewport=viewport).locator("tbody")).to_contain_text("Private member")

    dee.get_by_role("link", name="Leave the club").click()
    dee.locator("form button").click()
    expect(dee.get_by_role("status")).to_have_text("You have left the club.")


def test_the_clubhouse_screen_takes_a_report(cast, open_page, viewport):
    cast.base()
    page = open_page(links.club_link(Link.Kind.KIOSK, HOST).path, viewport=viewport)
    page.get_by_role("link", name="Report a result").click()
    page.get_by_role("group", name="Who played?").get_by_label("Cy Cooper").click()
    page.get_by_role("group", name="Against whom?").get_by_label("Ann Archer").click()
    page.get_by_label("Won").click()
    page.get_by_text("Send").click()
    expect(page.get_by_role("status")).to_contain_text("Cy Cooper beat Ann Archer")


def test_search_what_if_report_and_confirm_without_javascript(cast, crowd, open_page):
    page = open_page(URL, cast.ann, java_script_enabled=False)
    page.get_by_label("Find a player").fill("cy")
    page.get_by_label("Find a player").press("Enter")
    expect(rows(page)).to_have_text(["Cy Cooper"])

    page.get_by_role("link", name="What if").click()
    page.locator("summary", has_text="Against").click()
    page.get_by_role("radio", name="Cy Cooper").last.click()
    page.get_by_role("button", name="Show").last.click()
    expect(page.locator("#if-win strong")).to_have_text("+14.5")

    page.get_by_role("link", name="Report", exact=True).click()
    page.get_by_role("searchbox").fill("11")
    page.get_by_role("button", name="Find").click()
    page.get_by_label("Player 11").click()
    page.get_by_label("I won").click()
    page.get_by_text("Send").click()
    expect(page.get_by_role("status")).to_have_text("Your win over Player 11 is sent.")

    admin = open_page("/admin/", cast.admin, java_script_enabled=False)
    admin.get_by_role("button", name="Confirm").click()
    expect(admin.get_by_text("Confirmed: Ann Archer beat Player 11")).to_be_visible()


def tab_to(page, target):
    for _ in range(30):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"The keyboard does not reach {target}")


def test_report_and_confirm_by_keyboard_alone(cast, open_page):
    cast.base()
    page = open_page(URL, cast.ann)
    tab_to(page, page.get_by_role("link", name="Report", exact=True))
    page.keyboard.press("Enter")
    page.wait_for_url("**/report/")
    tab_to(page, page.get_by_label("Bo Baker"))
    for key in ("Space", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    tab_to(page, page.get_by_text("Send"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Your draw with Bo Baker is sent.")

    admin = open_page("/admin/", cast.admin)
    tab_to(admin, admin.get_by_role("button", name="Confirm"))
    admin.keyboard.press("Enter")
    expect(admin.get_by_text("Confirmed: Ann Archer drew with Bo Baker")).to_be_visible()


def test_a_long_name_leaves_rank_rating_and_report_in_reach(cast, open_page):
    cast.base()
    members.update(cast.ann, HOST, name="W" * 40)
    page = open_page(URL, cast.bo)
    first = page.locator(".ladder tbody tr").first
    for part in (first.locator("td").first, first.locator("b"), page.locator(".tabs .report")):
        expect(part).to_be_in_viewport(ratio=1)
    assert not scrolls_sideways(page)


def test_a_poll_after_signing_out_leads_to_the_whole_sign_in_page(cast, open_page):
    page = open_page("/calculator/", cast.ann)
    page.clock.install()
    page.goto(URL)
    sign_in.sign_out_everywhere(cast.ann, HOST)
    page.clock.fast_forward(11_000)
    page.wait_for_url("**/sign-in/**")
    expect(page.locator(".top")).to_have_count(1)
