"""Scores at the admin's desk: entered, corrected, and sent in a second time."""

from dataclasses import replace

import pytest

from ratings.elo.rules import PRESETS
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.models import Club, Ladder, Mail, Match
from ratings.notifications import emails
from ratings.scores.parsing import parse
from tests.admin_forms import MATCHES
from tests.cast import client_of, said, text_of
from tests.matches.sending import again, answer, fill_in, phone, queue, row

GAMES = "11-7 9-11 11-5 11-3"


@pytest.fixture(autouse=True)
def squash(cast):
    """Between equals, 3–2 moves 10.55, 3–1 moves 14.92 and 3–0 moves 18.27."""
    cast.use_rules(replace(PRESETS["fixed-32"], usual_margin=2.3))
    cast.use_sport("squash")


def enter(cast, score, result=""):
    typed = {"form-0-player1": cast.ann.name, "form-0-player2": cast.bo.name, "form-0-score": score}
    if result != "":
        typed["form-0-result"] = result
    return fill_in(client_of(cast.admin), f"{MATCHES}add/", **typed)


def change(cast, do="correct", **typed):
    address = f"{MATCHES}{Match.objects.get().pk}/change/"
    return fill_in(client_of(cast.admin), address, do=do, **typed)


def record(cast):
    return text_of(client_of(cast.admin).get(f"{MATCHES}{Match.objects.get().pk}/change/"))


def stored():
    match = Match.objects.get()
    return match.result, match.kind, str(match.scoreline)


class TestEnter:
    @pytest.mark.parametrize(
        ("typed", "named", "expected", "rating", "listed"),
        [
            ("3-1", "", (WIN, "rated", "3-1"), 1514.92, "Ann Archer beat Bo Baker, 3–1"),
            ("0-3", "", (LOSS, "rated", "0-3"), 1481.73, "Bo Baker beat Ann Archer, 3–0"),
            (GAMES.replace(" ", "/"), "", (WIN, "rated", GAMES), 1514.92, "Bo Baker, 3–1"),
            ("2-1 ret", LOSS, (LOSS, "rated", "2-1 ret."), 1484, "Archer, 1–2 · retired"),
            ("w/o", WIN, (WIN, "forfeit", ""), 1500, "Ann Archer beat Bo Baker (forfeit)"),
            ("2-2 unf", "", (DRAW, "level", "2-2 unfinished"), 1500, "level with Bo Baker, 2–2"),
            ("", WIN, (WIN, "rated", ""), 1516, "Ann Archer beat Bo Baker"),
        ],
    )
    def test_one_typed_score_is_the_result(self, cast, typed, named, expected, rating, listed):
        assert "Entered and rated" in said(enter(cast, typed, named))
        assert stored() == expected
        assert cast.ratings(cast.ann) == [rating]
        assert listed in text_of(client_of(cast.admin).get(MATCHES))

    @pytest.mark.parametrize(
        ("typed", "named", "message"),
        [
            ("1-3", WIN, "The score 1-3 does not fit the result"),
            ("easily", "", "“easily” is not a score. Write it like this: 3-1."),
            ("", "", "Give the score, such as 3-1"),
            ("2-1 ret", "", "Say who won"),
        ],
    )
    def test_what_gives_no_one_winner_is_refused(self, cast, typed, named, message):
        assert message in text_of(again(enter(cast, typed, named)))
        assert not Match.objects.exists()

    def test_each_unusual_score_is_asked_about_once(self, cast):
        page = enter(cast, "4-1")
        assert "4-1 is an unusual score" in text_of(page)
        assert "If it is right, save again" in text_of(page)
        page = again(page, **{"form-0-score": "5-1"})
        assert "5-1 is an unusual score" in text_of(page)
        again(page)
        assert stored() == (WIN, "rated", "5-1")


