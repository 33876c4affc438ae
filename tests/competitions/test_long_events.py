from datetime import UTC, date, datetime

import pytest
import time_machine

from ratings.ledger.actors import HOST
from ratings.members.services import erasure, members
from ratings.merging import services as merging
from ratings.models import Link, Match, Member
from tests.cast import text_of
from tests.competitions.evening import Evening, field, players_of
from tests.competitions.organiser import desk, page_of
from tests.competitions.test_pages import screen


def on(day):
    return time_machine.travel(datetime(2026, 1, day, 12, tzinfo=UTC))


def paired_ahead(cast, count=5, system="round_robin"):
    evening = Evening(cast, field(count), system=system)
    while not evening.state.is_all_paired:
        evening.pair()
    return evening


def games(evening, number):
    return [board for board in evening.state.boards[number - 1] if board.second_id]


def play(evening, *numbers):
    for number in numbers:
        evening.enter(dict.fromkeys(games(evening, number), "first"))


def bye_in(evening, number):
    return players_of(evening.state.boards[number - 1][-1])[0]


def own(evening, member):
    return [b for each in evening.state.boards for b in each if member.pk in b.players]


def attend(evening, member, status):
    page, name = desk(evening, "players/"), f"member-{member.pk}"
    page.press("do", "done", **{name: f"{page.field(name).partition(':')[0]}:{status}"})


def test_the_organiser_sees_and_can_change_the_day_on_which_games_were_played(cast):
    with on(5):
        evening = paired_ahead(cast)
    one, two = games(evening, 2)
    with on(12):
        page = desk(evening, "run/?round=2")
        assert page.field("played_on") == "2026-01-12"
        page = page.press("do", "save", {one: "first"})
        page = page.press("do", "save", {two: "draw"}, played_on="2026-01-11")
        assert "Dated 12 Jan 2026" in page.text and page.field("played_on") == "2026-01-11"
    assert [board.game.played_on.day for board in games(evening, 2)] == [12, 11]


@pytest.mark.parametrize(("day", "why"), [("2999-01-01", "in the future"), ("x", "Give the day")])
def test_a_wrong_day_keeps_the_picks_and_saves_nothing(cast, day, why):
    evening = paired_ahead(cast)
    board = games(evening, 1)[0]
    page = desk(evening).press("do", "save", {board: "second"}, played_on=day)
    assert why in page.text and page.field(f"board-{board.pk}").endswith(":second")
    assert not Match.objects.exists()


def test_a_player_sees_and_can_change_the_day_of_their_game(cast):
    with on(5):
        evening = paired_ahead(cast, 4)
    with on(12):
        page = page_of(players_of(games(evening, 1)[0])[0], "/play/")
        assert page.field("played_on") == "2026-01-12"
        page.press("outcome", "first", played_on="2026-01-11")
    assert games(evening, 1)[0].game.played_on == date(2026, 1, 11)


def test_everyone_is_shown_the_first_round_that_is_unplayed(cast):
    evening = paired_ahead(cast)
    play(evening, 1)
    assert desk(evening).field("shown") == "2"
    assert "round 2 of 5" in page_of(cast.ann, evening.url).text
    shown = text_of(screen(cast, Link.Kind.SCREEN).get("/screen/"))
    assert all("{} v {}".format(*players_of(board)) in shown for board in games(evening, 2))
    assert shown.count(" v ") == 2
    for path, board in zip(("/play/", evening.url), games(evening, 2), strict=True):
        page_of(players_of(board)[0], path).press("outcome", "first")
    assert all(board.game for board in games(evening, 2))


def test_only_the_player_whose_bye_it_is_now_is_told_to_sit_out(cast):
    evening = paired_ahead(cast)
    for path in ("/play/", evening.url):
        assert "You sit this round out" not in page_of(bye_in(evening, 5), path).text
    assert "You sit this round out" in page_of(bye_in(evening, 1), evening.url).text
    play(evening, 1, 2, 3, 4)
    assert "You sit this round out" in page_of(bye_in(evening, 5), "/play/").text


def test_a_postponed_game_holds_nobody_else_back(cast):
    evening = paired_ahead(cast, 6)
    postponed, *others = games(evening, 1)
    evening.enter(dict.fromkeys(others, "first"))
    shown = text_of(screen(cast, Link.Kind.SCREEN).get("/screen/"))
    assert shown.count(" v ") == 4 and "Round 2" in shown
    assert "Round 2" in page_of(players_of(others[0])[0], "/play/").text

    late = players_of(postponed)[0]
    assert page_of(late, "/play/").field("pair") == "{}-{}".format(*postponed.players)
    offered = [action for _, action, *_ in page_of(late, evening.url + "?round=2").forms]
    assert f"{evening.url}boards/{own(evening, late)[1].pk}/" in offered


def test_withdrawing_forfeits_the_games_paired_ahead_and_returning_gives_them_back(cast):
    evening = paired_ahead(cast, 4)
    play(evening, 1)
    one, other = players_of(games(evening, 2)[0])
    before = evening.points
    attend(evening, one, "withdrawn")
    assert [board.outcome.kind for board in own(evening, one)] == ["game", "forfeit", "forfeit"]
    assert evening.points[other.pk] == before[other.pk] + 1
    attend(evening, other, "withdrawn")
    assert str(games(evening, 2)[0].outcome) == "−/−"
    for member in (one, other):
        attend(evening, member, "here")
    assert evening.points == before and len(evening.state.unfinished) == 4


