"""Rules fitted to a club, by the command and in the admin."""

import json
from datetime import timedelta
from random import Random

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from ratings.competitions.services import events
from ratings.elo.rules import PRESETS
from ratings.insights.queries.comparison import replaying
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Event, Ladder, Result
from ratings.scores.score import Score
from tests.browser import check_page
from tests.cast import client_of, text_of
from tests.outside_data import data_file


def play_a_season(cast, ladder, games=420, scored=True):
    """Among players so far apart that a fixed K is slow to sort them."""
    dice, results = Random(1), []
    strength = {members.add(f"Player {n}", HOST).pk: dice.gauss(0, 400) for n in range(40)}
    for n in range(games):
        one, two, *partners = dice.sample(sorted(strength), 4 if ladder.doubles else 2)
        gap = strength[one] - strength[two] + dice.gauss(0, 200)
        score = Score(3, max(0, 2 - int(abs(gap) / 300))) if scored else Score()
        day, seen = cast.today - timedelta(games - n), score if gap > 0 else score.flipped()
        results.append(Result(one, two, float(gap > 0), day, *partners, scoreline=seen))
    matches.enter(ladder, results, HOST)


def address(cast):
    return f"/admin/ratings/ladder/{cast.ladder.pk}/rules/fit/"


def fitted(desk, *options):
    return json.loads(desk.run("fit_rules", "--format", "json", *options))


def test_apply_changes_the_rules_from_today_and_then_advises_keeping_them(cast, desk):
    play_a_season(cast, cast.ladder)
    ratings, said = desk.ratings(), desk.run("fit_rules")
    assert "A change is worth it." in said and "A game would move a rating by" in said
    assert Ladder.objects.get().timeline.changes == []
    found = fitted(desk, "--apply")
    assert found["games"] == 210 and found["log_loss"] < found["log_loss_in_use"]
    assert Ladder.objects.get().rules[1] == {"since": str(cast.today), **found["settings"]}
    assert desk.ratings() == ratings
    assert "Keep the rules in use." in desk.run("fit_rules")


def test_too_few_games_and_no_scores_get_a_plain_answer_and_change_nothing(cast, desk):
    with pytest.raises(CommandError, match="needs about 400 rated games, and this ladder has 0"):
        desk.run("fit_rules")
    assert "Too few games" in text_of(client_of(cast.admin).get(address(cast), {"tried": 0}))
    cast.base()
    said = desk.run("fit_rules", "--apply")
    assert "Too few games" in said and "has no scores" in said and "the rules stay" in said
    assert Ladder.objects.get().timeline.changes == []


@pytest.mark.parametrize("scored", [True, False])
def test_doubles_fits_only_the_margin(cast, desk, scored):
    pairs = ladders.create(Ladder(name="Pairs", slug="pairs", doubles=True), by=HOST)
    play_a_season(cast, pairs, 30, scored)
    if scored:
        settings = fitted(desk, "--ladder", "pairs")["settings"]
        assert {"since": None, **settings, "usual_margin": None} == Ladder.objects.last().rules[0]
    else:
        with pytest.raises(CommandError, match="There is nothing to fit"):
            desk.run("fit_rules", "--ladder", "pairs")


def test_an_event_that_is_being_rated_as_a_whole_must_finish_first(cast, desk):
    cast.use_rules("classic")
    play_a_season(cast, cast.ladder)
    event = events.create(Event(ladder=cast.ladder, name="Cup"), HOST)
    matches.enter(cast.ladder, [cast.result(cast.ann, cast.bo)], HOST, event=event.pk)
    with pytest.raises(CommandError, match="“Cup” is still running"):
        desk.run("fit_rules", "--apply")
    said = text_of(client_of(cast.admin).get(address(cast), {"tried": 48, "best": 30}))
    assert "“Cup” is still running" in said and "Preview these rules" not in said
    assert Ladder.objects.get().timeline.all == [PRESETS["classic"]]


def test_a_step_shows_progress_writes_nothing_and_waits_its_turn(cast, monkeypatch):
    monkeypatch.setattr("ratings.insights.admin.MAX_GAMES_A_REQUEST", 10)
    cast.base()
    admin = client_of(cast.admin)
    with replaying:
        waiting = admin.get(address(cast), {"tried": 0})
    assert "for someone else" in text_of(waiting) and waiting["Refresh"] == "2"
    with CaptureQueriesContext(connection) as made:
        step = admin.get(address(cast), {"tried": 0})
    assert "10 of 24" in text_of(step) and "?tried=10&" in step["Refresh"]
    assert {query["sql"].split()[0] for query in made} - {"DECLARE"} == {"SELECT"}  # a cursor


def test_without_script_the_button_leads_to_the_commands_rules(cast, desk, open_page, monkeypatch):
    monkeypatch.setattr("ratings.insights.admin.MAX_GAMES_A_REQUEST", 4000)
    play_a_season(cast, cast.ladder)
    page = open_page(address(cast), cast.admin, java_script_enabled=False)
    page.get_by_role("link", name="Find the best rules").click()
    expect(page.locator("#verdict")).to_contain_text("A change is worth it.", timeout=30_000)
    check_page(open_page(page.url, cast.admin))
    settings = fitted(desk)["settings"]
    page.get_by_role("button", name="Preview these rules").click()
    page.get_by_role("button", name="Change the rules").click()
    expect(page.get_by_text("The rules are changed.")).to_be_visible()
    assert Ladder.objects.get().rules[1] == {"since": str(cast.today), **settings}


def fit_a_file(desk, name, *options):
    """The log-loss of `fixed-32`, of `adaptive` and of the fitted rules, and their settings."""
    desk.run("import_results", data_file(name), "--rules", "fixed-32", *options)
    found = fitted(desk)
    ladders.change_rules(Ladder.objects.get(), PRESETS["adaptive"], None, HOST)
    losses = found["log_loss_in_use"], fitted(desk)["log_loss_in_use"], found["log_loss"]
    chosen = "newcomer_deviation", "yearly_drift", "newcomer_pull", "usual_margin"
    return [round(each, 4) for each in losses], [found["settings"][each] for each in chosen]


def test_real_table_football(desk):
    found = fit_a_file(desk, "club/foosball_singles.csv")
    assert found == ([0.4482, 0.4512, 0.4408], [500, 140, 0.7, 5.8])


def test_real_office_chess_gains_nothing_over_the_adaptive_rule(desk):
    columns = "--columns", "date,player1,player2,result"
    assert fit_a_file(desk, "club/office_chess.csv", *columns)[0] == [0.5072, 0.4609, 0.4729]


def test_real_squash(desk):
    desk.run("import_results", data_file("club/squash_box_league.csv"), "--rules", "fixed-32")
    said = " ".join(desk.run("fit_rules").split())
    assert "in use 0.6231" in said and "fitted 0.5062" in said and "18.8% less wrong" in said
