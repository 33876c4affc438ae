from random import Random

import time_machine
from playwright.sync_api import expect

from ratings.competitions.boxes import queries
from ratings.competitions.services import events
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.models import Event, Result
from ratings.scores.score import Score
from tests.competitions.evening import field


def play_two_thirds(cast, event, dice):
    played = [
        Result(*dice.sample(board.players, 2), 1, cast.today, scoreline=Score(3, dice.randrange(3)))
        for board in dice.sample(events.current(event).unfinished, 160)
    ]
    matches.enter(cast.ladder, played, HOST)


def box_of(event):
    tables = queries.fresh_tables(events.current(event))
    return {line.player: (box.number, n) for box in tables for n, line in enumerate(box.lines)}


def test_a_secretary_runs_three_months_for_120_members(cast, open_page):
    with time_machine.travel("2027-01-01 12:00Z") as clock:
        cast.use_sport("squash")
        players, dice = field(120), Random(1)
        desk = open_page("/ladders/main/events/", cast.admin)
        desk.get_by_role("link", name="Start an event").click()
        desk.get_by_label("Name").fill("January boxes")
        desk.get_by_label("System").select_option("boxes")
        desk.get_by_role("button", name="Save").click()
        desk.get_by_label("Or paste your boxes").fill("\n".join(each.name for each in players))
        desk.get_by_role("button", name="Show the boxes").click()
        desk.get_by_role("button", name="Open the period").click()
        expect(desk.get_by_text("0 of 240 played")).to_be_visible()

        months = ["January", "February", "March", "April"]
        for number in (1, 2, 3):
            event = Event.objects.get(is_finished=False)
            clock.move_to(f"2027-0{number}-15 12:00Z")
            play_two_thirds(cast, event, dice)
            before = box_of(event)
            clock.move_to(f"2027-0{number + 1}-01 12:00Z")
            desk.goto("/ladders/main/")
            taps = [
                desk.locator(".menu summary").last,
                desk.get_by_role("link", name="Events").first,
                desk.get_by_role("link", name=f"{months[number - 1]} boxes"),
                desk.get_by_role("link", name="Close this period"),
                desk.get_by_role("button", name="Close, and open the next"),
            ]
            for each in taps:
                each.click()
            expect(desk.get_by_text(f"“{months[number]} boxes” is open.")).to_be_visible()
            after = box_of(Event.objects.get(is_finished=False))
            assert after.keys() == before.keys() == {each.pk for each in players}
            for player, (box, place) in before.items():
                assert after[player][0] == min(max(box + [-1, -1, 0, 1, 1][place], 1), 24)

        phone = open_page(f"/ladders/main/events/{Event.objects.latest('pk').pk}/", players[40])
        box = after[players[40].pk][0]
        expect(phone.locator(".box h2").first).to_have_text(f"Box {box} · yours")
        phone.get_by_role("button", name="Sit out").click()
        expect(phone.get_by_text("You are sitting out")).to_be_visible()
        phone.get_by_role("link", name="Sheet to print").click()
        expect(phone.locator(".box")).to_have_count(24)
        assert ledger.verify(cast.ladder) == []
