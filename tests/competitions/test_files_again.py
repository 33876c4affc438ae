"""An event's file coming back, to the same club or another."""

from datetime import date

import pytest
from django.core.management import CommandError
from django.test import Client

from ratings.competitions.queries.events import fresh_state
from ratings.competitions.services import events
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Event, Ladder, Match, Member
from tests.cast import client_of
from tests.competitions.evening import Evening, field
from tests.competitions.organiser import page_of
from tests.competitions.test_files import run, upload
from tests.competitions.test_trf import line, points_by_other_readers

LONG = "Maria Alexandra Wolfeschlegelsteinhausen"


def two(first="2 w 1", second="1 b 0", *headers, names=("Ada", "Bram")):
    lines = [line(1, names[0], 1590, "", first), line(2, names[1], 1580, "", second)]
    return "\n".join([*(headers or ["042 2026/03/02"]), *lines])


@pytest.fixture
def load(db, tmp_path):
    def load(text, *options):
        (path := tmp_path / "event.trf").write_text(text, encoding="utf-8")
        return run("import_event", path, *options)

    return load


def download(cast, event):
    return client_of(cast.admin).get(f"/ladders/main/events/{event.pk}/event.trf").content.decode()


def copy_of(evening, load):
    ladders.create(Ladder(name="Other", slug="other"), by=HOST)
    load(download(evening.cast, evening.event), "--ladder", "other")
    return fresh_state(Event.objects.get(ladder__slug="other"))


def test_an_events_own_file_is_known_with_a_name_that_it_cuts(cast):
    evening = Evening(cast, [cast.ann, members.add(LONG, HOST)])
    evening.play()
    assert "would count twice" in upload(cast, download(cast, evening.event))
    assert (Match.objects.count(), Member.objects.count()) == (1, 5)


@pytest.mark.parametrize("written", [LONG[:33], "Wolfeschlegelsteinhausen, Maria A"])
def test_a_name_that_was_cut_means_the_member(cast, load, written):
    member = members.add(LONG, HOST)
    assert "1 new member" in load(two(names=(written, "Bram")))
    assert Match.objects.get().player1 == member


def test_a_cut_name_that_fits_two_members_is_refused(cast):
    for name in (LONG, LONG + "er"):
        members.add(name, HOST)
    assert "could be" in upload(cast, two(names=(LONG[:33], "Bram")))


def test_a_visitors_download_is_known_without_its_private_names(cast):
    evening = Evening(cast, [cast.ann, members.add("Dee Dunn", HOST, is_private=True)])
    evening.play()
    cast.make_public()
    assert "count twice" in upload(cast, Client().get(evening.url + "event.trf").content.decode())


@pytest.mark.parametrize("is_deleted", [False, True])
def test_the_same_file_with_another_date_is_asked_about(load, is_deleted):
    load(two())
    if is_deleted:
        events.delete(Event.objects.get(), HOST)
    with pytest.raises(CommandError, match=r"count twice.*--another"):
        load(two(), "--date", "2026-04-06")
    assert Match.objects.count() == 1
    assert "1 game" in load(two(), "--date", "2026-04-06", "--another")


def test_the_same_players_with_other_results_on_another_day_are_a_new_event(load):
    load(two())
    assert "1 game" in load(two("2 w 0", "1 b 1", "042 2026/03/09"))


@pytest.mark.parametrize(("first", "second", "points"), [("W", "L", 1), ("D", "D", 0.5)])
def test_games_marked_unrated_are_friendlies(load, first, second, points):
    load(two(f"2 w {first}", f"1 b {second}"))
    assert list(Match.objects.values_list("kind", "result")) == [("friendly", points)]


def test_a_friendly_that_is_here_as_a_forfeit_is_offered_as_a_correction(load):
    load(two("2 w +", "1 b -"))
    with pytest.raises(CommandError, match=r"differs from it in 1 result.*--correct"):
        load(two("2 w W", "1 b L"))
    assert "Corrected 1 result" in load(two("2 w W", "1 b L"), "--correct")
    assert list(Match.objects.values_list("kind", "status")) == [("friendly", "confirmed")]


