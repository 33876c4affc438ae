from datetime import date, timedelta
from math import sqrt
from random import Random
from statistics import median

import pytest

from ratings.elo import glicko, places
from ratings.elo.expectation import by_formula
from ratings.elo.replay import deviation_at, rate_game
from ratings.elo.rules import PRESETS, Rules
from ratings.elo.steps import LOSS, WIN, Game, Players, starting_point
from ratings.errors import Refused
from tests.elo.ledgers import ANN, BO, CY, DAY, Ledger


def test_glickmans_example():
    """A period's games add up in the precision, so one game's terms give his figures for three."""
    precision, pull = 1 / 200**2, 0
    for opponent, deviation, score in (1400, 30, WIN), (1550, 100, LOSS), (1700, 300, LOSS):
        expected, k, after = glicko.terms(1500 - opponent, 200, deviation)
        precision += 1 / after**2 - 1 / 200**2
        pull += k * (score - expected) / after**2
    assert (round(1500 + pull / precision, 1), round(precision**-0.5, 1)) == (1464.1, 151.4)


def test_two_newcomers_play_and_meet_again_two_years_later():
    ledger = Ledger("adaptive").play(ANN, BO, WIN, date(2026, 3, 1))
    assert ledger.ratings() == [1662.21, 1337.79]
    assert {round(ledger[each].deviation, 2) for each in (ANN, BO)} == {290.23}
    assert ledger.play(BO, ANN, WIN, date(2028, 3, 1)).ratings() == [1418.96, 1581.04]
    assert {round(ledger[each].deviation, 2) for each in (ANN, BO)} == {272.82}


def test_the_deviation_starts_at_350_or_150_and_grows_by_70_a_year_up_to_350():
    ledger = Ledger("adaptive", 1500)
    assert [
        deviation_at(ledger[each], places.on(DAY), PRESETS["adaptive"]) for each in (ANN, BO)
    ] == [150, 350]
    assert glicko.grown(100, 1461, glicko.YEARLY_DRIFT, glicko.NEWCOMER_DEVIATION) == pytest.approx(
        sqrt(100**2 + 4 * 70**2)
    )
    assert glicko.grown(340, 1461, glicko.YEARLY_DRIFT, glicko.NEWCOMER_DEVIATION) == 350


def test_a_player_with_games_enters_the_rule_at_150():
    ledger = Ledger("fide").play(ANN, BO, WIN).change_rules("adaptive", DAY + timedelta(1))
    assert [
        deviation_at(ledger[each], places.on(DAY), PRESETS["adaptive"]) for each in (ANN, CY)
    ] == [150, 350]


def test_a_prediction_allows_for_both_deviations():
    assert glicko.prediction(200, 30, 40) == by_formula(glicko.weight(50) * 200)
    assert round(glicko.prediction(100, 80, 150), 3) == 0.624


@pytest.mark.parametrize(
    "mix", [{"table": True}, {"placement_games": 5}, {"largest_gap": 400}, {"events": "sum"}]
)
def test_it_does_not_mix_with_elos_settings(mix):
    with pytest.raises(Refused, match="adaptive rule rates game by game"):
        Rules(adaptive=True, **mix)


def games_to_find_their_level(rules, seed):
    """A newcomer of strength 1900 plays weekly, against any of 30 regulars rated rightly."""
    dice = Random(seed)
    strengths = {member: dice.gauss(1500, 200) for member in range(1, 31)}
    players = Players(1500.0)
    for member, strength in strengths.items():
        players[member] = starting_point(member, strength, seeded=True, prior_games=30)
    for played in range(1, 1000):
        opponent = dice.choice(list(strengths))
        result = float(dice.random() < by_formula(1900 - strengths[opponent]))
        game = Game(places.on(DAY + timedelta(weeks=played)), played, 0, opponent, result)
        players.update((step.member, step) for step in rate_game(game, players, rules))
        if abs(players[0].rating - 1900) <= 100:
            return played
    raise AssertionError("The newcomer never got there.")


def test_an_underrated_newcomer_finds_their_level_in_a_quarter_of_the_games():
    medians = {
        name: median(games_to_find_their_level(PRESETS[name], seed) for seed in range(501))
        for name in ("adaptive", "fixed-32")
    }
    assert medians["adaptive"] <= medians["fixed-32"] / 4
    assert medians == {"adaptive": 4, "fixed-32": 52}  # as the docs give them
