import re
from itertools import pairwise

import pytest
from django.test import Client

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.merging import services as merging
from ratings.models import Event
from tests.cast import MARCH_1, URL, client_of, text_of


def history(cast, member, **query):
    return text_of(client_of(cast.ann).get(f"{URL}players/{member.pk}/", query))


def what_if(cast, **query):
    return text_of(client_of(cast.ann).get(f"{URL}what-if/", query))


class TestWhatIf:
    @pytest.mark.parametrize(
        ("result", "shown", "rating"),
        [(WIN, "+7.7 1607.7", 1607.69), (DRAW, "−8.3 1591.7", 1591.69),
         (LOSS, "−24.3 1575.7", 1575.69)],
    )  # fmt: skip
    def test_a_game_gives_what_its_preview_said(self, cast, result, shown, rating):
        cast.seed(cast.ann, 1600)
        cast.seed(cast.bo, 1400)
        page = what_if(cast, opponent=cast.bo.pk)
        assert "you 76%, Bo Baker 24%" in page
        assert shown in page
        cast.play(cast.ann, cast.bo, result)
        assert cast.ratings(cast.ann) == [rating]

    def test_it_names_whom_you_pass_or_fall_behind(self, cast):
        for member, rating in [(cast.ann, 1500), (cast.cy, 1510), (cast.admin, 1490)]:
            cast.seed(member, rating)
        page = what_if(cast, opponent=cast.bo.pk)
        assert "1516.0 ▲ 1st past Cy Cooper" in page
        assert "1500.0 stay 2nd 10.0 behind Cy Cooper" in page
        assert "1484.0 ▼ 4th behind Ada, Bo Baker" in page
        assert f"report/?player={cast.ann.pk}&amp;opponent={cast.bo.pk}".encode() in (
            client_of(cast.ann).get(f"{URL}what-if/", {"opponent": cast.bo.pk}).content
        )

    def test_it_lists_only_the_wins_that_gain_a_place(self, cast):
        for member, rating in [(cast.ann, 1500), (cast.bo, 1525), (cast.cy, 1300)]:
            cast.seed(member, rating)
        assert "One win from a higher place. Beat Bo Baker ." in what_if(cast)

    def test_it_works_for_other_players_and_saves_nothing(self, cast):
        cast.base()
        assert "Bo Baker 53%, Cy Cooper 47%" in what_if(
            cast, player=cast.bo.pk, opponent=cast.cy.pk
        )
        assert cast.ratings() == [1516.00, 1500.74, 1483.26]


def test_the_stakes_name_a_newcomer_who_would_come_in_above(cast):
    cast.seed(cast.ann, 1300)
    page = text_of(client_of(cast.ann).get(f"{URL}what-if/?opponent={cast.cy.pk}"))
    assert "If you win +24.3 1324.3 ▼ 2nd behind Cy Cooper" in page


def test_the_stakes_give_a_whole_name_where_a_first_name_is_shared(cast):
    address = f"{URL}what-if/?opponent={cast.ann.pk}"
    assert "Ann −16.0" in text_of(client_of(cast.bo).get(address))
    members.add("Ann Other", HOST)
    assert "Ann Archer −16.0" in text_of(client_of(cast.bo).get(address))


