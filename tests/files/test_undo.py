import pytest
from django.core.management import CommandError

from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Alias, Event, Import, Ladder, Match, Member, StartingPoint
from ratings.seasons import services as seasons
from tests.cast import MARCH_3
from tests.competitions.test_trf import TEXT
from tests.outside_data import data_file

ROWS = ["2026-02-01,Annie,Dee,0-1", "2026-02-02,Ed,Bo Baker,1-0"]


def undo(desk, which=0):
    return desk.run("undo_import", Import.objects.all()[which].pk)


def test_undo_leaves_the_club_as_it_was_and_the_file_can_come_again(desk, cast):
    cast.base()
    before = desk.standings()
    desk.results(ROWS, "--same", "Annie=Ann Archer")
    matches.void(Match.objects.oldest_first()[0].pk, HOST)
    assert "file.csv, 2 games to main" in desk.run("undo_import")
    assert undo(desk) == "Removed: 2 games, 2 members.\n"
    assert desk.standings() == before and not Alias.objects.exists()
    assert "2 new games" in desk.results(ROWS)
    with pytest.raises(CommandError, match="no such import"):
        desk.run("undo_import", 10**30)


def test_members_stay_for_as_long_as_the_club_has_a_use_for_them(desk, cast):
    desk.results(ROWS)
    desk.results([*ROWS, "2026-02-03,Annie,Ed,1-0"])
    cast.play(Member.objects.named("Dee"), cast.cy, day=MARCH_3)
    undo(desk, 1)
    assert desk.ratings()["Annie"] == desk.ratings()["Dee"] == 1516
    undo(desk)
    assert [name for name in ("Annie", "Dee", "Ed") if Member.objects.named(name)] == ["Dee"]


@pytest.mark.parametrize("meaning", [["--starting-points"], ["--as-of", "2026-03-02"]])
def test_undoing_a_list_restores_ratings_starting_points_and_addresses(desk, cast, meaning):
    cast.seed(cast.ann, 1550, 3)
    cast.base()
    before = desk.standings()
    rows = ["Ann Archer,1900,50,ann@example.org", "Bo Baker,1200,9,", "Dee,1300,7,"]
    desk.members(rows, *meaning, header="name,rating,games,email")
    assert desk.standings() != before
    undo(desk)
    assert desk.standings() == before
    assert list(StartingPoint.objects.values_list("rating", "games")) == [(1550, 3)]
    assert not Member.objects.exclude(email="").exists()


def test_a_ladder_that_the_import_made_goes_with_it(desk, cast):
    desk.results(ROWS, "--ladder", "mian")
    assert "the ladder Mian" in undo(desk)
    assert Ladder.objects.count() == 1


def test_an_imported_event_is_undone_with_its_members(desk, cast):
    before = desk.standings()
    desk.run("import_event", data_file("trf/online_swiss_byes.trf"))
    assert "56 games, 13 members" in undo(desk)
    assert desk.standings() == before and not Event.objects.exists()


def test_a_junior_who_was_made_private_is_still_so_after_an_undo_and_a_new_import(desk, cast):
    desk.results(ROWS)
    members.update(Member.objects.named("Dee"), HOST, is_private=True)
    undo(desk)
    desk.results(ROWS)
    assert Member.objects.named("Dee").is_private


def test_an_address_that_was_typed_since_stays(desk, cast):
    desk.members(["Ann Archer,an@example.org", "Dee,", "Ed,ed@example.org"], header="name,email")
    members.update(cast.ann, HOST, email="ann@example.org")
    members.update(Member.objects.named("Dee"), HOST, email="dee@example.org")
    undo(desk)
    addresses = Member.objects.exclude(email="").values_list("email", flat=True)
    assert list(addresses) == ["ann@example.org", "dee@example.org"]


def test_two_lists_undone_oldest_first_leave_no_rating_of_either(desk, cast):
    cast.seed(cast.ann, 1550)
    desk.members(["Ann Archer,1600"])
    desk.members(["Ann Archer,1700"])
    undo(desk, 1)
    assert cast.ratings(cast.ann) == [1700]
    undo(desk)
    assert cast.ratings(cast.ann) == [1550]


def test_a_member_of_two_imported_events_goes_with_the_last_of_them(desk, cast):
    before = desk.standings()
    for text in (TEXT, TEXT.replace("26/03/", "26/04/")):
        desk.run("import_event", desk.file(text, "cup.trf"), "--another")
    undo(desk, 1)
    undo(desk)
    assert desk.standings() == before


def test_a_ladder_with_a_closed_season_stays(desk, cast):
    desk.results(ROWS, "--ladder", "blitz")
    season = seasons.close(Ladder.objects.get(slug="blitz"), "Winter", MARCH_3, after=None, by=HOST)
    undo(desk)
    assert season.lines.count() == 4
