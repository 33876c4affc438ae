"""Elo, game by game, under each preset and setting."""

from dataclasses import replace
from datetime import timedelta

import pytest

from ratings.elo.rules import DEFAULT_PRESET, PRESETS, Rules, Timeline, preset_of
from ratings.elo.steps import DRAW, LOSS, WIN, Reason
from tests.elo.ledgers import ANN, BO, CY, DAY, DEE, Ledger


@pytest.mark.parametrize(
    ("result", "ratings"),
    [(WIN, [1604.8, 1395.2]), (DRAW, [1594.8, 1405.2]), (LOSS, [1584.8, 1415.2])],
)
def test_1600_against_1400(result, ratings):
    assert Ledger("fixed-20", 1600, 1400).play(ANN, BO, result).ratings(digits=1) == ratings


@pytest.mark.parametrize(("rules", "change"), [("fixed-32", 16), ("fixed-16", 8)])
def test_equals_move_by_half_of_k_from_1500(rules, change):
    assert Ledger(rules).play(ANN, BO, WIN).ratings() == [1500 + change, 1500 - change]


@pytest.mark.parametrize(
    ("result", "ratings"), [(WIN, [1524.31, 1675.69]), (LOSS, [1492.31, 1707.69])]
)
def test_an_upset_moves_more_than_the_expected_result(result, ratings):
    assert Ledger("fixed-32", 1500, 1700).play(ANN, BO, result).ratings() == ratings


def test_each_player_moves_by_their_own_k():
    ledger = Ledger(DEFAULT_PRESET)
    ledger.seed(BO, 1500, games=30)
    assert ledger.play(ANN, BO, WIN).ratings() == [1520, 1490]


@pytest.mark.parametrize(("rules", "early", "usual"), [("fide", 40, 20), ("classic", 25, 15)])
def test_k_drops_after_30_games_counting_those_played_elsewhere(rules, early, usual):
    ledger = Ledger(rules)
    ledger.seed(BO, 1500, games=28)
    for _ in range(31):
        ledger.play(ANN, BO, DRAW)
    assert [step.k for step in ledger.steps(ANN)] == [early] * 30 + [usual]
    assert [step.k for step in ledger.steps(BO)] == [early] * 2 + [usual] * 29


@pytest.mark.parametrize(
    ("rules", "ratings"), [("fide", [2395, 2400]), ("classic", [2395, 2402.5])]
)
def test_k_10_is_for_good_under_fide_and_only_while_at_2400_under_classic(rules, ratings):
    ledger = Ledger(rules, 2400, 2400, 2395, games=30).play(ANN, BO, LOSS).play(ANN, CY, WIN)
    assert [step.rating for step in ledger.steps(ANN)] == ratings


def test_the_highest_tier_that_a_player_is_in_gives_their_k():
    rules = Rules(k=32, tiers=((2400, 16), (2100, 24)))
    ks = [Ledger(rules, each).play(ANN, BO, DRAW)[ANN].k for each in (2099.9, 2100, 2399, 2400)]
    assert ks == [32, 24, 24, 16]


def test_placement_games_come_before_a_newcomers_k():
    ledger = Ledger(replace(PRESETS["fide"], placement_games=2, placement_k=80))
    for _ in range(3):
        ledger.play(ANN, BO, DRAW)
    assert [step.k for step in ledger.steps(ANN)] == [80, 80, 40]


def test_classic_takes_the_expected_score_from_the_table():
    assert Ledger("classic", 1900, 1500).play(ANN, BO, WIN).ratings() == [1902, 1498]


def test_a_wider_gap_counts_as_the_largest():
    ledger = Ledger(Rules(k=32, largest_gap=400), 2200, 1400).play(ANN, BO, WIN)
    assert ledger.ratings() == [2202.91, 1397.09]


def test_the_floor_holds_the_loser_and_not_the_winner():
    ledger = Ledger(Rules(k=32, floor=1490)).play(ANN, BO, WIN)
    assert ledger.ratings() == [1516, 1490]


def test_losing_lifts_nobody_to_the_floor():
    ledger = Ledger(Rules(k=32, floor=1490), 1400, 1400).play(ANN, BO, WIN)
    assert ledger.ratings() == [1416, 1400]


def test_partners_move_by_their_own_k_from_the_teams_mean():
    ledger = Ledger("fide", 1600, 1400, 1550, 1650, games=30)
    ledger.seed(BO, 1400)
    ledger.play(ANN, CY, WIN, partner1=BO, partner2=DEE)
    assert ledger.ratings(ANN, BO, CY, DEE) == [1612.80, 1425.60, 1537.20, 1637.20]


def test_an_adjustment_adds_points_or_sets_the_rating_and_is_no_game():
    ledger = Ledger("fixed-32").play(ANN, BO, WIN)
    ledger.adjust(ANN, Reason.POINTS, -6).adjust(BO, Reason.STAND_AT, 1510)
    assert (ledger.ratings(), ledger[ANN].games) == ([1510, 1510], 1)
    assert ledger.play(ANN, BO, WIN).ratings() == [1526, 1494]


def test_a_newcomer_who_is_set_below_the_start_never_had_that_peak():
    assert Ledger("fide").adjust(ANN, Reason.STAND_AT, 1200)[ANN].peak == 1200


def test_a_season_pulls_everyone_part_of_the_way_back():
    ledger = Ledger("fixed-32", 1700, 1400).adjust(None, Reason.SEASON, 0.25)
    assert ledger.ratings() == [1650, 1425]


def test_a_new_rating_is_provisional_for_five_games_unless_it_is_seeded():
    ledger = Ledger("fixed-32", 1500)
    for _ in range(5):
        ledger.play(ANN, BO, DRAW)
    assert [step.provisional for step in ledger.steps(BO)] == [True] * 4 + [False]
    assert not any(step.provisional for step in ledger.steps(ANN))


def test_a_change_of_rules_applies_from_its_day_or_to_the_whole_history():
    later = DAY + timedelta(1)
    ledger = Ledger("fixed-32").play(ANN, BO, WIN).play(CY, DEE, WIN, later)
    assert ledger.change_rules("fixed-16", later).ratings(ANN, CY) == [1516, 1508]
    assert ledger.change_rules("fixed-20", None).ratings(ANN, CY) == [1510, 1510]


def test_a_second_change_of_rules_on_one_day_leaves_no_trace_of_the_first():
    timeline = Timeline(PRESETS["fide"]).changed(PRESETS["classic"], DAY)
    assert timeline.changed(PRESETS["fixed-16"], DAY).changes == [(DAY, PRESETS["fixed-16"])]


def test_a_change_of_rules_replaces_those_from_its_day_on():
    timeline = Timeline(PRESETS["fide"]).changed(PRESETS["classic"], DAY)
    timeline = timeline.changed(PRESETS["adaptive"], DAY + timedelta(9))
    timeline = timeline.changed(PRESETS["fixed-16"], DAY + timedelta(5))
    stored = Timeline.from_json(timeline.to_json())
    found = [preset_of(stored.on(DAY + timedelta(days))) for days in (-1, 0, 4, 5, 9)]
    assert found == ["fide", "classic", "classic", "fixed-16", "fixed-16"]
