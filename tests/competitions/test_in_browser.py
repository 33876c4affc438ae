from urllib.parse import urljoin

from playwright.sync_api import expect

from ratings.accounts import services as links
from ratings.competitions.queries.events import fresh_state
from ratings.ledger import describe
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Event, Link, Match, Member
from tests.browser import DESKTOP, check_page
from tests.cast import client_of
from tests.competitions.evening import Evening, field, players_of

OVERFLOW = """Math.max(0, ...[...document.querySelectorAll(".card")].map(
    card => card.scrollWidth - card.clientWidth))"""


def give_cookie(page, name, value):
    page.context.add_cookies([{"name": name, "value": value, "url": urljoin(page.url, "/")}])


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def test_a_five_round_evening_for_nine_players(cast, open_page):
    players = field(9)
    desk = open_page("/ladders/main/events/", cast.admin)
    desk.get_by_role("link", name="Start an event").click()
    desk.get_by_label("Name").fill("Winter Swiss")
    desk.get_by_label("Rounds", exact=True).fill("5")
    press(desk, "Save")
    for player in players:
        desk.get_by_label(player.name).check()
    press(desk, "Save, and go to the pairings")
    press(desk, "Pair round 1")

    event = Event.objects.get()
    url = f"/ladders/main/events/{event.pk}/"
    phone = open_page(url, java_script_enabled=False)
    for number in range(1, 6):
        white, black = players_of(fresh_state(event).boards[-1][0])
        give_cookie(phone, "sessionid", client_of(black).cookies["sessionid"].value)
        phone.goto(url)
        expect(phone.locator(".own-board")).to_contain_text(f"Board 1, Black against {white}")
        press(phone, "I won")

        # The organiser's page is older than that report, which must still count.
        for board, result in enumerate(["1–0", "½–½", "1–0"], 1):
            desk.locator(".board").nth(board).get_by_label(result).check()
        press(desk, "Save and finish" if number == 5 else f"Save and pair round {number + 1}")
    expect(desk.get_by_text("The event is finished.")).to_be_visible()

    desk.goto("/admin/")
    expect(desk.locator("#content")).to_contain_text(black.name)
    state = fresh_state(event)
    seated = [frozenset(board.players) for each in state.boards for board in each]
    assert len(set(seated)) == len(seated) == 25
    assert [each[0].outcome[:2] for each in state.boards] == [(0, 1)] * 5
    assert (Match.objects.rated().count(), Match.objects.pending().count()) == (15, 5)
    assert ledger.verify(cast.ladder) == []

    phone.goto(url)
    rows = phone.locator(".placings tbody tr")
    expect(rows).to_have_count(9)
    expect(rows.first).to_contain_text(Member.objects.get(pk=state.placings[0].player).name)
    points = rows.locator("td:nth-child(3)").all_inner_texts()
    assert sum(float(each.replace("½", ".5")) for each in points) == 25


def test_the_pages_fit_and_are_accessible(cast, open_page, viewport):
    longest = members.add("Wolfeschlegelsteinhausenbergerdorff Anna", HOST)
    evening = Evening(cast, [cast.admin, longest, *field(5)])
    evening.play("first")
    evening.pair()
    evening.report(players_of(evening.games[-1])[0], "drew")
    page = open_page("/ladders/main/events/", cast.admin, viewport)
    check_page(page)
    give_cookie(page, "screen", links.club_link(Link.Kind.KIOSK, HOST).token)
    desk = [evening.admin_url + each for each in ("run/", "players/", "../import/")]
    for path in [evening.url, evening.url + "crosstable/", "/screen/", *desk]:
        assert page.goto(path).ok
        check_page(page)
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(evening.url)
    assert page.evaluate(OVERFLOW) == 0


def test_a_squash_match_takes_one_tap_and_its_pages_fit_a_narrow_phone(cast, open_page):
    cast.use_sport("squash")
    longest = members.add("Wolfeschlegelsteinhausenbergerdorff Anna", HOST)
    evening = Evening(cast, [cast.admin, longest, *field(3)], system="round_robin")
    evening.play("first 3-1")
    evening.pair()
    evening.enter(
        {each: "second-forfeit" for each in evening.games if cast.admin.pk not in each.players}
    )
    page = open_page(evening.url, cast.admin, {"width": 360, "height": 740})
    assert page.evaluate(OVERFLOW) == 0
    press(page, "Another score")
    check_page(page)
    page.go_back()
    press(page, "2–3")
    assert describe.score_for(evening.board_of(cast.admin).game, cast.admin.pk) == "2–3"
    for path in [evening.url, evening.url + "crosstable/", evening.admin_url + "run/"]:
        assert page.goto(path).ok
        check_page(page)
        assert page.evaluate(OVERFLOW) == 0


def test_an_open_page_gets_the_next_round_and_prints_without_buttons(cast, open_page):
    evening = Evening(cast, [cast.ann, cast.bo])
    page = open_page("/", cast.bo, DESKTOP)
    page.clock.install()
    page.goto(evening.url)
    evening.pair()
    page.clock.run_for(11_000)
    expect(page.get_by_role("button", name="I won")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.get_by_role("table")).to_have_count(2)
