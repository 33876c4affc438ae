import pytest

from tests.journeys.busy_club import BusyClub


@pytest.mark.parametrize("seed", range(2, 14))
def test_ratings_and_pages_stay_right_whatever_is_done(cast, seed):
    BusyClub(cast, seed).live(30)
