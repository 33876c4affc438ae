from dataclasses import replace
from datetime import timedelta

import pytest

from ratings.elo.rules import PRESETS
from ratings.elo.steps import DRAW, LOSS
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import reports
from ratings.members.services import members
from ratings.models import Ladder, Match
from tests.admin_forms import MATCHES, amend, decide
from tests.cast import MARCH_1, URL, client_of, said, text_of

REPORT = f"{URL}report/"


def send(by, opponent, result="win", address=REPORT, **more):
    return client_of(by).post(address, {"opponent": opponent.pk, "result": result, **more})


def do(by, match, what, **more):
    return client_of(by).post(f"{URL}results/{match.pk}/", {"do": what, **more})


class TestSending:
    def test_an_opponent_and_a_result_are_enough(self, cast):
        page = said(send(cast.ann, cast.bo))
        assert "Your win over Bo Baker is sent" in page
        assert "1500.0 → 1516.0" in page
        assert Match.objects.pending().get().as_result == cast.result(cast.ann, cast.bo)

    def test_a_form_sent_twice_is_one_report_and_a_rematch_is_two(self, cast):
        send(cast.ann, cast.bo, token="first")
        assert "was already sent" in said(send(cast.ann, cast.bo, token="first"))
        send(cast.ann, cast.bo, token="second")
        decide(cast.admin, "confirm", *Match.objects.all())
        assert cast.ratings(cast.ann) == [1530.53]

    def test_an_old_form_with_another_result_is_asked_about_not_dropped(self, cast):
        send(cast.ann, cast.bo, token="first")
        again = send(cast.ann, cast.cy, token="first")
        assert "already sent with another result" in text_of(again)
        assert b'value="first"' not in again.content

    def test_the_reporter_is_always_a_player(self, cast):
        send(cast.ann, cast.bo, player=cast.cy.pk)
        assert Match.objects.get().players == (cast.ann.pk, cast.bo.pk)

    def test_a_friendly_game_is_recorded_and_moves_nothing(self, cast):
        send(cast.ann, cast.bo, friendly="on")
        decide(cast.admin, "confirm", Match.objects.get())
        assert cast.ratings() == [1500, 1500, 1500]
        history = text_of(client_of(cast.ann).get(f"{URL}players/{cast.ann.pk}/"))
        assert "A friendly moves no rating" in history

    def test_bad_input_comes_back_filled_in(self, cast):
        members.leave(cast.cy, HOST)
        cast.use_rules(replace(PRESETS["fixed-32"], draws=False))
        for opponent, more, cause in [
            (cast.ann, {}, "appears twice"),
            (cast.cy, {}, "Cy Cooper has left"),
            (cast.bo, {"result": "draw"}, "has no draws"),
            (cast.bo, {"result": ""}, "Choose the result"),
            (cast.bo, {"played_on": cast.today + timedelta(1)}, "in the future"),
            (cast.bo, {"played_on": "0026-03-01"}, "four digits"),
            (cast.bo, {"score": "1" * 61}, "The score:"),
            (cast.bo, {"partner": cast.admin.pk}, "one player a side"),
        ]:
            page = send(cast.ann, opponent, note="A close one", **more)
            assert page.status_code == 422
            assert cause in text_of(page)
            assert b"A close one" in page.content
        assert not Match.objects.exists()

    def test_one_member_cannot_flood_the_list(self, cast, monkeypatch):
        monkeypatch.setattr(reports, "MAX_WAITING", 2)
        pages = [send(cast.ann, cast.bo) for _ in range(3)]
        assert "2 reports are already waiting" in text_of(pages[2])
        assert send(cast.cy, cast.ann).status_code == 302

    def test_recent_opponents_come_first_and_the_rest_are_found(self, cast):
        crowd = [members.add(f"Player {n:02}", HOST) for n in range(30)]
        cast.play(cast.ann, crowd[20])
        ann = client_of(cast.ann)
        assert "Find Player 20" in text_of(ann.get(REPORT))
        assert "Player 29" not in text_of(ann.get(REPORT))
        assert "Player 29" in text_of(ann.get(REPORT, {"opponent_search": "29"}))

    def test_doubles(self, cast):
        pairs = ladders.create(Ladder(name="Pairs", slug="pairs", doubles=True), by=HOST)
        seats = {"partner": cast.cy.pk, "opponent2": cast.admin.pk}
        page = said(send(cast.ann, cast.bo, address=f"{pairs.get_absolute_url()}report/", **seats))
        assert "Ann Archer & Cy Cooper beat Bo Baker & Ada Admin" in page


