"""The forms by which results come in do what their sender meant, and say what they did."""

from datetime import date, timedelta

import pytest

from ratings.models import Board, Ladder, Link, Match
from ratings.scores.score import Score
from tests.admin_forms import MATCHES, act
from tests.cast import URL, client_of, said, text_of
from tests.competitions.evening import Evening
from tests.matches.sending import (
    again,
    at_the_screen,
    confirmed_by,
    fill_in,
    form_of,
    phone,
    queue,
    row,
    screen,
    slip,
    tap,
)

ENTER = f"{MATCHES}add/"


def edit(by, **typed):
    return fill_in(client_of(by), f"{URL}results/{Match.objects.get().pk}/edit/", **typed)


class TestReport:
    def test_going_back_after_a_withdrawal_sends_it_anew(self, cast):
        ann = client_of(cast.ann)
        form = form_of(ann.get(f"{URL}report/")) | {"opponent": cast.bo.pk, "result": "win"}
        ann.post(ann.post(f"{URL}report/", form).url, {"do": "withdraw"})
        assert "is sent" in said(ann.post(f"{URL}report/", form))
        client_of(cast.ann).post(f"{URL}report/", form)
        assert Match.objects.pending().count() == 1

    def test_a_disputed_one_keeps_its_players(self, cast):
        address = phone(cast.ann, cast.bo).url
        client_of(cast.bo).post(address, {"do": "dispute", "reason": "I won"})
        assert "its players stay as they are" in text_of(edit(cast.ann, opponent=cast.cy.pk))
        assert client_of(cast.bo).get(address).status_code == 200
        assert edit(cast.ann, result="loss").status_code == 302

    def test_a_date_long_ago_is_pointed_out_and_does_not_count_at_once(self, cast):
        confirmed_by("trust")
        assert "Old date: 1 Mar 1926" in said(phone(cast.ann, cast.bo, played_on=date(1926, 3, 1)))
        assert "Old date: 1 Mar 1926" in text_of(queue(cast.admin))


class TestBoards:
    @pytest.fixture
    def evening(self, cast):
        evening = Evening(cast, [cast.ann, cast.bo], system="double")
        for _ in range(2):
            evening.pair(day=cast.today - timedelta(7))
        return evening

    def filled(self):
        return [bool(board.game) for board in Board.objects.order_by("round")]

    def test_a_report_fills_the_first_unplayed_one_and_says_so(self, cast, evening):
        assert "It fills board 1 in round 1 of Spring Cup" in said(phone(cast.ann, cast.bo))
        assert self.filled() == [True, False]
        assert "in round 2" in said(phone(cast.ann, cast.bo))

    def test_so_does_a_slip(self, cast, evening):
        assert "their match of round 1 in Spring Cup" in said(slip(cast.admin, cast.ann, cast.bo))
        assert self.filled() == [True, False]

    def test_a_sender_can_say_that_it_is_not_the_events_game(self, cast, evening):
        assert b'name="outside_event"' in client_of(cast.ann).get(f"{URL}report/").content
        assert b'name="outside_event"' not in client_of(cast.cy).get(f"{URL}report/").content
        phone(cast.ann, cast.bo, outside_event="on")
        edit(cast.ann, score="2-0")
        assert (self.filled(), Match.objects.get().event) == ([False, False], None)

    def test_also_afterwards(self, cast, evening):
        phone(cast.ann, cast.bo)
        edit(cast.ann, outside_event="on")
        assert (self.filled(), Match.objects.get().event) == ([False, False], None)

    def test_a_game_is_dated_as_its_sender_says(self, cast, evening):
        first, second = Board.objects.order_by("round")
        tap(evening, first, cast.ann, played_on=cast.today - timedelta(3))
        assert tap(evening, second, cast.ann, played_on="soon").status_code == 400
        tap(evening, second, cast.ann)
        days = Match.objects.oldest_first().values_list("played_on", flat=True)
        assert list(days) == [cast.today - timedelta(3), cast.today]

    def test_a_loss_cannot_be_edited_into_a_friendly(self, cast, evening):
        tap(evening, evening.games[0], cast.ann, "lost")
        page = edit(cast.ann, friendly="on", outside_event="on")
        assert "cannot be made a friendly" in text_of(page)
        assert Match.objects.get().kind == "rated"


class TestEnter:
    def test_the_day_is_kept_for_the_next_slips(self, cast):
        day = cast.today - timedelta(30)
        saved = slip(cast.admin, cast.ann, cast.bo, played_on=day)
        fill_in(saved.client, saved.url, **row(0, cast.bo, cast.cy))
        assert [match.played_on for match in Match.objects.all()] == [day, day]

    def test_more_rows_come_below_what_is_typed(self, cast):
        page = fill_in(client_of(cast.admin), ENTER, **row(7, cast.ann, cast.bo), redraw="more")
        assert not Match.objects.exists()
        again(page, **row(15, cast.bo, cast.cy))
        assert cast.ratings() == [1516.00, 1500.74, 1483.26]

    def test_switching_ladder_keeps_what_is_typed(self, cast):
        blitz = Ladder.objects.get()
        blitz.pk, blitz.name, blitz.slug = None, "Blitz", "blitz"
        blitz.save()
        admin, day = client_of(cast.admin), cast.today - timedelta(30)
        page = admin.get(ENTER)
        assert b'name="redraw" formaction="?ladder=blitz"' in page.content
        typed = row(0, cast.ann, cast.bo, "draw", score="1-1") | {"played_on": day, "redraw": ""}
        again(admin.post(f"{ENTER}?ladder=blitz", form_of(page) | typed))
        assert blitz.matches.get().as_result == cast.result(
            cast.ann, cast.bo, 0.5, day, score="1-1", scoreline=Score(1, 1)
        )

    def test_going_back_to_add_a_slip_adds_only_that_one(self, cast):
        page = client_of(cast.admin).get(ENTER)
        again(page, **row(0, cast.ann, cast.bo))
        again(page, **row(0, cast.ann, cast.bo), **row(1, cast.bo, cast.cy))
        assert cast.ratings() == [1516.00, 1500.74, 1483.26]

    @pytest.mark.parametrize(
        ("typed", "warning"),
        [
            ({"score": "0-3"}, "Odd score: 0-3"),
            ({"played_on": "1926-03-01"}, "Old date: 1 Mar 1926"),
        ],
    )
    def test_what_looks_mistyped_is_saved_only_after_a_warning(self, cast, typed, warning):
        page = slip(cast.admin, cast.ann, cast.bo, **typed)
        assert warning in text_of(page)
        assert not Match.objects.exists()
        again(page)
        assert cast.ratings(cast.ann) == [1516]


class TestScreen:
    def test_its_notice_goes_by_itself(self, cast):
        sent = screen(cast.ann, cast.bo)
        assert 5 <= int(sent.client.get(sent.url)["Refresh"]) <= 30
        later = sent.client.get(sent.url)
        assert "Refresh" not in later and "An admin will confirm" not in text_of(later)

    def test_its_form_can_be_left(self, cast):
        assert (
            b'href="/screen/main/">Cancel<' in at_the_screen().get("/screen/main/report/").content
        )

    def test_once_revoked_it_reloads_at_its_next_poll(self, cast):
        client = at_the_screen()
        act(cast.admin, "/admin/ratings/link/", "revoke", Link.objects.get())
        poll = client.get("/screen/", headers={"HX-Request": "true", "X-Seen": "earlier"})
        assert (poll.status_code, poll["HX-Refresh"]) == (403, "true")
