"""A merge, and an undo after it, take away nothing that another list or a season holds."""

import pytest
from django.apps import apps

from ratings.ledger import day_order
from ratings.ledger.actors import HOST
from ratings.merging import services as merging
from ratings.models import Import, Member, PositionMove, RatingSnapshot, Standing
from ratings.seasons import services as seasons
from tests.cast import MARCH_2, MARCH_3, URL, client_of, text_of

MEANINGS = [["--starting-points"], ["--as-of", "2026-03-02"]]


def merge(kept, gone):
    return merging.merge(Member.objects.named(kept), Member.objects.named(gone), HOST)


def test_everything_with_a_place_in_a_day_moves_with_the_rest():
    tables = apps.get_app_config("ratings").get_models()
    placed = {each for each in tables if any(field.name == "place" for field in each._meta.fields)}
    assert placed - {RatingSnapshot, Standing, PositionMove} == set(day_order.IN_ORDER)


@pytest.mark.parametrize("meaning", MEANINGS)
@pytest.mark.parametrize("jons", [1800, 1450])
@pytest.mark.parametrize(("kept", "gone"), [("John", "Jon"), ("Jon", "John")])
@pytest.mark.parametrize("undone", ["John", "Jon"])
def test_undoing_one_list_of_a_merged_member_leaves_the_others_rating(
    desk, meaning, jons, kept, gone, undone
):
    ratings, imports = {"John": 1800, "Jon": jons}, {}
    for name, rating in ratings.items():
        desk.members([f"{name},{rating}"], *meaning)
        imports[name] = Import.objects.first().pk
    merge(kept, gone)
    assert desk.ratings() == {kept: ratings[kept]}
    desk.run("undo_import", imports.pop(undone))
    [(other, number)] = imports.items()
    assert desk.ratings() == {kept: ratings[other]}
    desk.run("undo_import", number)
    assert desk.ratings() == {}


def test_a_starting_point_that_was_typed_outlasts_the_list_of_a_duplicate(desk, cast):
    cast.seed(cast.ann, 1800)
    desk.members(["Anne,1800"])
    merge("Ann Archer", "Anne")
    desk.run("undo_import", Import.objects.get().pk)
    assert cast.ratings(cast.ann) == [1800]


def test_a_count_of_games_alone_does_not_displace_a_starting_rating(desk, cast):
    cast.seed(cast.ann, None, 30)
    desk.members(["Anne,1800"])
    kept = merge("Ann Archer", "Anne")
    assert kept.starting_points.values_list("rating", "games").get() == (1800, 30)


def test_an_address_that_both_lists_gave_outlasts_one_of_them(desk):
    for name in ("John", "Jon"):
        desk.members([f"{name},john@example.org"], header="name,email")
    merge("Jon", "John")
    desk.run("undo_import", Import.objects.first().pk)
    assert Member.objects.get().email == "john@example.org"


@pytest.mark.parametrize("rows", [["Kate,1900", "Katie,1450"], ["Katie,1450", "Kate,1900"]])
def test_of_two_ratings_in_one_list_the_kept_members_stands(desk, rows):
    desk.members([rows[0], "Lee,1600", rows[1]], *MEANINGS[1])
    merge("Kate", "Katie")
    assert desk.ratings() == {"Kate": 1900, "Lee": 1600}


def test_a_game_between_the_two_lists_of_a_day_still_counts(desk, cast):
    desk.members(["Ann Archer,1500"], *MEANINGS[1])
    cast.play(cast.ann, cast.bo, day=MARCH_2)
    desk.members(["Anne,1450"], *MEANINGS[1])
    merge("Ann Archer", "Anne")
    assert cast.ratings() == [1516, 1484, 1500]


def test_a_merged_member_has_one_line_in_a_closed_season(desk, cast):
    desk.results(["2026-03-01,Anne,Bo Baker,1-0", "2026-03-02,Ann Archer,Cy Cooper,1/2-1/2"])
    desk.results(["2026-03-02,Anne,Cy Cooper,1-0"])
    season = seasons.close(cast.ladder, "Spring", MARCH_3, by=HOST, after=None)
    merge("Ann Archer", "Anne")
    lines = season.lines.values_list("member__name", "rank", "games", "wins", "draws", "is_top")
    assert list(lines) == [
        ("Ann Archer", 1, 3, 2, 1, True),
        ("Cy Cooper", 2, 2, 0, 1, False),
        ("Bo Baker", 3, 1, 0, 0, False),
    ]
    assert "Ann Archer" in text_of(client_of(cast.bo).get(f"{URL}seasons/{season.pk}/"))
