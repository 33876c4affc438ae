from datetime import timedelta

import pytest

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import members
from ratings.models import Ladder, Match, Member
from tests.admin_forms import MATCHES, act, amend, decide, slips
from tests.cast import MARCH_1, MARCH_2, MARCH_3, URL, client_of, said, text_of

BASE = [1516.00, 1500.74, 1483.26]
UNMOVED = [1500, 1500, 1500]


def queue(cast):
    return text_of(client_of(cast.admin).get("/admin/"))


class TestConfirming:
    def test_a_report_counts_only_once_confirmed_and_as_the_list_said(self, cast):
        report = cast.report(cast.ann, cast.bo)
        assert cast.ratings() == UNMOVED
        assert "Ann Archer 1500.0 → 1516.0 +16.0 Bo Baker 1500.0 → 1484.0 −16.0" in queue(cast)

        assert "Confirmed: Ann Archer beat Bo Baker" in said(decide(cast.admin, "confirm", report))
        assert cast.ratings() == [1516, 1484, 1500]
        assert "No result waits" in queue(cast)

    def test_games_are_rated_in_the_order_played_not_confirmed(self, cast):
        second = cast.report(cast.bo, cast.cy, WIN, MARCH_2)
        first = cast.report(cast.ann, cast.bo, WIN, MARCH_1)
        decide(cast.admin, "confirm", second)
        decide(cast.admin, "confirm", first)
        assert cast.ratings() == BASE

    def test_two_games_in_one_minute_keep_their_order_through_every_replay(self, cast):
        won, lost = (cast.report(cast.ann, cast.bo, result) for result in (WIN, LOSS))
        decide(cast.admin, "confirm", lost)
        decide(cast.admin, "confirm", won)
        assert cast.ratings(cast.ann) == [1498.53]
        cast.use_rules("fixed-32")
        assert cast.ratings(cast.ann) == [1498.53]

    def test_the_list_action_confirms_many_in_one_step(self, cast):
        first = cast.report(cast.ann, cast.bo, WIN, MARCH_1)
        second = cast.report(cast.bo, cast.cy, WIN, MARCH_2)
        assert "Confirmed: 2 results" in said(act(cast.admin, MATCHES, "confirm", second, first))
        assert cast.ratings() == BASE

    def test_a_rejected_report_moves_nothing_and_cannot_be_confirmed(self, cast):
        report = cast.report(cast.ann, cast.bo)
        act(cast.admin, MATCHES, "reject", report)
        assert "already rejected" in said(act(cast.admin, MATCHES, "confirm", report))
        assert cast.ratings() == UNMOVED

    def test_a_confirmed_result_cannot_be_rejected(self, cast):
        first, _ = cast.base()
        assert "void it instead" in said(act(cast.admin, MATCHES, "reject", first))
        assert cast.ratings() == BASE

    def test_the_second_admin_to_confirm_is_told(self, cast):
        other = members.add("Otto", HOST, role=Member.Role.ADMIN)
        report = cast.report(cast.ann, cast.bo)
        decide(cast.admin, "confirm", report)
        assert "It was already confirmed" in said(decide(other, "confirm", report))
        assert cast.ratings(cast.ann) == [1516]

    def test_a_report_edited_after_the_list_was_opened_is_shown_again(self, cast):
        report = cast.report(cast.ann, cast.bo)
        reports.edit(report.pk, cast.result(cast.ann, cast.bo, DRAW), cast.ann)
        page = said(decide(cast.admin, "confirm", report))
        assert "It changed after you opened the list" in page
        assert "Ann Archer drew with Bo Baker" in page
        assert not Match.objects.confirmed().exists()

    def test_a_late_report_is_previewed_at_its_own_place(self, cast):
        cast.play(cast.bo, cast.cy, WIN, MARCH_2)
        cast.report(cast.ann, cast.bo, WIN, MARCH_1)
        assert "Bo Baker 1500.0 → 1484.0" in queue(cast)