def test_a_friendly_comes_back_a_friendly(cast, load):
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.play()
    game = Match.objects.get()
    matches.correct(game.pk, game.as_result._replace(kind="friendly"), HOST)
    assert [each.kind for each in copy_of(evening, load).games] == ["friendly"]


@pytest.mark.parametrize("is_finished", [False, True])
@pytest.mark.parametrize(
    "system", ["swiss", "swiss_seeded_once", "round_robin", "double", "casual"]
)
def test_an_event_comes_back_as_it_was(cast, load, system, is_finished):
    evening = Evening(cast, field(5), system=system, planned_rounds=5, colours=False)
    evening.play()
    evening.play("draw")
    if is_finished:
        evening.finish()
    state, copy = evening.state, copy_of(evening, load)
    assert (copy.event.system, copy.event.colours) == (system, False)
    assert (copy.progress, copy.lots) == (state.progress, state.lots)
    assert list(map(set, copy.plain)) == list(map(set, state.plain))


@pytest.mark.parametrize(("planned", "is_finished"), [(5, False), (1, True)])
def test_another_programs_event_is_finished_once_its_rounds_are(load, planned, is_finished):
    load(two("2 w 1", "1 b 0", "042 2026/03/02", f"XXR {planned}"))
    assert Event.objects.get().is_finished == is_finished


def test_a_bye_of_half_a_point_is_not_given_twice_and_stays_a_bye(cast, load):
    players = [
        line(1, "Ada", 1590, "2.0", "2 w 1", "3 b 1"),
        line(2, "Bram", 1580, "1.0", "1 b 0", "5 w 1"),
        line(3, "Cleo", 1570, "1.0", "4 w 1", "1 w 0"),
        line(4, "Dov", 1560, "0.5", "3 b 0", "0000 - U"),
        line(5, "Eli", 1550, "0.5", "0000 - U", "2 b 0"),
    ]
    load("\n".join(["042 2026/03/02", *players]))
    event = Event.objects.get()
    page = page_of(cast.admin, f"/admin/ratings/event/{event.pk}/run/")
    page.press("do", "reopen").press("do", "pair")
    bye = fresh_state(event).boards[2][-1]
    assert bye.first.name in ("Bram", "Cleo") and bye.first_points == 0.5
    text = download(cast, event)
    assert (text.count("0000 - U"), text.count("0000 - H")) == (3, 0)
    assert sum(points_by_other_readers(text)) == 5.5


@pytest.mark.parametrize(
    ("end", "options"),
    [("15/06/2025", []), ("15/06/2025", ["--date=2025-05-04"]), ("", ["--date=2025-05-04"])],
)
def test_the_end_or_a_given_date_settles_an_ambiguous_start(load, end, options):
    load(two("2 w 1", "1 b 0", "042 04/05/2025", f"052 {end}"), *options)
    assert Match.objects.get().played_on == date(2025, 5, 4)


@pytest.mark.parametrize(("cell", "status"), [("Z", "here"), ("-", "here"), ("H", "bye")])
def test_a_column_without_a_game_is_no_round(load, cell, status):
    assert "round 2 holds no game" in load(two(f"   2 w 1  0000 - {cell}".rjust(20), "1 b 0"))
    state = fresh_state(Event.objects.get())
    assert (len(state.rounds), state.entrants[0].status) == (1, status)


def test_a_file_that_names_an_unknown_system_is_refused(cast):
    text = two("2 w 1", "1 b 0", "042 2026/03/02", "### Club Ladder: system=pyramid")
    assert "Line 2: “pyramid” is no system" in upload(cast, text)


def test_a_download_keeps_a_cyrillic_name(cast):
    evening = Evening(cast, [cast.ann])
    events.update(evening.event, {"name": "Кубок"}, HOST)
    assert "%D0%BA" in client_of(cast.ann).get(evening.url + "event.trf")["Content-Disposition"]
