import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ratings.elo.rules import PRESETS, Rules
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.insights.queries import health
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Ladder, Result
from tests.cast import MARCH_1, MARCH_2, URL, client_of, text_of

HEALTH, COMPARE = f"{URL}health/", f"{URL}health/compare/"


def play_many(cast, results):
    matches.enter(cast.ladder, [cast.result(cast.ann, cast.bo, result) for result in results], HOST)


def compare_rules(*arguments):
    out = StringIO()
    call_command("compare_rules", *arguments, stdout=out)
    return out.getvalue()


def test_an_empty_ladder_says_so(cast):
    member = client_of(cast.ann)
    assert "No game has been rated yet" in text_of(member.get(HEALTH))
    assert "Too few games to choose: this ladder has 0" in text_of(member.get(COMPARE))
    with pytest.raises(CommandError, match="has no rated games"):
        compare_rules()


def test_the_page_loads_once_every_player_has_left(cast):
    cast.base()
    for each in cast.ann, cast.bo, cast.cy:
        members.leave(each, HOST)
    assert "today’s 0 players" in text_of(client_of(cast.admin).get(HEALTH))


def test_scores_are_set_against_expected_ones_by_gap_and_by_level(cast):
    cast.use_rules(Rules(k=1))
    cast.seed(cast.ann, 1690)
    cast.seed(cast.bo, 1410)
    play_many(cast, [WIN, LOSS] * 15)
    cast.play(cast.cy, cast.bo, DRAW)
    by_gap, by_level = health.predictions(cast.ladder)
    assert [(b.label, b.games, b.scored, round(b.expected, 2), b.verdict) for b in by_gap] == [
        ("50–99", 1, 0.5, 0.61, "too few to tell"),
        ("200–299", 30, 0.5, 0.83, "scores less"),
    ]
    assert [(band.label, band.games, band.verdict) for band in by_level] == [
        ("1400–1499", 31, "scores more"),
        ("1500–1599", 1, "too few to tell"),
        ("1600–1699", 30, "scores less"),
    ]
    assert "200–299 scores less 30 83% 50%" in text_of(client_of(cast.ann).get(HEALTH))


def test_a_doubles_game_counts_once_and_adaptive_is_not_compared(cast):
    ladder = ladders.create(Ladder(name="Pairs", slug="pairs", doubles=True), by=HOST)
    game = Result(cast.ann.pk, cast.bo.pk, WIN, cast.today, cast.cy.pk, cast.admin.pk)
    matches.enter(ladder, [game] * 3, HOST)
    assert sum(band.games for band in health.predictions(ladder)[0]) == 2
    found = json.loads(compare_rules("--ladder", "pairs", "--format", "json"))
    assert {each["rules"] for each in found} == set(PRESETS) - {"adaptive"}


def test_activity_includes_the_quiet_months(cast):
    cast.base()
    cast.play(cast.ann, cast.cy, WIN, MARCH_1.replace(month=5), kind="friendly")
    assert "Mar 2026 2 Apr 2026 0 May 2026 1" in text_of(client_of(cast.ann).get(HEALTH))


@pytest.mark.parametrize(("rules", "uncertain"), [("fixed-32", 1), ("fide", 2), ("adaptive", 1)])
def test_it_counts_recent_players_and_uncertain_ratings(cast, rules, uncertain):
    cast.use_rules(rules)
    cast.seed(cast.ann, 1500, 30)
    cast.play(cast.cy, cast.ann, DRAW, cast.today - timedelta(30))
    play_many(cast, [DRAW] * 8)
    said = text_of(client_of(cast.ann).get(HEALTH))
    assert f"Played lately 2 of 3 Uncertain {uncertain} of 3" in said


def test_visitors_see_a_public_ladders_health_but_start_no_comparison(cast):
    cast.base()
    assert Client().get(HEALTH).status_code == 302
    cast.make_public()
    assert [Client().get(path).status_code for path in (HEALTH, COMPARE)] == [200, 302]


@pytest.mark.parametrize("path", [HEALTH, COMPARE, f"{URL}rules/"])
def test_more_games_and_players_take_no_more_queries(cast, path):
    member, counts = client_of(cast.ann), []
    for number in 1, 6:
        for each in range(number):
            cast.play(members.add(f"Player {number} {each}", HOST), cast.ann, WIN, MARCH_2)
        with CaptureQueriesContext(connection) as queries:
            assert member.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_clear_winner_is_one_step_away_for_an_admin(cast):
    cast.use_rules("fixed-16")
    play_many(cast, [WIN] * 200)
    link = f"/admin/ratings/ladder/{cast.ladder.pk}/rules/?preset=adaptive"
    admin = client_of(cast.admin)
    assert "“adaptive” predicts these games better" in text_of(page := admin.get(COMPARE))
    assert f'href="{link}">Switch to adaptive' in page.text
    assert admin.get(link).context["form"]["method"].value() == "adaptive"
    assert "/admin/" not in client_of(cast.ann).get(COMPARE).text

    cast.use_rules("adaptive")
    assert "“adaptive”, predict these games best" in text_of(admin.get(COMPARE))


def test_a_small_difference_is_no_reason_to_switch(cast):
    cast.use_rules(Rules(k=16.1))
    play_many(cast, [WIN, LOSS] * 100)
    said = text_of(client_of(cast.admin).get(COMPARE))
    assert "“custom”, is too small to choose by" in said
    assert "Switch to" not in said


def test_the_command_lists_each_preset_and_saves_nothing(cast):
    cast.base()
    cast.play(cast.ann, cast.cy, kind="friendly")
    found = json.loads(compare_rules("--format", "json"))
    assert {each["rules"] for each in found} == set(PRESETS)
    # The first game is between equals, and Bo is 16 below Cy before he wins the second.
    assert {"rules": "fixed-32", "log_loss": pytest.approx(0.7167, abs=1e-4), "games": 2} in found
    assert "fixed-32 0.7167 16.4 2" in " ".join(compare_rules().split())
    assert cast.ratings() == [1516, 1500.74, 1483.26]
