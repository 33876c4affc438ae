from ratings.models import Match
from tests.journeys.busy_club import BusyClub, BusySquashClub


def test_ratings_and_pages_stay_right_whatever_is_done(cast):
    club = BusyClub(cast, seed=1)
    club.keizer_night()
    club.live(10)


def test_they_do_with_scores_and_a_margin_of_victory_too(cast):
    BusySquashClub(cast, seed=2).live(5)
    assert Match.objects.rated().exclude(count1=None).exists()
