import pytest

from ratings.figures import listed_change, points, signed, whole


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
