import pytest
from django.test import Client

from ratings.elo.rules import PRESETS
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Ladder
from ratings.scores.parsing import parse
from tests.cast import URL, client_of, text_of


def scored(text):
    return {"scoreline": parse(text, "3-1")}


def page_of(member, reader=None, more="", url=URL):
    return text_of((reader or client_of(member)).get(f"{url}players/{member.pk}/{more}"))


@pytest.fixture
def squash(cast):
    cast.use_sport("squash")
    cast.play(cast.ann, cast.bo, WIN, **scored("11-7 9-11 11-5 12-10"))
    cast.play(cast.bo, cast.ann, WIN, **scored("11-1 11-2 11-3"))
    cast.play(cast.cy, cast.ann, LOSS, **scored("2-3"))
    return cast


@pytest.fixture
def pairs(cast):
    ladder = ladders.create(
        Ladder(name="Pairs", slug="pairs", doubles=True),
        PRESETS["fixed-32"],
        by=HOST,
        sport="padel",
    )
    for partner, opponent, result, score in [
        (cast.cy, cast.admin, WIN, "6-4 2-6 [10-8]"),
        (cast.cy, cast.admin, WIN, "7-6(5) 6-2"),
        (cast.admin, cast.cy, LOSS, "0-6 1-6"),
    ]:
        seats = {"partner1_id": partner.pk, "partner2_id": opponent.pk}
        game = cast.result(cast.ann, cast.bo, result, **seats, **scored(score))
        matches.enter(ladder, [game], HOST)
    return "/ladders/pairs/"


def test_scores_and_their_totals_are_from_the_players_side(squash):
    page = page_of(squash.ann)
    assert all(each in page for each in ("3–1 +16", "0–3 −", "3–2 +", "1–11 · 2–11 · 3–11"))
    assert "For Against Games 6 6 Points known for 2 matches 49 66" in page
    assert "Games 4 3 Points 66 49" in page_of(squash.bo)


def test_head_to_head_adds_up_only_their_games(squash):
    page = page_of(squash.ann, more=f"versus/{squash.bo.pk}/")
    assert "Ann Bo Baker Games 3 4 Points 49 66" in page
    assert "0–3 −" in page


def test_totals_leave_out_games_that_are_not_rated_here(squash):
    squash.report(squash.bo, squash.cy, WIN, **scored("3-0"))
    squash.play(squash.bo, squash.admin, WIN, kind="friendly", **scored("3-0"))
    matches.void(squash.play(squash.bo, squash.admin, WIN, **scored("3-2")).pk, HOST)
    other = ladders.create(Ladder(name="Other", slug="other"), by=HOST, sport="squash")
    matches.enter(other, [squash.result(squash.bo, squash.ann, **scored("3-0"))], HOST)
    assert "Games 4 3 Points 66 49" in page_of(squash.bo)


@pytest.mark.parametrize("is_versus", [False, True])
def test_a_visitor_sees_no_scores_and_nobody_sees_draws(squash, is_versus):
    squash.make_public()
    more = f"versus/{squash.bo.pk}/" if is_versus else ""
    page = page_of(squash.ann, Client(), more)
    assert "Bo Baker" in page
    assert not any(each in page for each in ("3–1", "11–7", "49 66"))
    assert "draw" not in page_of(squash.ann, more=more).lower()


def test_draws_from_before_the_sport_still_show(cast):
    cast.play(cast.ann, cast.bo, DRAW)
    cast.use_sport("squash")
    assert "Won Drawn Lost Bo Baker 0 1 0" in page_of(cast.ann)


def test_doubles_names_the_partner_and_the_record_with_each(cast, pairs):
    page = page_of(cast.ann, url=pairs)
    assert "Partner Won Lost Cy Cooper 2 0 Ada Admin 0 1" in page
    assert page.count("with Cy Cooper · today") == 2
    assert "Sets 4 3 Games 23 30" in page
    assert page_of(cast.ann, more=f"?partner={cast.admin.pk}", url=pairs).count("See this") == 1
    assert "Ann Archer 2 0 Bo Baker 1 0" in page_of(cast.cy, url=pairs)
    assert "Sets 0 2 Games 1 12" in page_of(cast.ann, more=f"versus/{cast.cy.pk}/", url=pairs)


def test_a_private_partner_is_not_named_to_visitors(cast, pairs):
    cast.make_public()
    members.update(cast.cy, HOST, is_private=True)
    page = page_of(cast.ann, Client(), url=pairs)
    assert "with Private member" in page
    assert "Cooper" not in page
    assert Client().get(f"{pairs}players/{cast.ann.pk}/?partner={cast.cy.pk}").status_code == 404


def test_a_page_has_a_card_for_each_of_the_players_ladders(cast, pairs):
    ladders.create(Ladder(name="Unplayed", slug="unplayed"), by=HOST)
    cast.play(cast.ann, cast.bo)
    page = client_of(cast.bo).get(f"{URL}players/{cast.ann.pk}/")
    assert "1516? Ladder · 1st 1515? Pairs · 2nd" in text_of(page)
    assert f'href="{pairs}players/{cast.ann.pk}/"' in page.content.decode()
    assert "Unplayed ·" not in text_of(page)


def test_me_leads_to_a_ladder_that_the_member_plays_on(cast, pairs):
    address = f"{URL}players/{cast.cy.pk}/"
    assert client_of(cast.cy).get(address).url == f"{pairs}players/{cast.cy.pk}/"
    assert "Ladder · yet to play 1547? Pairs · 1st" in text_of(client_of(cast.bo).get(address))
