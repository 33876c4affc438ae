from datetime import date, timedelta
from io import BytesIO
from random import Random

import pytest
import time_machine
from django.test import Client

from ratings.backups import making, restoring
from ratings.competitions.boxes import dates
from ratings.competitions.services import events, periods
from ratings.errors import Refused
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.queries.fixtures import open_fixtures
from ratings.matches.services import matches, reports
from ratings.members.services import erasure, members
from ratings.merging import services as merging
from ratings.models import Club, Event, Ladder
from ratings.seasons import services as seasons
from tests.cast import client_of, said, text_of
from tests.competitions.boxes.league import League
from tests.competitions.organiser import page_of


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel("2027-01-01 12:00Z") as traveller:
        yield traveller


@pytest.fixture
def league(cast):
    return League(cast, "ABCDE/FGHIJ/KLMNO")


def test_a_member_sees_their_own_box_first_and_whom_they_have_to_play(league):
    for pair, score in [("JG", "3-2"), ("JH", "3-1"), ("GH", "w/o")]:
        league.play(pair, score)
    reports.report(league.cast.ladder, league.result("JI", "3-2"), league.players["J"])
    text = league.page("J").text
    assert "30 days left 4 of 30 played" in text
    assert (
        "Pts J Player 3–2 3–2* 3–1 15 G Player 2–3 w/o 8 I Player 2–3* 3 H Player 1–3 L 2" in text
    )
    assert (
        text.index("Box 2 · yours")
        < text.index("Still to play F Player Report")
        < text.index("Box 1")
    )


def test_closing_moves_two_each_way_and_follows_what_members_said(league, clock):
    league.players["P"] = members.add("P Player", HOST)
    assert "You are sitting out" in league.page("H").press("plays", "no").text
    assert "You are playing" in league.page("P").press("plays", "yes").text
    assert "Joining: 1. Sitting out: 1." in league.desk().text
    clock.move_to("2027-02-01 12:00Z")
    assert "Left out H Player sits out" in league.desk("close/").text
    assert "“February boxes” is open. " in league.close().text
    assert league.order() == "ABCFG/DEKLI/JMNOP"
    assert "27 days left" in league.page("H").text
    listed = page_of(league.cast.ann, f"/ladders/main/boxes/{league.event.pk}/periods/").text
    assert "February boxes Running From 1 Feb 2027 January boxes" in listed


def test_a_returner_is_placed_by_rating_and_too_few_matches_leave_a_player_out(cast):
    league = League(cast, "ABC/DEF", size=3, minimum=1)
    league.play("AB"), league.play("DE"), league.play("DF", "w/o")
    cast.seed(cast.cy, 1510)
    periods.say_next(league.event, cast.cy, True, cast.cy)
    assert "Left out C Player played too few F Player played too few" in league.desk("close/").text
    league.close()
    assert league.order() == "ABD/CE"
    assert league.tables()[1].lines[0].player == cast.cy.pk


def test_the_admin_moves_anyone_and_a_box_of_one_is_refused(league):
    assert "box 4 would have 1" in league.close(A=4).text
    assert "Give A Player the number of a box" in league.close(A="top").text
    assert not league.event.is_finished and Event.objects.count() == 1
    league.close(O=1, A="")
    assert league.order() == "BCFGO/DEHKL/IJMN"


def test_a_result_that_comes_in_during_the_preview_shows_it_again_with_the_moves_kept(league):
    preview = league.desk("close/")
    league.play("JF")
    again = preview.press("do", "open", **{f"box-{league.players['O'].pk}": "2"})
    assert "nothing is saved yet" in again.text and Event.objects.count() == 1
    again.press("do", "open")
    assert league.order() == "ABCJF/DEGKLO/HIMN"
    assert "is finished" in said(preview.response.client.post(preview.path, {"do": "open"}))
    assert Event.objects.count() == 2


def test_a_late_result_or_a_correction_mends_a_closed_table_and_moves_nobody(league, clock):
    january, first = league.event, league.play("AB")
    clock.move_to("2027-02-02 12:00Z")
    league.close()
    february = league.order()
    late = league.play("CA", day=date(2027, 1, 30))
    matches.correct(first.pk, league.result("BA", "3-2", first.played_on), HOST)
    assert late.event_id == january.pk
    assert league.order(january).startswith("CBADE/")
    assert league.order() == february
    assert "Ended on 1 Feb 2027" in league.page("A", january).text
    assert league.play("CB").event_id == league.event.pk
    assert league.cast.table.players[league.players["C"].pk].games == 2
    assert ledger.verify(league.cast.ladder) == []