class TestConfirmers:
    @pytest.fixture
    def confirmer(self, cast):
        return members.update(cast.cy, HOST, role=Member.Role.CONFIRMER)

    def test_they_confirm_the_games_of_others(self, cast, confirmer):
        decide(confirmer, "confirm", cast.report(cast.ann, cast.bo))
        assert cast.ratings(cast.ann) == [1516]

    def test_they_do_not_confirm_their_own_report_or_reject_their_own_loss(self, cast, confirmer):
        own, against = cast.report(confirmer, cast.bo), cast.report(cast.ann, confirmer)
        assert "for someone else to decide" in said(decide(confirmer, "confirm", own))
        assert "for someone else to decide" in said(decide(confirmer, "reject", against))
        assert Match.objects.pending().count() == 2

    def test_they_do_not_rule_on_a_dispute_over_their_own_game(self, cast, confirmer):
        reports.dispute(cast.report(cast.ann, confirmer, LOSS).pk, "Unsure", confirmer)
        answer = decide(confirmer, "confirm", Match.objects.get())
        assert "for an admin to rule on" in said(answer)

    def test_they_neither_correct_nor_enter(self, cast, confirmer):
        first, _ = cast.base()
        assert amend(confirmer, first, result=LOSS).status_code == 403
        assert amend(confirmer, first, "void").status_code == 403
        assert slips(confirmer, MARCH_3, (cast.cy, WIN, cast.ann)).status_code == 403
        assert cast.ratings() == BASE


class TestWarnings:
    def test_both_claim_the_win(self, cast):
        cast.report(cast.ann, cast.bo)
        cast.report(cast.bo, cast.ann)
        assert "Conflict: Bo Baker reported another result" in queue(cast)
        assert cast.ratings() == UNMOVED

    def test_both_report_the_same_game_on_either_side_of_midnight(self, cast):
        cast.report(cast.ann, cast.bo, WIN, MARCH_1)
        cast.report(cast.bo, cast.ann, LOSS, MARCH_2)
        assert queue(cast).count("Likely duplicate") == 2

    def test_twenty_wins_in_a_day_are_flagged_and_left_unticked(self, cast):
        for _ in range(20):
            cast.report(cast.ann, cast.bo)
        page = client_of(cast.admin).get("/admin/")
        assert "Burst: 20 games between these players" in text_of(page)
        assert b" checked" not in page.content

    def test_an_ordinary_report_has_none(self, cast):
        cast.base()
        cast.report(cast.ann, cast.bo)
        assert b"caution" not in client_of(cast.admin).get("/admin/").content


class TestCorrecting:
    def test_a_new_winner_rerates_all_that_follows(self, cast):
        first, _ = cast.base()
        amend(cast.admin, first, result=LOSS, reason="Typed the wrong way round")
        assert cast.ratings() == [1484.00, 1531.26, 1484.74]
        ann = client_of(cast.ann)
        history = text_of(ann.get(f"{URL}players/{cast.ann.pk}/"))
        assert "0 won, 0 drawn, 1 lost" in history
        assert "corrected today" in history
        assert "0–0–1" in text_of(ann.get(URL))
        record = text_of(ann.get(f"{URL}results/{first.pk}/"))
        assert "Corrected by Ada Admin: “Typed the wrong way round”" in record
        assert "Before: Ann Archer beat Bo Baker" in record

    def test_who_will_move_is_shown_first_and_saves_nothing(self, cast):
        first, _ = cast.base()
        page = text_of(amend(cast.admin, first, result=LOSS, sure=False))
        assert "Ann Archer 1516.0 → 1484.0 −32.0 1 → 3" in page
        assert "Cy Cooper 1483.26 → 1484.74" in page
        assert cast.ratings() == BASE
        assert first.changes.count() == 1
        assert "1516" in text_of(client_of(cast.ann).get(URL))

    def test_a_new_day_or_player_rerates_from_the_earlier_place(self, cast):
        first, second = cast.base()
        amend(cast.admin, first, played_on=MARCH_3)
        assert cast.ratings() == [1516.74, 1499.26, 1484.00]
        amend(cast.admin, second, player1="ann archer")
        assert cast.ratings() == [1531.26, 1484.74, 1484.00]

    def test_voiding(self, cast):
        first, second = cast.base()
        amend(cast.admin, first, "void")
        assert cast.ratings() == [1500, 1516, 1484]
        amend(cast.admin, second, "void")
        assert cast.ratings() == UNMOVED
        assert cast.table.ranked == []
        assert Match.objects.count() == 2

    def test_a_page_opened_before_another_correction_changes_nothing(self, cast):
        first, _ = cast.base()
        amend(cast.admin, first, score="3-0")
        assert "changed after you opened it" in said(amend(cast.admin, first, result=LOSS))
        assert cast.ratings() == BASE

    def test_a_day_can_be_reordered(self, cast):
        second, first = cast.play(cast.bo, cast.cy), cast.play(cast.ann, cast.bo)
        numbers = {f"number-{second.pk}": 2.5, f"number-{first.pk}": 2}
        client_of(cast.admin).post(f"{MATCHES}{first.pk}/order/", numbers)
        assert cast.ratings() == BASE

    def test_nothing_deletes_a_result(self, cast):
        first, _ = cast.base()
        deleting = client_of(cast.admin).post(f"{MATCHES}{first.pk}/delete/", {"post": "yes"})
        assert deleting.status_code == 403
        act(cast.admin, MATCHES, "delete_selected", first, post="yes")
        assert cast.ratings() == BASE


