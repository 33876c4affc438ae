import pytest

from ratings.elo.activity import active_since


def test_with_weekly_play_the_limit_is_in_calendar_days():
    assert active_since(range(1000, 0, -7), 90) == 910


def test_a_break_counts_as_14_days():
    assert active_since([1000, *range(880, 0, -1)], 90) == 880 - (90 - 14)


@pytest.mark.parametrize(("days", "limit"), [([1000, 100], None), ([], 90), ([1000, 100], 90)])
def test_nobody_is_inactive_without_a_limit_or_enough_playing_time(days, limit):
    assert active_since(days, limit) == 0
