import pytest

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.models import Match
from ratings.scores.parsing import parse
from tests.cast import URL, client_of, said, text_of
from tests.matches.sending import again, answer, fill_in, phone, screen


def points(*games):
    """The boxes for these games."""
    return {
        f"{side}{number}": figure
        for number, game in enumerate(games, 1)
        for side, figure in zip(("own", "other"), game.split("-"), strict=True)
    }


def send(cast, **typed):
    return phone(cast.ann, cast.bo, **{"result": ""} | typed)


SENT = [
    ("squash", {"result": "3-1"}, WIN, "3-1", "rated"),
    ("squash", {"result": "2-3", "friendly": "on"}, LOSS, "2-3", "friendly"),
    ("squash", {"result": "loss"}, LOSS, "", "rated"),
    ("squash", points("7-11", "9-11", "10-12"), LOSS, "7-11 9-11 10-12", "rated"),
    ("squash", {"result": "3-0", "score": "11-7, 11-9, 11-5"}, WIN, "11-7 11-9 11-5", "rated"),
    ("squash", {"own": "1", "other": "2", "ending": "unfinished"}, LOSS, "1-2 unf", "rated"),
    ("squash", {"own": "2", "other": "2", "ending": "unfinished"}, DRAW, "2-2 unf", "level"),
    ("squash", {"own": "2", "other": "0", "ending": "retired-loss"}, LOSS, "2-0 ret", "rated"),
    ("squash", points("11-5") | {"ending": "retired-win"}, WIN, "1-0 (11-5) ret", "rated"),
    ("squash", {"ending": "retired-win"}, WIN, "ret", "rated"),
    ("squash", {"ending": "walkover-loss"}, LOSS, "", "forfeit"),
    ("tennis", points("6-4", "2-6", "10-8"), WIN, "6-4 2-6 [10-8]", "rated"),
    ("tennis", {"score": "7-6(5) 6-2"}, WIN, "7-6(5) 6-2", "rated"),
    ("pickleball", {"own": "12", "other": "14"}, LOSS, "12-14", "rated"),
    ("other", {"own": "0", "other": "0"}, DRAW, "0-0", "rated"),
]


@pytest.mark.parametrize(("sport", "typed", "result", "score", "kind"), SENT)
def test_a_score_is_stored_and_survives_an_untouched_edit(cast, sport, typed, result, score, kind):
    cast.use_sport(sport)
    assert send(cast, **typed).status_code == 302
    match = Match.objects.get()
    assert (match.result, match.scoreline, match.kind) == (result, parse(score), kind)
    assert fill_in(client_of(cast.ann), f"{URL}results/{match.pk}/edit/").status_code == 302
    assert Match.objects.get().as_result == match.as_result


def test_nonsense_gets_a_message_that_shows_a_good_score(cast):
    cast.use_sport("squash")
    for typed, message in [
        ({}, "Give the score, such as 3-1."),
        ({"score": "thrashed"}, "“thrashed” is not a score. Write it like this: 3-1."),
        ({"own": "3"}, "“3-” is not a score. Write it like this: 3-1."),
        (points("11-x"), "“11-x” is not a score. Write it like this: 11-5."),
        ({"result": "3-1"} | points("11-1", "11-2", "11-3"), "does not add up to 3-1"),
        ({"result": "3-1", "own": "3", "other": "2"}, "two scores here, 3-1 and 3-2"),
        ({"result": "loss", "score": "3-1"}, "does not fit the result"),
        ({"score": "1-0 ret."}, "Say who won."),
    ]:
        assert message in text_of(send(cast, **typed))
    assert not Match.objects.exists()


def test_an_unusual_score_is_asked_about_once_even_when_the_game_is_too(cast):
    cast.use_sport("pickleball")
    phone(cast.bo, cast.ann, "3-11")
    page = send(cast, own="15", other="9")
    assert "15-9 is an unusual score" in text_of(page)
    page = again(page, own="16")
    assert "16-9 is an unusual score" in text_of(page)
    page = again(page)
    assert "Ann Archer beat Bo Baker , today · 16–9" in text_of(page)
    assert "16–9" in said(answer(page, "another"))


def test_pages_show_the_score_from_the_winners_side_but_not_to_visitors(cast, client):
    cast.use_sport("squash")
    cast.make_public()
    match = cast.play(cast.ann, cast.bo, LOSS, scoreline=parse("7-11 9-11 10-12"))
    for address in (f"{URL}results/", f"{URL}results/{match.pk}/"):
        page = text_of(client_of(cast.cy).get(address))
        assert "3–0" in page
        assert "11–7 · 11–9 · 12–10" in page
        assert "11–7" not in text_of(client.get(address))


def test_the_screen_takes_a_score(cast):
    cast.use_sport("squash")
    screen(cast.ann, cast.bo, "1-3")
    assert (Match.objects.get().result, str(Match.objects.get().scoreline)) == (LOSS, "1-3")


def test_without_a_sport_any_text_is_kept_and_is_data_where_it_fits(cast):
    for result, text, data in [("loss", "3-1", "1-3"), ("win", "1-3", ""), ("win", "mate", "")]:
        send(cast, result=result, score=text)
        match = Match.objects.latest("pk")
        assert (match.score, str(match.scoreline)) == (text, data)
