from itertools import permutations

import pytest

from ratings.elo.rules import Rules
from ratings.elo.steps import DRAW, LOSS, WIN
from tests.elo.ledgers import ANN, BO, CY, DEE, Ledger

EVENT = 7


@pytest.mark.parametrize(
    ("rating", "points", "expected", "change"),
    [(1600, 5.5, 5.76, -3.9), (1600, 6, 5.76, 3.6), (1400, 3, 3.24, -3.6), (1400, 3.5, 3.24, 3.9)],
)
def test_nine_games_against_an_average_of_1500(rating, points, expected, change):
    ledger = Ledger("classic", rating, *range(1300, 1701, 50), games=30)
    for played in range(9):
        ledger.play(ANN, BO + played, min(max(points - played, 0), 1), event=EVENT)
    assert round(sum(step.expected for step in ledger.steps(ANN)), 2) == expected
    assert round(ledger[ANN].rating - rating, 1) == change


def test_the_peak_is_where_an_event_ends_and_not_where_it_passes():
    ledger = Ledger("classic", 1500, 1500, 1500, 1500, games=30)
    for opponent, result in [(BO, WIN), (CY, WIN), (DEE, LOSS)]:
        ledger.play(ANN, opponent, result, event=EVENT)
    assert ledger[ANN].peak == ledger[ANN].rating == 1507.5


def two_out_of_three(rules, order=(0, 1, 2)):
    ledger = Ledger(rules, 1600, 1200, 1550, 1750)
    for game in order:
        ledger.play(ANN, *[(BO, WIN), (CY, WIN), (DEE, LOSS)][game], event=EVENT)
    return ledger


@pytest.mark.parametrize(("events", "rating"), [("sum", 1604.46), ("average", 1601.60)])
def test_by_the_sum_or_the_average_opponent_in_any_order(events, rating):
    for order in permutations(range(3)):
        assert two_out_of_three(Rules(k=20, events=events), order).ratings(ANN) == [rating]


@pytest.mark.parametrize(
    ("events", "opponents"), [("sum", [1200, 1550, 1750]), ("average", [1500] * 3)]
)
def test_each_game_has_a_step_with_its_share(events, opponents):
    steps = two_out_of_three(Rules(k=20, events=events)).steps(ANN)
    assert [step.opponent for step in steps] == opponents
    for step in steps:
        assert step.change == pytest.approx(20 * (step.score - step.expected))


def test_an_unfinished_event_moves_nobody_unless_it_goes_game_by_game():
    for rules, games in ("classic", 0), ("fide", 3):
        ledger = two_out_of_three(rules)
        ledger.unfinished.add(EVENT)
        assert ledger[ANN].games == games


def test_an_event_takes_the_ratings_and_k_at_the_place_of_its_last_game():
    ledger = Ledger("classic", 1500, 1500, 1500, 1500, games=29)
    ledger.play(ANN, BO, DRAW, event=EVENT).play(ANN, DEE, WIN).play(ANN, CY, DRAW, event=EVENT)
    outside, *shares = ledger.steps(ANN)
    assert (outside.k, outside.rating) == (25, 1512.5)
    assert [(step.k, step.side) for step in shares] == [(15, 1512.5)] * 2


def test_the_floor_applies_to_an_event_as_a_whole():
    rules = Rules(k=20, events="sum", floor=1500)
    ledger = Ledger(rules).play(ANN, BO, LOSS, event=EVENT).play(ANN, CY, WIN, event=EVENT)
    assert ledger.ratings(ANN, BO, CY) == [1500, 1510, 1500]
