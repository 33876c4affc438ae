from decimal import Decimal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ratings.figures import listed_change, listed_movement, movement, points, signed, whole


def test_halves_round_up():
    assert [whole(each) for each in (1500.49, 1500.5, 1501.5)] == [1500, 1501, 1502]


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [(1500.4, 1508.6, "+9"), (1500.6, 1492.4, "−9"), (2200, 2200.3, "+0.3"), (1500, 1500, "0")],
)
def test_a_listed_change_is_that_of_the_shown_ratings_unless_that_hides_it(before, after, shown):
    assert listed_change(before, after) == shown


def test_a_tiny_change_gets_the_digits_that_show_it():
    assert [signed(each) for each in (7.69, -0.04, 0.004, 0)] == ["+7.7", "−0.04", "+0.004", "0.0"]


def test_points_are_quoted_in_halves():
    assert [points(each) for each in (0, 0.5, 3, 5.5)] == ["0", "½", "3", "5½"]


@pytest.mark.parametrize("shown_as", [movement, listed_movement])
@given(before=st.floats(-100, 5000), change=st.floats(-400, 400) | st.floats(-0.1, 0.1))
@example(before=1681.84, change=-13.97)
def test_two_ratings_and_their_change_add_up_as_shown_and_each_is_right(shown_as, before, change):
    shown = [Decimal(each.replace("−", "-")) for each in shown_as(before, before + change)]
    assert shown[0] + shown[2] == shown[1]
    last_digit = 10 ** shown[0].as_tuple().exponent
    ratings = pytest.approx([before, before + change], rel=0, abs=0.5001 * last_digit)
    assert [float(each) for each in shown[:2]] == ratings
    assert shown[2] * Decimal(change) > 0 or abs(change) < 0.001


def test_a_second_decimal_is_shown_only_where_one_would_not_add_up():
    assert movement(1681.84, 1667.87) == ("1681.84", "1667.87", "−13.97")
    assert movement(1681.84, 1667.83) == ("1681.8", "1667.8", "−14.0")
    assert movement(1500, 1500) == ("1500.0", "1500.0", "0.0")
