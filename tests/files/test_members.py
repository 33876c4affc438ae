import pytest
from django.core.management import CommandError

from ratings.ledger.actors import HOST
from ratings.members.services import erasure
from ratings.models import Adjustment, Import, Member, Standing
from ratings.seasons import services as seasons
from tests.cast import MARCH_2

GAMES = ["2026-03-01,Ann,Bo,1-0", "2026-03-02,Bo,Cy,1-0", "2026-03-02,Ann,Cy,1-0"]
TODAY = {"Ann": 1800, "Bo": 1400, "Cy": 1650}
AS_OF = "--as-of", "2026-03-02"


def todays_list(desk):
    rows = [f"{name},{rating},30" for name, rating in TODAY.items()]
    return desk.members(rows, *AS_OF, header="name,rating,games")


def test_ratings_are_starting_points_on_a_ladder_without_games(desk):
    rows = ["Ann,1600,40,ann@example.org", "Bo,1400,,", "Cy,,,"]
    desk.members(rows, "--rules", "fixed-32", header="name,rating,games,email")
    assert "Nothing new" in desk.members(rows, header="name,rating,games,email")
    desk.results(GAMES[:1])
    assert desk.ratings() == {"Ann": 1607.69, "Bo": 1392.31, "Cy": 1500}
    assert Member.objects.get(name="Ann").email == "ann@example.org"


def test_on_a_ladder_with_games_it_never_guesses(desk):
    desk.results(GAMES[:1], "--rules", "fixed-32")
    with pytest.raises(CommandError, match=r"--as-of.*--starting-points"):
        desk.members(["Ann,1600", "Bo,1400"])
    assert "1 new member" in desk.members(["Dee"], header="name")
    desk.members(["Ann,1600", "Bo,1400"], "--starting-points")
    assert desk.ratings()["Ann"] == 1607.69


@pytest.mark.parametrize("list_first", [True, False])
def test_todays_list_and_old_results_leave_everyone_on_todays_rating(desk, list_first):
    steps = [lambda: todays_list(desk), lambda: desk.results(GAMES)]
    for step in (steps if list_first else steps[::-1]) * 2:
        step()
    assert desk.ratings() == TODAY and Adjustment.objects.count() == 3
    assert set(Standing.objects.values_list("prior_games", flat=True)) == {28}
    desk.results(["2026-03-03,Cy,Bo,1-0"])
    assert desk.ratings()["Cy"] == 1653.83  # K 20: the list gave her 30 games.


def test_a_lists_count_of_games_leaves_earlier_games_as_they_were_rated(desk):
    desk.results([*GAMES, "2026-03-02,Dee,Ann,1-0"])
    before = desk.ratings(), desk.ratings("--as-of", "2026-03-01")
    todays_list(desk)
    assert desk.ratings() == before[0] | TODAY
    assert desk.ratings("--as-of", "2026-03-01") == before[1]


def test_a_member_seeded_after_a_seasons_pull_stays_after_it_when_old_results_follow(desk, cast):
    desk.members(["Ann Archer,1600"], "--as-of", cast.today)
    cast.play(cast.ann, cast.bo)
    seasons.close(cast.ladder, "Spring", cast.today, 0.5, by=HOST, after=None)
    cast.seed(cast.cy, 1800)
    desk.results([f"{cast.today},Dee,Ed,1-0"])
    assert cast.ratings(cast.cy) == [1800]


def test_a_game_reported_after_the_list_still_counts_when_old_results_follow(desk, cast):
    desk.members(["Ann Archer,1600", "Bo Baker,1400"], *AS_OF)
    cast.play(cast.ann, cast.bo, day=MARCH_2)
    for times in (1, 2):
        desk.results(["2026-03-02,Ann Archer,Bo Baker,0-1"] * times)
        assert cast.ratings(cast.ann, cast.bo) == [1607.69, 1392.31]
    cast.play(cast.ann, cast.cy, day=MARCH_2)
    assert cast.ratings(cast.ann)[0] > 1607.69


def test_a_list_replaces_no_email_and_brings_no_erased_member_back(desk, cast):
    erasure.erase(cast.bo, HOST)
    for address in ("one@example.org", "two@example.org"):
        desk.members([f"Ann Archer,{address}", "Bo Baker,bo@example.org"], header="name,email")
    assert set(Member.objects.values_list("email", flat=True)) == {"", "one@example.org"}
    assert not Member.objects.named("Bo Baker") and Import.objects.count() == 1


def test_a_rating_that_no_ladder_takes_is_a_bad_row(desk):
    with pytest.raises(CommandError, match="Line 3: A rating is from 0 to 5000"):
        desk.members(["Ann,1500", "Bo,9000"])
    assert not Member.objects.exists()
