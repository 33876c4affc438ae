"""A report finds its fixture, and asks where two could fit."""

from datetime import timedelta

import pytest

from ratings.models import Board, Match, Round, systems
from tests.cast import URL, client_of, said, text_of
from tests.competitions.boxes.league import League
from tests.competitions.evening import Evening
from tests.matches.sending import again, answer, fill_in, offered, phone, screen, slip


def paired(cast, days_ago=10):
    evening = Evening(cast, [cast.ann, cast.bo])
    [board] = evening.pair(day=cast.today - timedelta(days_ago))
    return evening, board


def filled():
    return [board for board in Board.objects.order_by("pk") if board.game]


def test_the_form_says_which_it_is_before_it_is_sent(cast):
    paired(cast)
    for opponent, is_said in [(cast.bo, True), (cast.cy, False)]:
        page = text_of(client_of(cast.ann).get(f"{URL}report/?opponent={opponent.pk}"))
        assert ("This is your Round 1 match Change Spring Cup" in page) == is_said


def test_a_fixture_that_was_filled_meanwhile_is_not_swapped_for_another(cast):
    (_, first), (_, second) = paired(cast), paired(cast)
    phone(cast.ann, cast.bo, fixture=first.pk)
    page = phone(cast.ann, cast.bo, fixture=first.pk)
    assert "Check which match this was" in text_of(page) and filled() == [first]
    again(page)
    assert filled() == [first, second]


def test_a_box_match_is_named_on_play_on_the_form_and_afterwards(cast):
    players = League(cast, "ABC/DEF").players
    client, form = client_of(players["D"]), f"{URL}report/?opponent={players['E'].pk}"
    assert "January boxes · Box 2 · by " in text_of(client.get("/play/"))
    assert "This is your Box 2 match" in text_of(client.get(form))
    assert "It is the Box 2 match in January boxes." in said(fill_in(client, form, result="3-1"))


def test_a_level_match_is_not_called_a_draw(cast):
    cast.use_sport("squash")
    page = said(phone(cast.ann, cast.bo, "", own=1, other=1, ending="unfinished"))
    assert "Your level match with Bo Baker is sent." in page
    assert "Your level match with Ann Archer" in text_of(client_of(cast.bo).get(f"{URL}results/"))


class TestTwoThatFit:
    @pytest.fixture
    def boards(self, cast):
        return [paired(cast)[1], paired(cast)[1]]

    @pytest.fixture(params=["phone", "screen", "slip"])
    def asked(self, request, cast, boards):
        if request.param == "slip":
            return slip(cast.admin, cast.ann, cast.bo), "form-0-fixture"
        return {"phone": phone, "screen": screen}[request.param](cast.ann, cast.bo), "fixture"

    def test_nothing_is_stored_until_the_sender_chooses(self, boards, asked):
        page, name = asked
        assert "Which match was it?" in text_of(page) and not Match.objects.exists()
        again(page, **{name: boards[0].pk})
        assert filled() == [boards[0]]

    def test_it_may_be_neither(self, asked):
        page, name = asked
        again(page, **{name: "none"})
        assert (filled(), Match.objects.get().event) == ([], None)

    def test_an_edit_moves_it_to_the_other(self, cast, boards):
        phone(cast.ann, cast.bo, fixture=boards[0].pk)
        address = f"{URL}results/{Match.objects.get().pk}/edit/"
        fill_in(client_of(cast.ann), address, note="Close")
        assert filled() == [boards[0]]
        fill_in(client_of(cast.ann), address, fixture=boards[1].pk)
        assert filled() == [boards[1]]
        assert Match.objects.get().event == boards[1].round.event

    def test_the_opponents_report_of_that_game_fills_no_second_one(self, cast, boards):
        phone(cast.ann, cast.bo, fixture=boards[0].pk, played_on=cast.today - timedelta(9))
        answer(phone(cast.bo, cast.ann, "loss", fixture=boards[1].pk), "same")
        assert (filled(), Match.objects.count()) == ([boards[0]], 1)


class TestAClosedPeriod:
    @pytest.fixture
    def board(self, cast, monkeypatch):
        monkeypatch.setattr(systems.get("swiss"), "takes_late_results", True)
        evening, board = paired(cast, 30)
        Round.objects.update(deadline=cast.today - timedelta(5))
        type(evening.event).objects.update(is_finished=True)
        return board

    def test_only_a_game_from_within_it_fills_its_fixture(self, cast, board):
        phone(cast.ann, cast.bo, played_on=cast.today - timedelta(4))
        assert filled() == []
        phone(cast.ann, cast.bo, played_on=cast.today - timedelta(5))
        assert filled() == [board]

    def test_a_second_report_from_within_it_may_be_the_same_game(self, cast, board):
        phone(cast.ann, cast.bo, played_on=cast.today - timedelta(25))
        late = phone(cast.bo, cast.ann, "loss", played_on=cast.today - timedelta(6))
        assert offered(late) == [Match.objects.get().pk]
        assert not offered(phone(cast.bo, cast.ann, "loss"))
