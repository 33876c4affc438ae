from datetime import timedelta

import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from ratings.accounts import services as links
from ratings.competitions.services import events
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Event, Link, Match
from tests.browser import DESKTOP, check_page
from tests.cast import client_of
from tests.competitions.evening import players_of
from tests.competitions.test_in_browser import OVERFLOW, give_cookie, press

AWAY = ["", "D", "AB", "CDE", "J", ""]  # on each night


def test_six_nights_with_absences(cast, open_page):
    people = {letter: members.add(f"Player {letter}", HOST) for letter in "ABCDEFGHIJ"}
    for n, member in enumerate(people.values()):
        cast.seed(member, 2000 - 100 * n)
    desk = open_page("/ladders/main/events/", cast.admin)
    desk.get_by_role("link", name="Start an event").click()
    desk.get_by_label("Name").fill("Tuesday nights")
    expect(desk.get_by_label("Value of first place")).to_be_hidden()
    desk.get_by_label("System").select_option("Keizer")
    desk.get_by_label("Value of first place").fill("50")
    check_page(desk)
    press(desk, "Save")
    for member in people.values():
        desk.get_by_label(member.name).check()
    press(desk, "Save, and go to the pairings")
    event = Event.objects.get()
    url, start = f"/ladders/main/events/{event.pk}/", timezone.now()
    phone = open_page("/", viewport={"width": 360, "height": 740})

    for night, away in enumerate(AWAY):
        with time_machine.travel(start + timedelta(weeks=night)):
            if night:
                desk.reload()
                press(desk, "Players:")
                for letter in set(away) ^ set(AWAY[night - 1]):
                    status = desk.get_by_role("group", name=f"Player {letter}")
                    status.get_by_label("Away" if letter in away else "Here").check()
                press(desk, "Save, and go to the pairings")
            press(desk, f"pair round {night + 1}")
            top, *others = (each for each in events.current(event).boards[-1] if each.second_id)
            winner = min(players_of(top), key=lambda each: each.name)
            give_cookie(phone, "sessionid", client_of(winner).cookies["sessionid"].value)
            phone.goto(url)
            press(phone, "I won")
            desk.reload()
            for board in others:
                result = ["1–0", "½–½", "0–1"][board.number % 3]
                desk.locator(".board").nth(board.number - 1).get_by_label(result).check()
            press(desk, "Save results")
            today = cast.today

    state = events.current(event)
    assert state.days == [today - timedelta(weeks=n) for n in range(5, -1, -1)]
    assert [sum(len(b.players) for b in each) for each in state.boards] == [10, 9, 8, 7, 9, 10]
    assert Match.objects.rated().count() == 25 and ledger.verify(cast.ladder) == []

    with time_machine.travel(start + timedelta(weeks=5)):
        phone.goto(url)
        phone.get_by_role("link", name="Player D").click()
        expect(phone.locator(".sum li")).to_have_count(8)
        expect(phone.locator(".sum").get_by_text("Absent")).to_have_count(2)
        figures = phone.locator(".sum b").all_inner_texts()
        *parts, total = (float(each.replace("½", ".5")) for each in figures)
        assert abs(sum(parts) - total) < 0.03
        assert phone.evaluate(OVERFLOW) == 0
        check_page(phone)
        phone.get_by_role("link", name="Every sum").click()
        phone.emulate_media(media="print")
        expect(phone.locator(".sum:visible")).to_have_count(10)
        screen = open_page("/", viewport=DESKTOP)
        give_cookie(screen, "screen", links.club_link(Link.Kind.KIOSK, HOST).token)
        screen.goto("/screen/")
        expect(screen.locator(".placings tr", has_text="Player D")).to_contain_text(figures[-1])
