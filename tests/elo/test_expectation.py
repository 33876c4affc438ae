import csv

import pytest

from ratings.elo.expectation import by_formula, by_table, performance, performance_by_formula
from ratings.elo.tournament import forecast
from tests.outside_data import data_file

PRINTED = {
    0: 0.50, 25: 0.53, 50: 0.57, 100: 0.64, 150: 0.70, 200: 0.76, 250: 0.81, 300: 0.85,
    350: 0.89, 400: 0.92, 450: 0.94, 500: 0.96, 735: 0.99, 736: 1.00,
}  # fmt: skip


def rows(name):
    return list(csv.reader(data_file(name).read_text().splitlines()))[1:]


@pytest.mark.parametrize(("gap", "expected"), [(0, 0.50), (200, 0.76), (400, 0.91)])
def test_the_formula(gap, expected):
    assert round(by_formula(gap), 2) == expected
    assert by_formula(gap) + by_formula(-gap) == pytest.approx(1)


def test_no_gap_is_too_wide_for_the_formula():
    assert (by_formula(-1e6), by_formula(1e6)) == (0, 1)


@pytest.mark.parametrize(("gap", "expected"), PRINTED.items())
def test_the_table(gap, expected):
    assert (by_table(gap), by_table(-gap)) == (expected, round(1 - expected, 2))


def test_the_table_is_looked_up_with_the_gap_rounded():
    assert [by_table(gap) for gap in (3.49, 3.5, -3.49, -3.5)] == [0.50, 0.51, 0.50, 0.49]


def test_every_gap_agrees_with_fides_table():
    table = rows("fide/expected_score.csv")
    assert len(table) == 51
    for low, high, expected in table:
        gaps = range(int(low), int(high or 5000) + 1)
        assert {by_table(gap) for gap in gaps} == {float(expected)}


def test_every_performance_agrees_with_fides_table():
    table = rows("fide/performance.csv")
    assert len(table) == 101
    for share, gap in table:
        assert performance(1500, round(float(share) * 100), 100) == 1500 + int(gap)


def test_a_performance_by_formula_is_the_rating_that_expects_the_score():
    assert by_formula(performance_by_formula(1500, 6, 9) - 1500) == pytest.approx(6 / 9)
    assert performance_by_formula(1500, 0, 9) is performance_by_formula(1500, 9, 9) is None


@pytest.mark.parametrize(
    ("rating", "expected", "changes"),
    [(1600, 5.76, {5.5: -3.9, 6: 3.6}), (1400, 3.24, {3: -3.6, 3.5: 3.9})],
)
def test_a_forecast_gives_the_half_points_on_either_side(rating, expected, changes):
    found = forecast(rating, 15, [1500] * 9, by_table, by_average=True)
    assert round(found.expected, 2) == expected
    assert {points: round(found.change(points), 1) for points in found.either_side} == changes


@pytest.mark.parametrize(("rating", "scores"), [(1500, [1.5, 2.5]), (3000, [3.5]), (0, [0.5])])
def test_the_scores_on_either_side_are_possible_ones_that_move_the_rating(rating, scores):
    assert forecast(rating, 15, [1500] * 4, by_table, by_average=True).either_side == scores
