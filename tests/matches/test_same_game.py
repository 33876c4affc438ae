"""“The same game, or another one?”"""

from datetime import timedelta

import pytest

from ratings.elo.steps import LOSS
from ratings.models import Ladder, Match
from tests.admin_forms import MATCHES, amend, decide
from tests.cast import URL, client_of, said, text_of
from tests.competitions.evening import Evening
from tests.matches.sending import (
    again,
    answer,
    confirm_ticked,
    confirmed_by,
    fill_in,
    form_of,
    offered,
    organiser,
    phone,
    queue,
    row,
    screen,
    slip,
    tap,
)


def do(by, match, what, **more):
    sent = {"do": what, "version": match.version, **more}
    return client_of(by).post(f"{URL}results/{match.pk}/", sent)


@pytest.fixture
def evening(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.pair(day=cast.today - timedelta(10))
    return evening


class TestTwoPhones:
    def test_the_same_outcome_is_the_opponents_agreement(self, cast):
        confirmed_by("opponent")
        phone(cast.ann, cast.bo)
        asked = phone(cast.bo, cast.ann, "loss")
        assert "Ann Archer beat Bo Baker today · sent at" in text_of(asked)
        assert "was already in, and counts once" in said(answer(asked, "same"))
        assert (Match.objects.count(), cast.ratings(cast.ann)) == (1, [1516])

    def test_where_an_admin_confirms_it_waits_as_one_result(self, cast):
        phone(cast.ann, cast.bo)
        answer(phone(cast.bo, cast.ann, "loss"), "same")
        assert Match.objects.get().is_pending
        confirm_ticked(cast.admin)
        assert cast.ratings(cast.ann) == [1516]

    @pytest.mark.parametrize("told", [{"result": "win"}, {"result": "loss", "friendly": "on"}])
    def test_another_outcome_is_a_dispute(self, cast, told):
        phone(cast.ann, cast.bo)
        assert "an admin will decide" in said(answer(phone(cast.bo, cast.ann, **told), "same"))
        assert Match.objects.get().disputes
        assert "Bo Baker disputes it: “Sent in as: " in text_of(queue(cast.admin))

    def test_an_office_pair_is_asked_once_about_a_days_games(self, cast):
        confirmed_by("trust")
        assert [phone(cast.ann, cast.bo).status_code for _ in range(5)] == [302] * 5
        asked = phone(cast.bo, cast.ann, "loss")
        assert len(offered(asked)) == 5
        answer(asked, "another")
        assert [phone(cast.bo, cast.ann, x).status_code for x in ("loss", "win")] == [302] * 2
        assert Match.objects.rated().count() == 8

    def test_a_game_told_apart_by_its_winner_is_offered_when_its_own_result_is_sent(self, cast):
        phone(cast.ann, cast.bo)
        answer(phone(cast.bo, cast.ann, "win"), "another")
        answer(phone(cast.bo, cast.ann, "loss"), "same")
        assert Match.objects.count() == 2

    def test_a_game_that_comes_in_during_the_question_is_asked_about_too(self, cast):
        phone(cast.ann, cast.bo)
        asked = phone(cast.bo, cast.ann)
        phone(cast.ann, cast.bo, "loss")
        assert offered(answer(asked, "another"))[0] == Match.objects.latest("pk").pk

    @pytest.mark.parametrize("word", ["same", "another"])
    def test_an_answer_sent_again_later_adds_nothing(self, cast, word):
        phone(cast.ann, cast.bo)
        asked = phone(cast.bo, cast.ann, "loss")
        answer(asked, word)
        before = Match.objects.count()
        asked.client = client_of(cast.bo)
        assert "was already sent" in said(answer(asked, word))
        assert Match.objects.count() == before

    def test_the_question_leads_back_to_the_form_as_it_was(self, cast):
        phone(cast.ann, cast.bo)
        form = form_of(again(phone(cast.bo, cast.ann, "loss", note="Close"), find=""))
        assert (form["opponent"], form["result"], form["note"]) == (
            str(cast.ann.pk),
            "loss",
            "Close",
        )

    @pytest.mark.parametrize(("days", "is_asked"), [(2, True), (3, False)])
    def test_it_reaches_two_days(self, cast, days, is_asked):
        phone(cast.ann, cast.bo, played_on=cast.today - timedelta(days))
        assert bool(offered(phone(cast.bo, cast.ann, "loss"))) == is_asked

    def test_an_answer_cannot_name_other_peoples_game(self, cast):
        theirs = cast.report(cast.ann, cast.cy)
        phone(cast.bo, cast.ann, answer=f"same {theirs.pk}")
        assert (Match.objects.count(), theirs.changes.count()) == (2, 0)

    @pytest.mark.parametrize("told", ["loss", "win"])
    def test_a_game_that_both_have_sent_is_not_taken_back_by_one(self, cast, told):
        phone(cast.ann, cast.bo)
        answer(phone(cast.bo, cast.ann, told), "same")
        assert do(cast.ann, Match.objects.get(), "withdraw").status_code == 400
        assert Match.objects.get().is_pending


class TestOtherWaysIn:
    def test_the_screen_and_a_phone_that_differ_are_a_dispute(self, cast):
        screen(cast.bo, cast.cy)
        answer(phone(cast.cy, cast.bo), "same")
        confirm_ticked(cast.admin)
        assert (Match.objects.get().disputes, cast.ratings(cast.bo)) == (1, [1500])

    def test_each_report_from_the_screen_is_another_persons(self, cast):
        screen(cast.bo, cast.cy)
        answer(screen(cast.cy, cast.bo), "same")
        assert "disputes it: “Sent in as: Cy Cooper beat Bo Baker.”" in text_of(queue(cast.admin))
        assert offered(screen(cast.bo, cast.cy)) == [Match.objects.get().pk]

    def test_a_slip_confirms_the_report_that_it_agrees_with(self, cast):
        phone(cast.ann, cast.bo)
        assert "counted once" in said(answer(slip(cast.admin, cast.bo, cast.ann, "loss"), "same"))
        assert (Match.objects.count(), cast.ratings(cast.ann)) == (1, [1516])

    def test_a_slip_that_differs_is_a_dispute(self, cast):
        phone(cast.ann, cast.bo)
        answer(slip(cast.admin, cast.bo, cast.ann), "same")
        assert (Match.objects.get().disputes, cast.ratings(cast.ann)) == (1, [1500])

    def test_a_confirmed_report_is_not_entered_again(self, cast):
        decide(cast.admin, "confirm", cast.report(cast.ann, cast.bo))
        answer(slip(cast.admin, cast.ann, cast.bo), "same")
        assert cast.ratings(cast.ann) == [1516]

    def test_a_boards_result_is_not_entered_again(self, cast, evening):
        tap(evening, evening.games[0], cast.ann)
        answer(slip(cast.admin, cast.ann, cast.bo), "same")
        assert (Match.objects.count(), cast.ratings(cast.ann)) == (1, [1516])

    def test_a_report_after_a_slip_does_not_count_at_once(self, cast):
        confirmed_by("trust")
        slip(cast.admin, cast.ann, cast.bo)
        answer(phone(cast.ann, cast.bo), "same")
        assert cast.ratings(cast.ann) == [1516]

    def test_two_slips_cannot_both_be_one_game(self, cast):
        same = f"same {cast.report(cast.ann, cast.bo).pk}"
        typed = row(0, cast.ann, cast.bo, answer=same) | row(1, cast.ann, cast.bo, answer=same)
        asked = fill_in(client_of(cast.admin), f"{MATCHES}add/", **typed)
        assert not Match.objects.confirmed().exists()
        answer(asked, "another")
        assert Match.objects.rated().count() == Match.objects.count() == 2

    @pytest.mark.parametrize("days", [1, 9], ids=["next morning", "next week"])
    def test_a_report_of_a_game_that_was_tapped_on_its_board(self, cast, evening, days):
        tap(evening, evening.games[0], cast.ann)
        Match.objects.update(played_on=cast.today - timedelta(days))
        answer(phone(cast.bo, cast.ann, "loss"), "same")
        assert Match.objects.count() == 1
        assert phone(cast.bo, cast.ann, "loss").status_code == 302

    @pytest.mark.parametrize("send", [tap, organiser])
    def test_a_board_takes_the_game_that_was_typed_before_its_pairing(self, cast, send):
        slip(cast.admin, cast.ann, cast.bo)
        evening = Evening(cast, [cast.ann, cast.bo])
        [board] = evening.pair()
        answer(send(evening, board, cast.ann), "same", do="save")
        assert evening.games[0].game == Match.objects.get()
        assert (evening.points[cast.ann.pk], cast.ratings(cast.ann)) == (1, [1516])

    def test_doubles_with_other_partners_is_another_game(self, cast):
        Ladder.objects.update(doubles=True)
        phone(cast.ann, cast.bo, partner=cast.cy.pk, opponent2=cast.admin.pk)
        phone(cast.bo, cast.ann, partner=cast.cy.pk, opponent2=cast.admin.pk)
        confirm_ticked(cast.admin)
        assert Match.objects.rated().count() == 2
        assert (
            len(offered(phone(cast.cy, cast.admin, partner=cast.ann.pk, opponent2=cast.bo.pk))) == 1
        )


class TestWhereNobodyCouldBeAsked:
    @pytest.mark.parametrize("confirmation", Ladder.Confirmation.values)
    def test_a_suspect_waits_for_an_admin_whoever_agrees(self, cast, confirmation):
        confirmed_by(confirmation)
        first = cast.report(cast.ann, cast.bo, day=cast.today - timedelta(2))
        second = cast.report(cast.bo, cast.ann, LOSS)
        do(cast.bo, first, "agree")
        do(cast.ann, second, "agree")
        confirm_ticked(cast.admin)
        assert Match.objects.get(pk=second.pk).is_pending
        assert "Likely duplicate" in text_of(queue(cast.admin))

    def test_rejecting_the_copy_does_not_tell_the_winner_that_she_lost_her_win(self, cast):
        first, second = cast.report(cast.ann, cast.bo), cast.report(cast.bo, cast.ann, LOSS)
        decide(cast.admin, "reject", second)
        assert "rejected" not in text_of(client_of(cast.ann).get(f"{URL}results/"))
        assert "Likely duplicate" not in text_of(queue(cast.admin))
        decide(cast.admin, "reject", first)
        assert "rejected" in text_of(client_of(cast.ann).get(f"{URL}results/"))


class TestChangingIntoACopy:
    @pytest.mark.parametrize(("word", "games"), [("same", 1), ("another", 2)])
    def test_an_edit_is_asked_about(self, cast, word, games):
        phone(cast.bo, cast.ann, "loss")
        address = f"{URL}results/{cast.report(cast.ann, cast.cy).pk}/edit/"
        answer(fill_in(client_of(cast.ann), address, opponent=cast.bo.pk), word)
        confirm_ticked(cast.admin)
        assert Match.objects.rated().count() == Match.objects.active().count() == games

    def test_so_is_a_correction(self, cast):
        first, second = cast.report(cast.bo, cast.ann, LOSS), cast.play(cast.ann, cast.cy)
        amend(cast.admin, second, player2=cast.bo.name)
        assert Match.objects.get(pk=second.pk).player2 == cast.cy
        amend(cast.admin, second, player2=cast.bo.name, answer=f"another {first.pk}")
        assert Match.objects.get(pk=second.pk).player2 == cast.bo

    def test_so_is_restoring_a_report_that_was_sent_again(self, cast):
        decide(cast.admin, "reject", cast.report(cast.ann, cast.bo))
        rejected, second = Match.objects.get(), cast.report(cast.ann, cast.bo)
        amend(cast.admin, rejected, "restore")
        assert not Match.objects.confirmed().exists()
        amend(cast.admin, rejected, "restore", answer=f"another {second.pk}")
        assert Match.objects.confirmed().get().changes.last().action == "restored"