class TestSlips:
    def test_the_players_the_result_and_the_day_are_enough(self, cast):
        page = slips(cast.admin, MARCH_1, (cast.ann, WIN, cast.bo), ("cy  COOPER", LOSS, cast.bo))
        assert "Entered and rated: 2 results" in said(page)
        assert cast.ratings() == BASE

    def test_a_page_sent_twice_counts_once(self, cast):
        slips(cast.admin, MARCH_1, (cast.ann, WIN, cast.bo), token="t")
        assert "already saved" in said(
            slips(cast.admin, MARCH_1, (cast.ann, WIN, cast.bo), token="t")
        )
        assert cast.ratings(cast.ann) == [1516]

    def test_a_new_name_is_asked_about_and_then_added(self, cast):
        lines = (cast.ann, WIN, "Dee Dyer"), ("Bo Bakker", WIN, "dee dyer")
        assert "did you mean Bo Baker" in text_of(slips(cast.admin, MARCH_1, *lines))
        assert not Match.objects.exists()
        slips(cast.admin, MARCH_1, *lines, newcomer=["Dee Dyer", "dee dyer", "Bo Bakker"])
        assert cast.table.players[Member.objects.named("Dee Dyer").pk].games == 2

    def test_one_bad_slip_saves_nothing_not_even_a_newcomer(self, cast):
        lines = (cast.ann, WIN, "Dee"), (cast.ann, WIN, cast.ann)
        page = slips(cast.admin, MARCH_1, *lines, newcomer="Dee")
        assert "The same player appears twice" in text_of(page)
        assert not (Match.objects.exists() or Member.objects.named("Dee"))

    def test_a_day_next_year_is_refused(self, cast):
        page = slips(cast.admin, cast.today + timedelta(365), (cast.ann, WIN, cast.bo))
        assert "is in the future" in text_of(page)
        assert not Match.objects.exists()

    def test_nobody_plays_on_both_doubles_teams(self, cast):
        ladders.create(Ladder(name="Doubles", slug="doubles", doubles=True), by=HOST)
        line = cast.ann, WIN, cast.bo, cast.cy, cast.ann
        page = slips(cast.admin, MARCH_1, line, address=f"{MATCHES}add/?ladder=doubles")
        assert "The same player appears twice" in text_of(page)


def test_results_are_found_by_a_players_name(cast):
    cast.base()
    page = text_of(client_of(cast.admin).get(MATCHES, {"q": "coop"}))
    assert "Bo Baker beat Cy Cooper" in page
    assert "Ann Archer beat" not in page


def test_a_search_that_fits_many_members_gives_their_newest_results_and_says_so(cast):
    smiths = [members.add(f"Smith {n}", HOST) for n in range(21)]
    cast.play(cast.ann, smiths[20], day=MARCH_1)
    matches.enter(cast.ladder, [cast.result(smiths[n % 20], cast.bo) for n in range(250)], HOST)
    cast.play(cast.ann, cast.cy)
    broad = text_of(client_of(cast.admin).get(f"{MATCHES}?q=smith"))
    assert "21 members fit that, so these are their newest 250" in broad and "250 results" in broad
    assert "Cy Cooper" not in broad
    assert "Ann Archer beat Smith 20" in text_of(client_of(cast.admin).get(f"{MATCHES}?q=smith 20"))
