"""The page of all that a member has to do."""

import re
from datetime import timedelta
from html import unescape

import pytest

from ratings.addresses import url
from ratings.challenges import services as challenges
from ratings.competitions.services import events, rounds
from ratings.elo.steps import WIN
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import reports
from ratings.members.services import members
from ratings.models import Board, Challenge, Event, Ladder, Match, Round
from tests.browser import check_page
from tests.cast import URL, client_of, said, text_of
from tests.competitions.evening import Evening
from tests.matches.sending import confirmed_by, fill_in

PLAY = "/play/"


def read(member, path=PLAY):
    return text_of(client_of(member).get(path))


def suggested(member):
    return re.findall(r"(\w+) \w+ win [+]", read(member).partition("A good game for you")[2])


def pair(cast, name, opponent, days, ladder=None):
    event = Event(ladder=ladder or cast.ladder, name=name, system="swiss")
    event = events.create(event, HOST)
    events.attend(event, {cast.ann.pk: "here", opponent.pk: "here"}, HOST)
    rounds.pair(event, 1, HOST)
    if days is not None:
        Round.objects.filter(event=event).update(deadline=cast.today + timedelta(days))
    return Board.objects.get(round__event=event)


@pytest.fixture
def blitz(cast):
    return ladders.create(Ladder(name="Blitz", slug="blitz"), by=HOST)


class TestAnswering:
    def test_one_tap_agrees_to_a_result_on_any_ladder(self, cast, blitz):
        confirmed_by("opponent")
        match = reports.report(blitz, cast.result(cast.ann, cast.bo), cast.ann)
        assert "Ann Archer You lost. Is it right? today · Blitz" in read(cast.bo)
        assert "1 needs your answer" in read(cast.bo, "/")
        assert "Agree" not in read(cast.ann)
        page = said(fill_in(client_of(cast.bo), PLAY, agree=match.pk))
        assert "The result is confirmed." in page and "Needs your answer" not in page
        assert Match.objects.get().is_confirmed

    def test_a_result_that_was_edited_meanwhile_is_not_agreed_to(self, cast):
        confirmed_by("opponent")
        match = cast.report(cast.ann, cast.bo)
        reports.edit(match.pk, cast.result(cast.ann, cast.bo, 0.5), cast.ann)
        page = client_of(cast.bo).post(PLAY, {"agree": match.pk, "version": match.version})
        assert "changed after you opened it" in text_of(page)
        assert Match.objects.get().is_pending

    def test_a_disputed_result_waits_for_an_admin(self, cast):
        reports.dispute(cast.report(cast.ann, cast.bo).pk, "I won", cast.bo)
        assert "awaits a ruling" in read(cast.bo) and "Agree" not in read(cast.bo)

    def test_a_challenge_is_accepted_and_is_then_a_match_to_play(self, cast):
        challenge = challenges.make(cast.ladder, cast.ann, cast.bo.pk)
        assert "Ann Archer challenges you" in read(cast.bo)
        assert "You challenged Bo Baker" in read(cast.ann)
        page = said(client_of(cast.bo).post(PLAY, {"accept": challenge.pk}))
        assert Challenge.objects.get().is_accepted
        assert "win +16 and 1st place, lose −16 Arrange Report" in page
        assert "1 match to play" in read(cast.ann, "/")

    def test_nobody_answers_for_another(self, cast):
        challenge = challenges.make(cast.ladder, cast.ann, cast.bo.pk)
        match = cast.report(cast.ann, cast.bo)
        for sent in ({"accept": challenge.pk}, {"agree": match.pk, "version": match.version}):
            assert client_of(cast.cy).post(PLAY, sent).status_code == 404
            assert client_of(cast.ann).post(PLAY, sent).status_code == 400