def test_leaving_the_club_forfeits_the_games_paired_ahead_until_coming_back(cast):
    evening = paired_ahead(cast, 4)
    play(evening, 1)
    one, other = players_of(games(evening, 2)[0])
    before = evening.points
    assert "Round 2" in page_of(other, "/play/").text
    members.leave(one, HOST)
    assert [board.outcome.kind for board in own(evening, one)] == ["game", "forfeit", "forfeit"]
    assert evening.points[other.pk] == before[other.pk] + 1
    assert "Round 3" in page_of(other, "/play/").text
    members.come_back(one, HOST)
    assert evening.points == before and len(evening.state.unfinished) == 4


def test_someone_who_withdrew_stays_withdrawn_on_coming_back_to_the_club(cast):
    evening = paired_ahead(cast, 4)
    one, _ = players_of(games(evening, 1)[0])
    attend(evening, one, "withdrawn")
    members.leave(one, HOST)
    members.come_back(one, HOST)
    assert {board.outcome.kind for board in own(evening, one)} == {"forfeit"}


@pytest.mark.parametrize(("system", "each"), [("round_robin", 1), ("double", 2)])
def test_a_late_entrant_takes_the_place_of_the_byes_paired_ahead(cast, system, each):
    evening = paired_ahead(cast, 3, system)
    play(evening, 1)
    desk(evening, "players/").press("do", "done", enter=cast.ann.pk)
    seats = [board.players for board in own(evening, cast.ann)]
    assert len(set(seats)) == 3 * each and {len(pair) for pair in seats} == {2}
    assert len(set(map(frozenset, seats))) == 3 and all(b.is_open for b in own(evening, cast.ann))


def test_unconfirmed_results_of_other_rounds_are_named_before_and_after_finishing(cast):
    evening = Evening(cast, [cast.ann, cast.bo], system="double")
    evening.pair()
    evening.report(cast.ann, "won")
    [last] = evening.pair()
    warning, page = "Results of round 1 are reported but not confirmed", desk(evening)
    assert warning in page.text
    page = page.press("do", "finish", {last: "draw"})
    assert evening.state.event.is_finished and warning in page.text
    assert warning not in page.press("go", "1").press("do", "save").text
    assert not Match.objects.pending().exists()


@pytest.mark.parametrize("where", ["2", "players", "standings", "settings"])
def test_leaving_a_round_saves_what_was_picked_and_confirms_nothing_else(cast, where):
    evening = paired_ahead(cast, 4)
    picked, reported = games(evening, 1)
    page_of(players_of(reported)[0], "/play/").press("outcome", "first")
    page = desk(evening).press("go", where, {picked: "draw"})
    assert "Saved the 1 result" in page.text
    assert [board.game.status for board in games(evening, 1)] == ["confirmed", "pending"]


def test_a_name_that_was_typed_and_not_added_is_asked_about(cast):
    evening = Evening(cast, [cast.ann])
    page = desk(evening, "players/").press("do", "done", q="Dee Dunn", enter=cast.bo.pk)
    assert "“Dee Dunn” is not entered yet" in page.text and len(evening.state.entrants) == 2
    page = page.press("newcomer", "Dee Dunn", q="Dee Dunne")
    assert not Member.objects.filter(name__startswith="Dee").exists()
    page = page.press("newcomer", "Dee Dunne").press("do", "done", q="bo baker")
    assert page.path.endswith("/run/") and "Players: 3 here" in page.text


@pytest.mark.parametrize(("answer", "count"), [("same", 1), ("another", 2)])
def test_the_organiser_is_asked_about_a_game_that_is_already_in(cast, answer, count):
    slip = cast.play(cast.ann, cast.bo)
    evening = Evening(cast, [cast.ann, cast.bo])
    [board] = evening.pair()
    page = desk(evening).press("do", "save", {board: "first"})
    assert "Is it already in?" in page.text and evening.games[0].is_open
    page.press("do", "save", **{f"answer-{board.pk}": f"{answer} {slip.pk}"})
    assert (str(evening.games[0].outcome), Match.objects.rated().count()) == ("1–0", count)


def test_erasing_a_player_forfeits_their_games_paired_ahead(cast):
    evening = paired_ahead(cast, 4)
    one, _ = players_of(games(evening, 1)[0])
    erasure.erase(one, HOST)
    assert {board.outcome.kind for board in own(evening, one)} == {"forfeit"}
    assert one.name not in page_of(cast.ann, evening.url).text


def test_a_player_who_left_and_joined_anew_gets_their_games_back_by_a_merge(cast):
    evening = paired_ahead(cast, 4)
    one, _ = players_of(games(evening, 1)[0])
    members.leave(one, HOST)
    merging.merge(one, members.add("Player Anew", HOST), HOST)
    assert [board.is_open for board in own(evening, one)] == [True] * 3
