from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from ratings.accounts import services as links
from ratings.competitions.services import events
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.models import Event, Link, Match
from tests.browser import DESKTOP, check_page
from tests.cast import client_of
from tests.competitions.evening import field, players_of
from tests.competitions.test_in_browser import give_cookie, press

TREE = """[...document.querySelector(".bracket").children].map(
    stage => stage.getBoundingClientRect().top).every((top, n, all) => top === all[0])"""


def test_a_knock_out_of_thirteen_over_four_weeks(cast, open_page, time_machine):
    time_machine.move_to(timezone.now())
    cast.use_sport("squash")
    players, start = field(13), cast.today
    desk = open_page("/admin/ratings/event/add/", cast.admin)
    desk.get_by_label("Name").fill("Club championship")
    desk.get_by_label("System").select_option("knockout")
    desk.get_by_label("A match for third place").check()
    press(desk, "Save")
    for player in players:
        desk.get_by_label(player.name).check()
    press(desk, "Save, and go")
    check_page(desk)
    press(desk, "Make the draw")
    desk.get_by_text("Deadlines", exact=True).click()
    for week, name in enumerate(["Round of 16", "Quarter-finals", "Semi-finals", "Final"], 1):
        desk.get_by_label(name, exact=True).fill(str(start + timedelta(weeks=week)))
    press(desk, "Save the deadlines")
    check_page(desk)

    event, run = Event.objects.get(), desk.url
    url = f"/ladders/main/events/{event.pk}/"
    phone = open_page(url)
    for week, ties in enumerate([5, 4, 2, 2], 1):
        time_machine.shift(timedelta(8 if week == 1 else 6))  # The first round runs a day late.
        waiting = events.current(event).waiting
        assert len(waiting) == ties
        winner = players_of(waiting[0])[1]
        give_cookie(phone, "sessionid", client_of(winner).cookies["sessionid"].value)
        phone.goto(url)
        expect(phone.get_by_text("Past its deadline")).to_have_count(5 if week == 1 else 0)
        expect(phone.locator(".own-board")).to_contain_text(waiting[0].label)
        if week == 3:
            check_page(phone)
            assert not phone.evaluate(TREE)
            screen = open_page(url, cast.admin, DESKTOP)
            give_cookie(screen, "screen", links.club_link(Link.Kind.KIOSK, HOST).token)
            screen.goto("/screen/")
            check_page(screen)
            assert screen.evaluate(TREE)
            expect(screen.locator(".bye:visible")).to_have_count(3)
            screen.close()
        press(phone, "3–1")

        give_cookie(desk, "sessionid", client_of(cast.admin).cookies["sessionid"].value)
        desk.goto(run)
        for board in desk.locator(".board:not(:has(:checked:not([value$=':none'])))").all()[::-1]:
            board.get_by_label("3–0").check()
        press(desk, "Save results")
    press(desk, "Save and finish")

    phone.goto(url)
    expect(phone.locator(".champion")).to_have_text(f"Won by {winner.name}")
    phone.emulate_media(media="print")
    assert phone.evaluate(TREE)
    assert Match.objects.rated().count() == 13
    assert len(set(Match.objects.values_list("played_on"))) == 4
    assert ledger.verify(cast.ladder) == []