class TestFixtures:
    def test_they_are_grouped_by_competition_with_the_nearest_deadline_first(self, cast, blitz):
        pair(cast, "Far Cup", cast.bo, 30)
        pair(cast, "Late Cup", cast.cy, -1, blitz)
        pair(cast, "Near Cup", cast.cy, 3)
        pair(cast, "Night Cup", cast.bo, None, blitz)
        page = read(cast.ann)
        assert re.findall(r"(\w+) Cup", page) == ["Late", "Night", "Near", "Far"]
        assert "was due yesterday" in page and "I won" in page
        assert "2 matches to play" in read(cast.ann, "/")

    def test_report_opens_the_form_for_that_one(self, cast):
        near, _far = pair(cast, "Near Cup", cast.bo, 3), pair(cast, "Far Cup", cast.bo, 30)
        page = client_of(cast.ann).get(PLAY).content.decode()
        address = unescape(re.search(r'href="([^"]*report/\?[^"]*)"', page)[1])
        fill_in(client_of(cast.ann), address, result="win")
        assert Board.objects.get(match__isnull=False) == near
        assert "Near Cup" not in read(cast.ann)

    def test_a_bye_is_shown_but_is_no_match_to_play(self, cast):
        evening = Evening(cast, [cast.ann, cast.bo, cast.cy])
        evening.pair()
        odd = evening.state.boards[0][-1].first
        assert "You have a bye" in read(odd) and "to play" not in read(odd, "/")


class TestSuggestions:
    @pytest.fixture
    def field(self, cast):
        cast.seed(cast.ann, 1500)
        ratings = {"Di": 1510, "Ed": 1480, "Flo": 1530, "Gus": 1460, "Hal": 1550, "Ida": 1900}
        field = {name: members.add(f"{name} Smith", HOST) for name in ratings}
        for name, rating in ratings.items():
            cast.seed(field[name], rating)
        return field

    def test_the_nearest_in_rating_come_with_their_stakes(self, cast, field):
        assert suggested(cast.ann) == ["Di", "Ed", "Flo"]
        assert "Di Smith win +16 and 4th place, lose −16" in read(cast.ann)

    def test_not_those_met_lately_or_about_to_be(self, cast, field):
        cast.play(cast.ann, field["Di"], WIN, cast.today - timedelta(3), kind="friendly")
        cast.play(cast.ann, field["Hal"], WIN, cast.today - timedelta(40), kind="friendly")
        challenges.make(cast.ladder, field["Ed"], cast.ann.pk)
        pair(cast, "Cup", field["Flo"], 9)
        assert suggested(cast.ann) == ["Gus", "Hal", "Ida"]

    def test_nor_those_away_or_out_of_reach(self, cast, field):
        Ladder.objects.update(challenge_reach=1)
        away = {"first_day": cast.today, "last_day": cast.today}
        fill_in(client_of(field["Ed"]), url("days_away"), **away)
        assert suggested(cast.ann) == ["Di", "Gus"]


def test_on_a_phone_a_report_names_its_fixture_as_the_opponent_is_tapped(cast, open_page, viewport):
    cast.use_sport("squash")
    pair(cast, "Winter League", cast.bo, 20)
    pair(cast, "Winter Cup", cast.cy, 5)
    pair(cast, "Club Championship", cast.cy, 9)
    cast.seed(members.add("Di Smith", HOST), 1520)
    cast.report(cast.admin, cast.ann)
    page = open_page(URL, cast.ann, viewport)
    page.get_by_text("3 matches to play").click()
    page.get_by_text("Needs your answer", exact=True).wait_for()
    check_page(page)
    page.get_by_role("navigation", name="Main").get_by_text("Report").click()
    page.get_by_label("Bo Baker").check()
    page.get_by_text("This is your Round 1 match").wait_for()
    check_page(page)
    page.get_by_label("Cy ").check()
    page.get_by_label("Winter Cup").check()
    check_page(page)
    page.get_by_label("3–1").check()
    page.get_by_role("button", name="Send").click()
    page.get_by_text("It is match 1 in round 1 of Winter Cup.").wait_for()