class TestWhileItWaits:
    def test_the_reporter_edits_it(self, cast):
        report = cast.report(cast.ann, cast.bo)
        send(cast.ann, cast.cy, "draw", f"{URL}results/{report.pk}/edit/", played_on=MARCH_1)
        assert Match.objects.get().as_result == cast.result(cast.ann, cast.cy, DRAW, MARCH_1)

    def test_the_reporter_withdraws_it(self, cast):
        report = cast.report(cast.ann, cast.bo)
        assert "was withdrawn" in said(do(cast.ann, report, "withdraw"))
        assert not Match.objects.waiting().exists()

    def test_nobody_else_does_either(self, cast):
        report = cast.report(cast.ann, cast.bo)
        for other in (cast.bo, cast.cy):
            assert do(other, report, "withdraw").status_code in (400, 404)
            edited = send(other, cast.ann, address=f"{URL}results/{report.pk}/edit/")
            assert edited.status_code == 404
        assert Match.objects.pending().get().version == 1

    def test_nor_does_the_reporter_once_it_is_confirmed(self, cast):
        report = cast.report(cast.ann, cast.bo, LOSS)
        decide(cast.admin, "confirm", report)
        assert do(cast.ann, report, "withdraw").status_code == 400
        assert send(cast.ann, cast.bo, address=f"{URL}results/{report.pk}/edit/").status_code == 400
        assert cast.ratings(cast.ann) == [1484]

    def test_only_its_players_and_admins_read_it(self, cast):
        address = f"{URL}results/{cast.report(cast.ann, cast.bo).pk}/"
        readers = cast.ann, cast.bo, cast.admin, cast.cy
        assert [client_of(each).get(address).status_code for each in readers] == [200] * 3 + [404]
        assert "Your loss to Ann Archer was reported" in text_of(
            client_of(cast.bo).get(f"{URL}results/")
        )
        assert "Your " not in text_of(client_of(cast.cy).get(f"{URL}results/"))


class TestWhoConfirms:
    def test_by_default_not_the_opponent(self, cast):
        report = cast.report(cast.ann, cast.bo)
        do(cast.bo, report, "agree", version=1)
        assert (report.changes.get().action, cast.ratings(cast.ann)) == ("agreed", [1500])

    def test_the_opponent_where_the_ladder_lets_them_but_never_the_reporter(self, cast):
        ladders.update(cast.ladder, {"confirmation": "opponent"}, HOST)
        report = cast.report(cast.ann, cast.bo)
        assert do(cast.ann, report, "agree", version=1).status_code == 400
        assert do(cast.cy, report, "agree", version=1).status_code == 404
        assert cast.ratings(cast.ann) == [1500]
        do(cast.bo, report, "agree", version=1)
        assert cast.ratings(cast.ann) == [1516]

    def test_the_opponent_agrees_only_to_what_they_saw(self, cast):
        ladders.update(cast.ladder, {"confirmation": "opponent"}, HOST)
        report = cast.report(cast.ann, cast.bo, LOSS)
        reports.edit(report.pk, cast.result(cast.ann, cast.bo), cast.ann)
        assert "changed after you opened it" in text_of(do(cast.bo, report, "agree", version=1))
        assert cast.ratings(cast.ann) == [1500]

    def test_a_trusting_ladder_counts_it_at_once_but_not_the_opponents_echo(self, cast):
        ladders.update(cast.ladder, {"confirmation": "trust"}, HOST)
        assert "Your win over Bo Baker counts" in said(send(cast.ann, cast.bo))
        assert "already in?" in text_of(send(cast.bo, cast.ann, "loss"))
        assert cast.ratings(cast.ann) == [1516]


class TestDisputes:
    @pytest.fixture
    def disputed(self, cast):
        cast.report(cast.cy, cast.ann, day=MARCH_1)
        match = cast.play(cast.ann, cast.bo)
        do(cast.bo, match, "dispute", reason="It was a draw")
        return Match.objects.get(pk=match.pk)

    def test_one_tops_the_admins_list_and_counts_meanwhile(self, cast, disputed):
        page = text_of(client_of(cast.admin).get("/admin/"))
        assert page.index("Bo Baker disputes it: “It was a draw”") < page.index("Cy Cooper beat")
        assert cast.ratings(cast.ann) == [1516]

    def test_both_players_see_that_it_stands(self, cast, disputed):
        ruling = {"do": "confirm", "reason": "The sheet says so"}
        client_of(cast.admin).post(f"{MATCHES}{disputed.pk}/change/", ruling)
        for player in (cast.ann, cast.bo):
            page = text_of(client_of(player).get(f"{URL}results/"))
            assert "was upheld: “The sheet says so”" in page
        assert "The sheet" not in text_of(client_of(cast.cy).get(f"{URL}results/{disputed.pk}/"))

    def test_a_correction_settles_one(self, cast, disputed):
        amend(cast.admin, disputed, result=DRAW)
        assert not Match.objects.filter(disputes=1).exists()
        assert cast.ratings(cast.ann) == [1500]

    def test_one_needs_a_player_and_a_reason(self, cast):
        match = cast.play(cast.ann, cast.bo)
        assert do(cast.cy, match, "dispute", reason="No").status_code == 404
        assert do(cast.admin, match, "dispute", reason="No").status_code == 400
        assert "Say what is wrong" in text_of(do(cast.bo, match, "dispute", reason=" "))
        assert not Match.objects.waiting().exists()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("0-2", "2-0"),
        ("2-0", "2-0"),
        ("1½:2½", "2½-1½"),
        ("7-11, 11-9,5-11", "11-7, 9-11,11-5"),
        ("6-7(5) 4-6", "7-6(5) 6-4"),
        ("0-2, retired", "0-2, retired"),
    ],
)
def test_a_score_is_shown_from_the_winners_side_who_is_named_first(cast, typed, shown):
    match = cast.report(cast.ann, cast.bo, LOSS, score=typed)
    assert f"· {shown} ·" in text_of(client_of(cast.admin).get("/admin/"))
    decide(cast.admin, "confirm", match)
    page = text_of(client_of(cast.cy).get(f"{URL}results/"))
    assert f"Bo Baker beat Ann Archer +16 −16 today · {shown} " in page


def test_a_member_reports_only_their_own_games(cast):
    with pytest.raises(Refused, match="only your own games"):
        reports.report(cast.ladder, cast.result(cast.ann, cast.bo), cast.cy)