def test_a_disputed_result_scores_nothing_and_the_preview_says_so(league):
    reports.dispute(league.play("EA").pk, "I won", league.players["A"])
    assert league.order().startswith("ABCDE/")
    assert "1 result is unconfirmed or disputed" in league.desk("close/").text


def test_a_period_can_be_extended_and_takes_results_until_it_closes(league, clock):
    assert "must be today or" in league.desk().press("do", "extend", deadline="2026-12-01").text
    league.desk().press("do", "extend", deadline="2027-02-07")
    assert "37 days left" in league.page("A").text
    clock.move_to("2027-02-09 12:00Z")
    assert league.play("AB").event_id == league.event.pk
    assert league.desk("close/").field("deadline") == "2027-02-28"


def test_the_points_are_a_preset_or_typed_and_a_closed_period_keeps_its_own(league):
    league.play("AB", "3-1")

    def top(event=None):
        return [line.points for line in league.tables(event)[0].lines[:2]]

    january = league.event
    league.desk("points/").press("preset", "even")
    assert top() == [6, 2]
    page = league.desk("points/")
    typed = page.forms[-1][2]
    assert "Give a number from 0 to 100" in said(
        page.response.client.post(page.path, typed | {"won-3-1": "-1"})
    )
    page.response.client.post(page.path, typed | {"won-3-1": "9.5"})
    events.update(january, {"settings": {"bonus": 1}}, HOST)
    league.close()

    assert league.event.settings == Event.objects.get(pk=january.pk).settings
    league.desk("points/").press("preset", "odd")
    assert top(january) == [9.5, 2]
    assert "its rules stay" in league.desk("points/", january).press("preset", "odd").text


def test_a_first_period_is_cut_by_rating(cast):
    people = [cast.ann, cast.bo, cast.cy, cast.admin, members.add("Dee Dunn", HOST)]
    for member, rating in zip(people[1:], (1400, 1700, 1600, 1300), strict=True):
        cast.seed(member, rating)
    event = Event(ladder=cast.ladder, name="Boxes", system="boxes", settings={"size": 3})
    events.attend(events.create(event, HOST), {each.pk: "here" for each in people}, HOST)
    page = page_of(cast.admin, f"/admin/ratings/event/{event.pk}/run/")
    assert "Box 1 Cy Cooper Ada Admin Bo Baker Box 2 Dee Dunn Ann Archer" in page.text
    assert "0 of 4 played" in page.press("do", "open").text
    cast.play(cast.ann, people[4])
    shown = page_of(cast.ann, f"/ladders/main/events/{event.pk}/").text
    assert "Ann Archer W 3 Dee Dunn L 1" in shown


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [
        (
            "Box 1\r\n1. cy cooper\r\n2\tAnn Archer \r\nBox 2:\r\nBo Baker\r\nAda Admin\r\n\r\n",
            "Box 1 Cy Cooper Ann Archer Box 2 Bo Baker Ada Admin",
        ),
        ("Cy Cooper\n\nAnn Archer\n\nBo Baker", "Box 1 Cy Cooper Ann Archer Bo Baker"),
        ("\nAnn Archer\nBo Bakr", "Line 3: no member is called “Bo Bakr”."),
        ("Ann Archer\nBo Baker\n\nann archer", "Line 4: ann archer is already on line 1."),
    ],
)
def test_a_pasted_list(cast, pasted, shown):
    event = events.create(Event(ladder=cast.ladder, name="Boxes", system="boxes"), HOST)
    page = page_of(cast.admin, f"/admin/ratings/event/{event.pk}/run/")
    assert shown in page.press("do", "preview", pasted=pasted).text


def test_the_next_name_and_last_day():
    start = date(2027, 12, 29)
    assert dates.next_name("December 2027 boxes", start) == "January 2028 boxes"
    assert dates.next_name("Ladies", start) == "Ladies, January 2028"
    assert [dates.usual_deadline(start, n) for n in (1, 2)] == [
        date(2028, 1, 31),
        date(2028, 2, 29),
    ]


