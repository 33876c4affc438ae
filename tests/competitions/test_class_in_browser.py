"""A teacher's phone and one tablet, for a class of 24."""

from playwright.sync_api import expect

from ratings.accounts import services as links
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Group, Link, Match
from tests.browser import check_page
from tests.competitions.evening import Evening, players_of
from tests.competitions.test_in_browser import give_cookie, press

TABLET = {"width": 1024, "height": 768}
NAMES = """Abel Bea Cleo Dev Edie Finn Gita Hugo Ines Jude Kofi Lena Milo Nia Omar Pia Quinn Rosa
Sami Tess Uma Vik Wren Yara Zed""".split()  # noqa: SIM905


def name_on(tablet, child):
    return tablet.locator("button.seat", has=tablet.locator("strong", has_text=child.name))


def tap(tablet, child):
    with tablet.expect_navigation():
        name_on(tablet, child).click()


def test_a_night_for_a_class_of_24(cast, open_page):
    pupils = [members.add(f"{name} Thornton", HOST) for name in NAMES]
    Group.objects.create(name="Class 4").members.set(pupils)
    night = Evening(cast, [], system="casual")
    desk = open_page(night.admin_url + "players/", cast.admin)
    press(desk, "Class 4")
    desk.get_by_label(pupils.pop().name).uncheck()
    press(desk, "Save, and go to the pairings")
    press(desk, "Pair round 1")
    boards = [players_of(board) for board in night.games]

    token = links.club_link(Link.Kind.KIOSK, HOST).token
    tablet, plain = (open_page("/", None, TABLET, java_script_enabled=on) for on in (True, False))
    for page in (tablet, plain):
        give_cookie(page, "screen", token)
        page.goto("/screen/")
    names = tablet.locator(".by-name strong")
    expect(names).to_have_text([each.name for each in pupils])
    places = [each.bounding_box() for each in names.all()]
    assert max(each["y"] + each["height"] for each in places) < TABLET["height"]
    check_page(tablet)

    # Both children of a board say that they won, and the second thinks again, without script.
    tap(tablet, boards[0][0])
    assert [each.bounding_box()["x"] for each in names.all()] == [each["x"] for each in places]
    tap(plain, boards[0][1])
    expect(plain.get_by_text("Disputed", exact=True).first).to_be_visible()
    with plain.expect_navigation():
        plain.wait_for_timeout(500)
        plain.get_by_role("button", name="Undo").click()
    assert Match.objects.get().points_of(boards[0][0].pk) == 1 and not night.games[0].is_disputed

    # On a slow line the first tap arrives and its answer does not, so the child taps again.
    tablet.route(
        "**/boards/*/",
        lambda route: (route.fetch(max_redirects=0), route.fulfill(status=204)),
        times=1,
    )
    with tablet.expect_response("**/boards/*/"):
        name_on(tablet, boards[1][1]).click(no_wait_after=True)
    assert Match.objects.count() == 2
    tablet.context.clear_cookies(name="last_report")
    name_on(tablet, boards[1][1]).click()
    expect(name_on(tablet, boards[1][1])).to_have_count(0)
    assert Match.objects.count() == 2
    press(tablet, "Undo")
    for first, _second in boards[1:4]:
        tap(tablet, first)
    with tablet.expect_navigation():
        tablet.locator("form", has=name_on(tablet, boards[4][0])).get_by_text("Draw").click()

    press(desk, "Save and pair whoever is free")
    free = {child.pk for board in boards[:5] for child in board}
    assert {player for board in night.games for player in board.players} == free
    tablet.goto("/screen/")
    expect(tablet.locator("button.seat")).to_have_count(24)
    assert sorted(each.result for each in Match.objects.active()) == [0.5, 1, 1, 1, 1]
    assert ledger.verify(cast.ladder) == []

    desk.goto(night.url + "names/")
    check_page(desk)
    desk.emulate_media(media="print")
    expect(desk.locator(".by-name strong")).to_have_text([each.name for each in pupils])
    expect(desk.get_by_role("button")).to_have_count(0)