class TestHistory:
    def test_a_small_gain_is_never_an_unexplained_nought(self, cast):
        cast.seed(cast.ann, 2200)
        cast.seed(cast.bo, 1400)
        cast.play(cast.ann, cast.bo)
        assert "Bo Baker 1400 +0.3" in history(cast, cast.ann)

    def test_unequal_k_comes_with_its_reason(self, cast):
        cast.use_rules("fide")
        cast.seed(cast.bo, 1500, games=30)
        match = cast.play(cast.ann, cast.bo)
        assert cast.ratings(cast.ann, cast.bo) == [1520, 1490]
        page = text_of(client_of(cast.bo).get(f"{URL}results/{match.pk}/"))
        assert "40 × (1 − 0.5" in page
        assert "20 × (0 − 0.5" in page
        assert "K is 40 because this is game 1 of Ann Archer’s first 30" in page
        assert "K is 20 because Bo Baker has played 30 games or more" in page

    def test_the_shown_changes_add_up(self, cast):
        for result in (WIN, WIN, DRAW, LOSS, WIN, LOSS, LOSS):
            cast.play(cast.ann, cast.bo, result)
        lines = re.findall(r"([+−]\d+) today (\d+) → (\d+)", history(cast, cast.ann))[::-1]
        assert len(lines) == 7
        assert all(int(change.replace("−", "-")) == int(b) - int(a) for change, a, b in lines)
        assert all(earlier[2] == later[1] for earlier, later in pairwise(lines))

    def test_it_tells_peak_streaks_best_wins_and_records(self, cast):
        cast.seed(cast.cy, 1700)
        for opponent, result in [(cast.cy, WIN), (cast.bo, WIN), (cast.bo, LOSS), (cast.bo, LOSS)]:
            cast.play(cast.ann, opponent, result)
        page = history(cast, cast.ann)
        assert "Peak 1539" in page
        assert "Current run 2 losses Most wins in a row 2 Best wins Cy Cooper 1700" in page
        assert "Bo Baker 1 0 2 Cy Cooper 1 0 0" in page

    def test_they_reach_across_the_last_month(self, cast):
        cast.seed(cast.cy, 1700)
        cast.play(cast.ann, cast.cy, WIN, MARCH_1)
        cast.play(cast.ann, cast.cy, WIN)
        page = history(cast, cast.ann)
        assert "Current run 2 wins Most wins in a row 2 Best wins Cy Cooper 1700" in page
        assert "Cy Cooper 2 0 0" in page
        assert history(cast, cast.ann, result="win").count("See this result") == 2

    def test_an_event_rated_against_the_average_names_each_opponents_own_rating(self, cast):
        cast.use_rules("classic")
        cast.seed(cast.bo, 1300)
        cast.seed(cast.cy, 1800)
        event = Event.objects.create(ladder=cast.ladder, name="Open", is_finished=True)
        games = [cast.result(cast.ann, each) for each in (cast.bo, cast.cy)]
        matches.enter(cast.ladder, games, HOST, event=event.pk)
        page = history(cast, cast.ann)
        assert "Best wins Cy Cooper 1800 Bo Baker 1300" in page
        assert "W Bo Baker 1300" in page
        assert "the average opponent (1550.0)" in page

    def test_luck_or_improvement(self, cast):
        for result in (WIN, LOSS, WIN):
            cast.play(cast.ann, cast.bo, result)
        assert "within what luck alone gives" in history(cast, cast.ann)
        for _ in range(10):
            cast.play(cast.ann, cast.bo)
        assert "it looks like improvement" in history(cast, cast.ann)
        assert "further below than bad luck" in history(cast, cast.bo)

    def test_it_is_paged_and_filtered(self, cast):
        cast.play(cast.ann, cast.cy, LOSS)
        for _ in range(20):
            cast.play(cast.ann, cast.bo)
        for query, games in [
            ({}, 20), ({"page": 2}, 1), ({"result": "loss"}, 1), ({"result": "draw"}, 0),
            ({"against": cast.cy.pk}, 1),
        ]:  # fmt: skip
            assert history(cast, cast.ann, **query).count("See this result") == games, query


def test_head_to_head_has_their_games_both_lines_and_the_next_game(cast):
    cast.base()
    page = client_of(cast.ann).get(f"{URL}players/{cast.ann.pk}/versus/{cast.bo.pk}/")
    assert "Ann won 1 Drawn 0 Bo Baker won 0" in text_of(page)
    assert "If you win +15.3" in text_of(page)
    assert "Cy Cooper 1" not in text_of(page)
    assert page.content.count(b"<polyline") == 2


def test_head_to_head_counts_every_game_that_it_lists(cast):
    def said():
        return text_of(client_of(cast.ann).get(f"{URL}players/{cast.ann.pk}/versus/{cast.bo.pk}/"))

    cast.play(cast.ann, cast.bo, kind="friendly")
    assert "· 1 game, none rated" in said()
    cast.play(cast.ann, cast.bo)
    assert "· 2 games, 1 rated Ann won 1" in said()


def test_a_merged_members_addresses_lead_to_the_one_who_was_kept(cast):
    twin = members.add("Anne Archer", HOST)
    gone, kept, bo = twin.pk, cast.ann.pk, cast.bo.pk
    merging.merge(cast.ann, twin, HOST)
    client = client_of(cast.bo)
    for path in ("{}/?result=win", "{}/history.csv", f"{{}}/versus/{bo}/", f"{bo}/versus/{{}}/"):
        address = f"{URL}players/{path}"
        assert client.get(address.format(gone)).headers["Location"] == address.format(kept)
    assert client.get(f"{URL}players/{gone + 100}/").status_code == 404
    cast.make_public()
    members.update(cast.ann, HOST, is_private=True)
    assert Client().get(f"{URL}players/{gone}/").status_code == 404