def test_a_league_ends_and_a_closing_is_undone_by_deleting_the_new_period(league):
    january = league.event
    league.close()
    with pytest.raises(Refused, match="has followed this period"):
        periods.reopen(january, HOST)
    events.delete(league.event, HOST)
    league.desk().press("do", "reopen")
    assert not league.event.is_finished
    league.desk().press("do", "end")
    assert league.event == january and league.event.is_finished


def test_a_leaver_keeps_their_results_frees_their_opponents_and_is_not_in_the_next(league):
    def fixtures():
        return len(open_fixtures(Club.current(), Ladder.objects.get(), league.players["A"].pk))

    league.play("BC")
    members.leave(league.players["B"], HOST)
    assert fixtures() == 3
    members.come_back(league.players["B"], HOST)
    assert fixtures() == 4
    january = league.event
    erasure.erase(league.players["B"], HOST)
    league.close()
    assert league.order() == "CAFGD/EHKLI/JMNO"
    assert league.tables(january)[0].lines[0].points == 5
    assert "B Player" not in league.page("A", january).text


def test_two_members_in_a_period_are_merged_once_it_is_closed(league):
    january, people = league.event, league.players
    league.play("BC")
    with pytest.raises(Refused, match="both paired"):
        merging.merge(people["A"], people["B"], HOST)
    league.close(B="")
    merging.merge(people["A"], people["B"], HOST)
    assert league.order(january).startswith("ACDE/")
    assert "A Player 3–0 5" in league.page("A", january).text


def test_a_visitor_sees_no_private_name_and_no_score_and_cannot_join(league):
    league.cast.make_public()
    members.update(league.players["B"], HOST, is_private=True)
    league.play("BA", "3-2")
    sheet = f"/ladders/main/boxes/{league.event.pk}/sheet/"
    for path in (f"/ladders/main/events/{league.event.pk}/", sheet):
        text = text_of(Client().get(path))
        assert "Private member W 5 A Player L 3" in text
        assert "B Player" not in text and "BP" not in text and "Play next time" not in text
    assert "B Player 3–2 5" in text_of(client_of(league.cast.ann).get(sheet))


def test_a_league_goes_on_through_a_new_season_and_a_restore(league, clock):
    league.play("EA")
    league.close()
    clock.move_to("2027-02-01 12:00Z")
    league.play("GA")
    seasons.close(league.cast.ladder, "Winter", date(2027, 1, 31), 0.5, after=None, by=HOST)
    before = league.page("A").text
    making.write(file := BytesIO())
    with restoring.checked(file) as backup:
        restoring.restore(backup)
    assert league.page("A").text == before
    assert "“March boxes” is open" in league.close().text


@pytest.mark.parametrize("seed", range(2))
def test_whatever_happens_everyone_is_in_one_box_and_each_winner_goes_up(cast, clock, seed):
    dice, league = Random(seed), League(cast, "ABCD/EFGH/IJKL", size=4)
    league.players |= {each: members.add(f"{each} Player", HOST) for each in "MNOP"}
    playing, published, played = set("ABCDEFGHIJKL"), {}, []
    for _ in range(4):
        opened, event = cast.today, league.event
        published[event] = [set(box) for box in league.order().split("/")]
        clock.shift(timedelta(10))
        for _ in range(5):
            period = dice.choice([event, event, *published])
            pair = dice.sample(sorted(dice.choice(published[period])), 2)
            score = dice.choice(["3-0", "3-2", "w/o", "2-1 unfinished"])
            played.append(league.play(pair, score, period.day + timedelta(dice.randint(1, 9))))
        wrong = played.pop(dice.randrange(len(played)))
        turned = wrong.as_result._replace(result=0, scoreline=wrong.scoreline.flipped())
        matches.correct(wrong.pk, turned, HOST)
        for each in dice.sample(sorted(league.players), 3):
            playing ^= {each}
            periods.say_next(event, league.players[each], each in playing, HOST)
        winners = {
            box.lines[0].player: box.number for box in league.tables() if box.lines[0].played
        }
        league.close()
        assert league.event.day > opened
        assert sorted(league.order().replace("/", "")) == sorted(playing)
        for box in league.tables():
            for line in box.lines:
                assert box.number <= max(winners.get(line.player, 99) - 1, 1)
        for period, boxes in published.items():
            assert [set(box) for box in league.order(period).split("/")] == boxes
    assert ledger.verify(cast.ladder) == []
