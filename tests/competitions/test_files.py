from io import StringIO

import pytest
import trf
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from ratings import names
from ratings.competitions.queries.events import fresh_state
from ratings.competitions.services import events
from ratings.elo.steps import LOSS
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import erasure, members
from ratings.models import Event, Match, Member
from tests.cast import MARCH_1, client_of, text_of
from tests.competitions.evening import Evening, field
from tests.competitions.test_trf import TEXT, points_by_other_readers
from tests.outside_data import data_file


def run(*arguments):
    call_command(*map(str, arguments), stdout=(said := StringIO()))
    return said.getvalue()


def upload(cast, text):
    file = SimpleUploadedFile("cup.trf", text.encode())
    sent = {"file": file, "ladder": cast.ladder.pk}
    return text_of(client_of(cast.admin).post("/admin/ratings/event/import/", sent, follow=True))


def points_in(text):
    people = (each for each in trf.loads(text).players if each.name != "spielfrei")
    return {names.key(each.name): each.points for each in people}


@pytest.mark.parametrize(
    ("name", "games"),
    [("open_swiss_2005", 970), ("online_swiss_byes", 56), ("online_all_play_all", 36)],
)
def test_a_real_file_comes_in_and_goes_out_with_its_points(db, tmp_path, name, games):
    source, copy = data_file(f"trf/{name}.trf"), tmp_path / "copy.trf"
    assert f"{games} games" in run("import_event", source)
    stated, event = points_in(source.read_text()), Event.objects.get()
    keys = dict(Member.objects.values_list("pk", "key"))
    assert {keys[each.player]: each.points for each in fresh_state(event).placings} == stated
    assert event.is_finished and ledger.verify(event.ladder) == []

    run("export_event", copy)
    assert points_in(copy.read_text()) == stated
    assert sum(points_by_other_readers(copy.read_text())) == sum(stated.values())
    assert "already in" in run("import_event", source)
    assert Match.objects.rated().count() == games


def test_an_uploaded_event_can_be_played_on(cast):
    assert "1 game. Added 3 new members" in upload(cast, TEXT)
    ann, bo, cy = map(Member.objects.named, ("Ann", "Bo", "Cy"))
    assert cast.ratings(ann, bo, cy) == [1611.52, 1488.48, 1400]
    assert cast.report(bo, cy).event_id == Event.objects.get(is_finished=False).pk


def test_a_name_with_the_surname_first_means_the_member(cast):
    assert "2 new members" in upload(cast, TEXT.replace("Ann        ", "Archer, Ann"))
    assert cast.ratings(cast.ann) == [1516]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("042 2026/03/01\n132", "999", "Give its date"),
        ("26/03/15", "66/03/15", "future"),
        ("Cy ", "BO ", "both called"),
        ("1 b 0", "3 b 0", "ine "),
    ],
)
def test_a_faulty_file_is_refused_and_leaves_nothing(cast, old, new, message):
    assert message in upload(cast, TEXT.replace(old, new))
    assert (Event.objects.count(), Member.objects.count()) == (0, 4)


def test_an_events_own_download_is_not_counted_again(cast):
    evening = Evening(cast, field(5))
    evening.play()
    evening.pair()
    text = client_of(cast.ann).get(evening.url + "event.trf").content.decode()
    assert "would count twice" in upload(cast, text)


def test_the_file_of_a_deleted_event_is_not_counted_again(cast):
    upload(cast, TEXT)
    events.delete(Event.objects.get(), HOST)
    assert "would count twice" in upload(cast, TEXT)


def test_games_that_came_in_from_a_spreadsheet_are_not_counted_again(cast):
    ann, bo = members.add("Ann", HOST), members.add("Bo", HOST)
    cast.play(bo, ann, LOSS, MARCH_1)
    assert "would count twice" in upload(cast, TEXT)


def test_a_deleted_event_is_known_even_with_a_corrected_game(cast):
    upload(cast, TEXT)
    events.delete(Event.objects.get(), HOST)
    game = Match.objects.rated().get()
    matches.correct(game.pk, game.as_result._replace(result=LOSS), HOST)
    assert "would count twice" in upload(cast, TEXT)


def test_the_admin_is_told_whom_an_old_name_is_taken_for(cast):
    members.update(cast.ann, HOST, name="Ann Smith")
    said = upload(cast, TEXT.replace("Ann        ", "Archer, Ann"))
    assert "“Ann Archer” is taken to be Ann Smith" in said
    assert cast.ratings(cast.ann) == [1516]


def test_an_old_file_does_not_bring_back_an_erased_name(cast):
    erasure.erase(cast.ann, HOST)
    assert "2 new members" in upload(cast, TEXT.replace("Ann        ", "Archer, Ann"))
    assert not Member.objects.filter(name__contains="Archer").exists()


def test_the_commands_name_what_is_missing(cast, tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        run("import_event", tmp_path / "absent.trf")
    with pytest.raises(CommandError, match="no events"):
        run("export_event", tmp_path / "out.trf")
