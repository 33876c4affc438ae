import json
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from ratings.demo import services as demo
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Ladder, RatingSnapshot, Standing
from tests.cast import MARCH_1, text_of


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_standings_as_json_lists_the_ranked_and_the_unranked(cast):
    cast.play(cast.ann, cast.bo)
    members.leave(cast.bo, HOST)
    lines = {line["id"]: line for line in json.loads(run("standings", "--format", "json"))}
    ann, bo = lines[cast.ann.pk], lines[cast.bo.pk]
    assert ann == {
        "id": cast.ann.pk, "rank": 1, "name": "Ann Archer", "rating": 1516,
        "games": 1, "wins": 1, "draws": 0, "losses": 0,
    }  # fmt: skip
    assert (bo["rank"], bo["rating"], bo["losses"]) == (None, 1484, 1)


def test_standings_as_of_a_day_leave_out_later_games(cast):
    cast.base()
    lines = run("standings", "--as-of", str(MARCH_1)).splitlines()
    assert [" ".join(line.split()) for line in lines] == [
        "Rank Name Rating Games Wins Draws Losses",
        "1 Ann Archer 1516 1 1 0 0",
        "2 Bo Baker 1484 1 0 0 1",
    ]


def test_the_table_prints_a_name_as_it_was_typed(cast):
    name = "[bold]Zed[/] :smile: " + "z" * 30
    cast.play(members.add(name, HOST), cast.bo)
    assert name in run("standings")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "several ladders. Give --ladder one of: main, blitz"),
        (["--ladder", "rapid"], "no ladder “rapid”"),
        (["--as-of", "March"], "“March” is not a date"),
    ],
)
def test_bad_input_is_named(cast, arguments, cause):
    ladders.create(Ladder(name="Blitz", slug="blitz"), by=HOST)
    with pytest.raises(CommandError, match=cause):
        run("standings", *arguments)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: RatingSnapshot.objects.update(rating=F("rating") + 0.001),
        lambda: RatingSnapshot.objects.first().delete(),
        lambda: Standing.objects.update(wins=F("wins") + 1),
        lambda: Standing.objects.first().delete(),
    ],
    ids=["snapshot changed", "snapshot lost", "standing changed", "standing lost"],
)
def test_verify_finds_damage_and_repairs_it(cast, damage):
    cast.base()
    assert "every stored rating equals the replay" in run("verify")
    damage()
    with pytest.raises(CommandError, match="ratings of main differ"):
        run("verify")
    assert "repaired" in run("verify", "--repair")
    assert cast.ratings() == [1516.00, 1500.74, 1483.26]


def test_a_locked_out_club_gets_an_admin_back(cast):
    path = urlsplit(run("sign_in_link", "bo baker", "--admin").strip()).path
    client = Client()
    client.post(path)
    assert client.get("/admin/").status_code == 200
    with pytest.raises(CommandError, match="The admins are: Ada Admin, Bo Baker"):
        run("sign_in_link", "Nobody")


def test_the_demo_is_sound_and_says_that_it_is_made_up(db, settings):
    settings.IS_DEMO = True
    demo.create()
    assert run("verify").count("every stored rating equals the replay") == 2
    for name, admin_answer in [(demo.MEMBER, 302), (demo.ADMIN, 200)]:
        client = Client()
        client.post("/sign-in/", {"enter_as": name})
        page = text_of(client.get("/"))
        assert "Made-up Chess Club" in page and "ranked players" in page
        assert client.get("/admin/").status_code == admin_answer
