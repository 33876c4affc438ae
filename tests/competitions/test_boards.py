from datetime import timedelta

import pytest

from ratings.competitions.services import board_reports, boards, events, rounds
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.queries.fixtures import bye_of, open_fixtures
from ratings.matches.services import matches, reports
from ratings.models import Club, Ladder, Match
from tests.cast import MARCH_1, client_of, text_of
from tests.competitions.evening import Evening, said
from tests.matches.sending import answer, confirm_ticked, offered, phone


@pytest.fixture
def evening(cast):
    """Ann has white against Bo, and Cy has the bye."""
    evening = Evening(cast, [cast.ann, cast.bo, cast.cy])
    evening.pair()
    return evening


def shown(evening):
    return str(evening.games[0].outcome)


def test_a_board_follows_its_match(cast, evening):
    match = evening.report(cast.bo, "won")
    assert shown(evening) == "0–1"
    reports.edit(match.pk, cast.result(cast.bo, cast.ann, 0.5), cast.bo)
    assert shown(evening) == "½–½"
    reports.withdraw(match.pk, cast.bo)
    assert evening.games[0].is_open

    matches.reject({evening.report(cast.ann, "won").pk: None}, cast.admin)
    assert evening.games[0].is_open

    match = evening.report(cast.ann, "won")
    matches.confirm({match.pk: None}, cast.admin)
    assert (shown(evening), cast.ratings()) == ("1–0", [1516, 1484, 1500])
    matches.correct(match.pk, cast.result(cast.bo, cast.ann), cast.admin)
    assert (shown(evening), cast.ratings()) == ("0–1", [1484, 1516, 1500])
    assert evening.points[cast.bo.pk] == 1
    matches.void(match.pk, cast.admin)
    assert evening.games[0].is_open
    assert evening.points[cast.bo.pk] == 0


def test_a_boards_game_keeps_its_players(cast, evening):
    match = evening.report(cast.ann, "won")
    with pytest.raises(Refused, match="stay as they were paired"):
        reports.edit(match.pk, cast.result(cast.ann, cast.cy), cast.ann)


@pytest.mark.parametrize("confirmation", Ladder.Confirmation.values)
def test_an_ordinary_report_of_a_paired_game_counts_once(cast, evening, confirmation):
    ladders.update(cast.ladder, {"confirmation": confirmation}, HOST)
    match = cast.report(cast.bo, cast.ann)
    assert (evening.games[0].game, shown(evening)) == (match, "0–1")
    assert offered(phone(cast.ann, cast.bo, "loss")) == [match.pk]
    assert evening.report(cast.ann, "lost") == match
    evening.enter({evening.games[0]: "second"})
    assert Match.objects.count() == 1
    assert cast.ratings() == [1484, 1516, 1500]


@pytest.mark.parametrize("confirmation", Ladder.Confirmation.values)
def test_a_rematch_after_the_event_counts_too(cast, evening, confirmation):
    ladders.update(cast.ladder, {"confirmation": confirmation}, HOST)
    evening.enter({evening.games[0]: "first"})
    events.finish(evening.event, HOST)
    answer(phone(cast.ann, cast.bo), "another")
    confirm_ticked(cast.admin)
    assert cast.ratings(cast.ann) == [1530.53]


def test_a_report_edited_to_name_the_paired_opponent_takes_the_board(cast, evening):
    match = cast.report(cast.ann, cast.cy)
    reports.edit(match.pk, cast.result(cast.ann, cast.bo), cast.ann)
    assert evening.games[0].game == match


def test_a_report_cannot_be_edited_into_a_second_copy(cast, evening):
    evening.report(cast.bo, "lost")
    match = cast.report(cast.ann, cast.cy)
    with pytest.raises(Refused, match="already have a game"):
        reports.edit(match.pk, cast.result(cast.ann, cast.bo), cast.ann)


def test_a_friendly_or_an_older_game_leaves_the_board_open(cast, evening):
    cast.report(cast.ann, cast.bo, kind="friendly")
    cast.report(cast.ann, cast.bo, 1, MARCH_1)
    assert evening.games[0].is_open


def test_an_unplayed_casual_board_lapses(cast):
    evening = Evening(cast, [cast.ann, cast.bo], system="casual")
    evening.pair(day=cast.today - timedelta(days=7))
    assert open_fixtures(Club.current(), Ladder.objects.get(), cast.ann.pk) == []
    assert cast.report(cast.ann, cast.bo).event_id is None


def test_two_reports_that_differ_are_a_dispute_and_score_nothing(cast, evening):
    evening.report(cast.ann, "won")
    evening.report(cast.bo, "won")
    assert evening.games[0].is_disputed
    assert evening.points[cast.ann.pk] == 0
    evening.enter({evening.games[0]: "second"})
    assert cast.ratings() == [1484, 1516, 1500]


def test_a_member_cannot_report_anothers_board(cast, evening):
    [board] = evening.games
    answer = client_of(cast.cy).post(
        f"{evening.url}boards/{board.pk}/", said(board, cast.ann, "won")
    )
    assert "only your own games" in text_of(answer)
    assert not Match.objects.exists()


def test_a_report_from_before_a_swap_is_refused(cast, evening):
    [board] = evening.games
    rounds.swap(evening.event, board.round_id, cast.ann.pk, cast.bo.pk, HOST)
    with pytest.raises(Refused, match="pairing has changed"):
        board_reports.report(cast.ladder, board.pk, **said(board, cast.ann, "won"), by=cast.ann)


def test_the_organisers_stale_page_overwrites_no_report(cast, evening):
    [board] = evening.games
    evening.report(cast.bo, "won")
    seen = boards.state(board)
    assert boards.enter(evening.event, {board.pk: (seen, "none")}, cast.admin) == []
    assert boards.enter(evening.event, {board.pk: (seen, "first")}, cast.admin) == [board]
    assert shown(evening) == "0–1"


def test_the_organiser_can_change_any_result_to_any_other(cast, evening):
    for code, text, rating in [
        ("first", "1–0", 1516),
        ("second-forfeit", "−/+", 1500),
        ("second", "0–1", 1484),
        ("neither", "−/−", 1500),
        ("first", "1–0", 1516),
        ("none", "", 1500),
    ]:
        evening.enter({evening.games[0]: code})
        assert (shown(evening), cast.ratings(cast.ann)) == (text, [rating])


def test_my_board_is_there_until_the_game_is_reported(cast, evening):
    def numbers():
        now = Club.current(), Ladder.objects.get()
        found = [
            next(iter(open_fixtures(*now, each.pk)), bye_of(*now, each.pk))
            for each in (cast.bo, cast.cy, cast.admin)
        ]
        return [board and board.number for board in found]

    assert numbers() == [1, 2, None]
    evening.report(cast.ann, "won")
    assert numbers() == [None, None, None]