class TestCorrecting:
    def test_a_new_margin_is_previewed_and_the_old_score_kept(self, cast):
        enter(cast, GAMES)
        page = change(cast, score="3-0")
        assert "rated, 3–0" in text_of(page) and "1518.3" in text_of(page)
        assert cast.ratings(cast.ann) == [1514.92]
        again(page, sure="")
        assert cast.ratings(cast.ann) == [1518.27]
        assert "rated 3–1 (11–7 · 9–11 · 11–5 · 11–3)" in record(cast)

    def test_the_score_turns_the_winner_round(self, cast):
        enter(cast, "3-1")
        assert "does not fit" in text_of(change(cast, result=LOSS, sure=""))
        page = change(cast, score="1-4")
        assert "unusual" in text_of(page)
        again(again(page, do="correct"), sure="")
        assert stored() == (LOSS, "rated", "1-4")

    def test_level_comes_and_goes_with_the_score(self, cast):
        enter(cast, "2-2 unfinished")
        assert "left level moves no rating" in record(cast)
        assert "Left level" not in record(cast)
        assert "Nothing is changed yet" in text_of(change(cast))
        change(cast, score="3-2", sure="")
        assert cast.ratings(cast.ann) == [1510.55]

    def test_a_score_does_not_hide_behind_a_forfeit(self, cast):
        enter(cast, "w/o", WIN)
        assert "A forfeit has no score" in text_of(change(cast, score="3-0", sure=""))

    @pytest.mark.parametrize("score", [{"score": "close"}, {"scoreline": parse("5-0")}])
    @pytest.mark.parametrize("method", ["games", "none"])
    def test_a_score_that_is_left_alone_stays(self, cast, score, method):
        Ladder.objects.update(score_method=method)
        before = cast.play(cast.ann, cast.bo, **score).as_result
        for verb, typed in (("correct", {"note": "Late"}), ("void", {}), ("restore", {})):
            assert change(cast, verb, sure="", **typed).status_code == 302
        assert Match.objects.confirmed().get().as_result == before._replace(note="Late")


class TestASecondSending:
    def test_another_score_is_a_dispute(self, cast):
        enter(cast, "3-1")
        answer(phone(cast.bo, cast.ann, "2-3"), "same")
        assert "Sent in as: Ann Archer beat Bo Baker, 3–2." in text_of(queue(cast.admin))
        assert stored() == (WIN, "rated", "3-1")

    def test_so_is_a_score_for_a_walkover(self, cast):
        enter(cast, "w/o", WIN)
        answer(phone(cast.bo, cast.ann, "0-3"), "same")
        assert (Match.objects.get().disputes, stored()) == (1, (WIN, "forfeit", ""))

    def test_it_fills_in_what_was_lacking_and_the_players_are_told(self, cast):
        enter(cast, "", WIN)
        answer(phone(cast.bo, cast.ann, "1-3"), "same")
        assert cast.ratings(cast.ann) == [1514.92]
        assert "with a fuller score" in text_of(client_of(cast.ann).get("/play/"))
        answer(phone(cast.ann, cast.bo, "", score=GAMES), "same")
        assert stored() == (WIN, "rated", GAMES)
        assert not Match.objects.waiting().exists()

    def test_a_form_that_was_taken_is_not_taken_again_with_more(self, cast):
        enter(cast, "", WIN)
        page = phone(cast.bo, cast.ann, "loss")
        answer(page, "same")
        assert "already sent" in text_of(answer(page, "same", score="1-3"))

    def test_ones_own_waiting_report_takes_the_new_score(self, cast):
        cast.report(cast.admin, cast.bo, scoreline=parse("3-1"))
        typed = row(0, cast.bo, cast.admin, score="3-2")
        answer(fill_in(client_of(cast.admin), f"{MATCHES}add/", **typed), "same")
        assert stored() == (LOSS, "rated", "2-3")

    def test_the_game_with_the_same_score_is_offered_first(self, cast):
        same, _other = (cast.play(cast.ann, cast.bo, scoreline=parse(x)) for x in ("3-1", "3-0"))
        answer(phone(cast.bo, cast.ann, "1-3"), "same")
        assert same.changes.filter(action="agreed").exists()


def test_an_unusual_score_is_a_warning_only_where_nobody_was_asked(cast):
    again(phone(cast.ann, cast.bo, "", score="4-1"))
    assert "· 4–1 ·" in text_of(queue(cast.admin))
    assert "Unusual" not in text_of(queue(cast.admin))
    cast.report(cast.ann, cast.cy, scoreline=parse("5-1"))
    assert "Unusual score: 5–1" in text_of(queue(cast.admin))


def test_the_email_gives_the_score_and_the_ending(cast):
    match = cast.report(cast.ann, cast.bo, LOSS, scoreline=parse("2-1 ret"))
    email = emails.write(Mail(kind=Mail.Kind.RESULT, about=match.pk), Club.current(), cast.bo)
    assert "Bo Baker beat Ann Archer, 1–2 · retired." in email.paragraphs[0]
