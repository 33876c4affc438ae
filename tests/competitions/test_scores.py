import re

import pytest
from django.test import Client

from ratings.models import Link, Match, systems
from tests.cast import client_of, text_of
from tests.competitions.evening import Evening, field, players_of
from tests.competitions.organiser import Page, desk, page_of
from tests.competitions.test_pages import screen

CHESS = re.compile(
    r"board|white|black|colour|TRF|FIDE|Buchholz|Sonneborn|performance|crosstable|½|(?<!–)1–0(?!–)|−/",
    re.I,
)


@pytest.fixture
def squash(cast):
    cast.use_sport("squash")
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.pair()
    return evening


def stored(evening):
    return str(evening.games[0].scoreline)


def test_a_players_tap_is_from_their_own_side_and_visitors_see_no_score(squash):
    first, second = players_of(squash.games[0])
    page_of(second, squash.url).press("result", "3-1")
    assert f"{first} 1–3 * {second}" in page_of(first, squash.url).text
    assert "1–3" in page_of(first, squash.url + "crosstable/").text
    squash.cast.make_public()
    assert f"{first} lost to* {second}" in text_of(Client().get(squash.url))
    for path in ("", "crosstable/"):
        assert not re.search("[13]–[13]|\\+2", text_of(Client().get(squash.url + path)))


def test_the_screen_asks_for_the_score_and_says_what_is_wrong_with_one(squash):
    board, kiosk = squash.games[0], screen(squash.cast, Link.Kind.KIOSK)
    assert "Points in each game" in Page(kiosk.get("/screen/")).press("more", "1").text
    url, sent = f"/screen/main/boards/{board.pk}/", {"pair": board.seating}
    assert "Write it like this: 3-1" in text_of(kiosk.post(url, sent | {"score": "lots"}))
    kiosk.post(url, sent | {"score": "11-7 11-9 11-2"})
    assert stored(squash) == "11-7 11-9 11-2"


def test_a_question_about_the_same_game_keeps_the_score(cast):
    cast.use_sport("squash")
    cast.play(cast.ann, cast.bo)
    evening = Evening(cast, [cast.ann, cast.bo])
    [board] = evening.pair()
    question = page_of(players_of(board)[0], evening.url).press("result", "3-2")
    assert question.field("result") == "3-2"


def test_the_organiser_keeps_a_reported_score_or_changes_it(squash):
    [board] = squash.games
    second = players_of(board)[1]
    sent = {"opponent": board.first_id, "score": "11-7 11-9 11-2"}
    client_of(second).post("/ladders/main/report/", sent | {"result": "win"})
    desk(squash).press("do", "save")
    assert Match.objects.get().is_confirmed and stored(squash) == "7-11 9-11 2-11"
    for choice, score in [("first 3-2", "3-2"), ("second", ""), ("second 1-3", "1-3")]:
        desk(squash).press("do", "save", {board: choice})
        assert stored(squash) == score
    desk(squash).press("do", "save", {board: "first-forfeit"})
    assert (Match.objects.get().kind, stored(squash)) == ("forfeit", "")


def test_the_organiser_types_any_other_score(squash):
    [board] = squash.games

    def typing(text, picks=None):
        return desk(squash).press("do", "save", picks, **{f"score-{board.pk}": text})

    assert "Match 1 of round 1: “lots” is not a score" in typing("lots").text
    question = typing("4-1")
    assert "unusual score" in question.text and not Match.objects.exists()
    question.press("do", "save")
    assert stored(squash) == "4-1"
    typing("1-1 unfinished")
    assert Match.objects.get().kind == "level" and set(squash.points.values()) == {0.5}
    assert "½" not in page_of(squash.cast.ann, squash.url).text
    typing("2-0 retired", {board: "second"})
    assert (stored(squash), squash.points[board.second_id]) == ("2-0 ret.", 1)


def test_the_organiser_types_two_numbers_where_the_scores_are_many(cast):
    cast.use_sport("table-football")
    evening = Evening(cast, [cast.ann, cast.bo])
    [board] = evening.pair()
    desk(evening).press("do", "save", **{f"own-{board.pk}": "6", f"other-{board.pk}": "10"})
    assert stored(evening) == "6-10"


def test_a_squash_club_reads_no_chess_word(cast):
    cast.use_sport("squash")
    evening = Evening(cast, [cast.admin, *field(5)])
    evening.enter(dict(zip(evening.pair(), ["first 3-1", "second", "first-forfeit"], strict=True)))
    evening.mark("bye", players_of(evening.games[-1])[-1])
    evening.pair()
    client = screen(cast, Link.Kind.KIOSK)
    client.force_login(cast.admin)
    paths = ["/", "/play/", "/screen/", "/ladders/main/events/", "/admin/ratings/event/"]
    paths += [evening.url + each for each in ("", "?round=1", "crosstable/")]
    paths += [evening.admin_url + each for each in ("run/", "run/?round=1", "players/", "change/")]
    for path in [*paths, "/admin/ratings/event/add/"]:
        response = client.get(path, follow=True)
        assert response.status_code == 200 and not CHESS.findall(text_of(response)), path
    assert b"Spring Cup" in client.get(evening.url + "event.trf").content


def test_a_system_names_its_own_templates(squash, monkeypatch):
    monkeypatch.setattr(systems.get("swiss"), "page_template", "competitions/event_base.html")
    monkeypatch.setattr(systems.get("swiss"), "organiser_template", "competitions/admin/base.html")
    monkeypatch.setattr(systems.get("swiss"), "screen_template", "web/parts/no_enter.html")
    watching = screen(squash.cast, Link.Kind.SCREEN).get("/screen/")
    for text in (page_of(squash.cast.ann, squash.url).text, desk(squash).text, text_of(watching)):
        assert "Spring Cup" in text and "Bo Baker" not in text
