from tests.journeys.busy_club import BusyClub


def test_ratings_and_pages_stay_right_whatever_is_done(cast):
    BusyClub(cast, seed=1).live(10)
