import pytest
from django.test import Client
from django.urls import reverse

from ratings.accounts import services as links
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Ladder, Link, PositionEntry
from ratings.positions import services as positions
from tests.cast import URL, client_of, said, text_of

RULES = {"position_method": "swap", "days_to_answer": 5, "days_to_play": 9, "days_between": 0}


def in_order(text, *names):
    found = [text.index(name) for name in names]
    return found == sorted(found)


def test_the_ladder_the_screen_and_the_download_go_by_position(five):
    five.seed(five.e, 2000)
    five.play(five.d, five.b)
    screen = Client()
    screen.cookies["screen"] = links.club_link(Link.Kind.SCREEN, HOST).token
    member = client_of(five.a)
    for page in (member.get(URL), screen.get("/screen/main/")):
        table = text_of(page).partition("Trend")[2]
        assert in_order(table, "Ann Archer", "Di Dale", "Bo Baker", "Cy Cooper", "Ed East")
    ranks = [(line["rank"], line["name"][0]) for line in member.get(f"{URL}standings.json").json()]
    assert ranks == [*enumerate("ADBCE", 1), (None, "A"), (None, "F"), (None, "G")]
    assert text_of(member.get(f"{URL}?q=cooper")).count("Cy Cooper") == 1
    preview = text_of(client_of(five.c).get(f"{URL}what-if/?opponent={five.d.pk}"))
    assert "▲ 2nd past Di Dale, Bo Baker" in preview


@pytest.mark.parametrize(
    ("result", "kind", "words"),
    [
        (WIN, "rated", "Di Dale 4th → 2nd Bo Baker 2nd → 3rd Di Dale beat Bo Baker, and took 2nd"),
        (LOSS, "rated", "Bo Baker was already higher"),
        (DRAW, "rated", "A draw moves no positions"),
        (WIN, "friendly", "A friendly moves no positions"),
    ],
)
def test_a_result_explains_its_move(five, result, kind, words):
    match = five.play(five.d, five.b, result, kind=kind)
    five.play(five.e, five.a)
    assert words in text_of(client_of(five.c).get(f"{URL}results/{match.pk}/"))


def test_a_players_history_explains_others_moves_too_and_keeps_privacy(five):
    five.play(five.d, five.b)
    positions.move(five.ladder, five.c.pk, 1, "Club champion", HOST)
    members.update(five.d, HOST, is_private=True)
    five.make_public()
    for address in (f"{URL}players/{five.c.pk}/", f"{URL}players/{five.c.pk}/moves/"):
        page = text_of(client_of(five.a).get(address))
        assert in_order(page, "4th → 1st", "Club champion", "3rd → 4th", "Dale beat", "started in")
        public = text_of(Client().get(address))
        assert "Private member beat" in public
        assert "Dale" not in public
        assert "Club champion" not in public


def test_a_pasted_first_order_is_checked_previewed_and_saved(cast):
    admin, address = client_of(cast.admin), reverse("admin:start_positions", args=[cast.ladder.pk])
    settings = admin.get(reverse("admin:ratings_ladder_change", args=[cast.ladder.pk]))
    assert address in settings.content.decode()
    sent = RULES | {"day": cast.today, "order": "Cy Cooper\nNobody\ncy cooper"}
    refusal = said(admin.post(address, sent))
    assert "Line 2: no member is called “Nobody”" in refusal
    assert "Line 3: Cy Cooper is already in the list" in refusal
    sent["order"] = "1. cy cooper\r\n\r\n2\tAnn Archer\t1500\r\n3)Bo Baker\r\n"
    assert "1 Cy Cooper – 1500 2 Ann Archer – 1500 3 Bo Baker" in said(admin.post(address, sent))
    assert not Ladder.objects.get().by_position
    admin.post(address, sent | {"sure": ""})
    cast.play(cast.bo, cast.cy)
    assert [each.member for each in cast.table.ranked] == [cast.bo.pk, cast.ann.pk, cast.cy.pk]
    assert Ladder.objects.get().days_to_play == 9


def test_an_admin_changes_the_rules_moves_a_player_undoes_it_and_stops(five):
    admin = client_of(five.admin)
    overview, move, stop = (
        reverse(f"admin:{name}", args=[five.ladder.pk])
        for name in ("positions", "move_player", "stop_positions")
    )
    assert "Say how many places" in said(admin.post(overview, RULES | {"only_within_reach": "on"}))
    admin.post(overview, RULES)
    five.play(five.d, five.b)
    sent = {"name": "Ed East", "position": 1, "reason": "Champion", "sure": ""}
    assert "To position 1 · Champion" in said(admin.post(move, sent))
    assert five.order == "EADCB"
    admin.post(overview, {"undo": PositionEntry.objects.get(kind="move").pk})
    assert five.order == "ADCBE"
    admin.post(stop, {"sure": ""})
    assert five.order == "DB"
