import sqlite3
from contextlib import closing

import pytest
from django.apps import apps
from django.db import connection, models

from ratings.club import services as club
from ratings.ladders import services as ladders
from ratings.ledger import audit
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import erasure, members
from ratings.merging import services as merging
from ratings.models import Adjustment, AuditEntry, Event, Group, Ladder, Match, MatchChange, Member
from ratings.seasons import services as seasons
from tests.admin_forms import MEMBERS, act
from tests.cast import client_of, text_of
from tests.files.test_admin import Fields
from tests.hosting.phone import Phone
from tests.hosting.test_serving import SET_UP, set_up_path

IMPORT = "/admin/ratings/import/add/"

# Every other column that can hold text. A new one belongs here, or in `erasure.FREE_TEXT`.
REMOVED_BY_ERASE = """
    Member.name Member.key Member.email Member.password Alias.name Alias.key JoinRequest.name
    JoinRequest.email Upload.filename Upload.data Member.phone
"""
NOT_PROSE = """
    DecidedTie.way
    Attempt.key AuditEntry.code Board.kind Club.revision Club.time_zone Event.fingerprint
    FormerName.digest
    ImportedMember.start_after ImportedMember.start_before Ladder.revision
    Ladder.rules Ladder.slug Link.nonce Match.token MatchChange.token RatingSnapshot.form
    RatingSnapshot.reason RatingSnapshot.trend Sending.answer Sending.browser Sending.form
    PositionEntry.kind PositionEntry.method PositionMove.kind PositionMove.checkpoint
    Standing.form Standing.trend Ladder.sport Ladder.score_method Match.ending
    Match.game_scores MatchChange.ending MatchChange.game_scores
    Event.settings MatchChange.sent_score
"""


def test_every_column_of_text_is_erased_or_known_to_hold_no_name():
    kinds = models.CharField | models.TextField | models.JSONField | models.BinaryField
    columns = {
        f"{table.__name__}.{field.name}"
        for table in apps.get_app_config("ratings").get_models()
        for field in table._meta.fields
        if isinstance(field, kinds) and not field.choices
    }
    free = {f"{table.__name__}.{name}" for table, own in erasure.FREE_TEXT.items() for name in own}
    assert columns - free - {*REMOVED_BY_ERASE.split(), *NOT_PROSE.split()} == set()


def erase(cast, member):
    act(cast.admin, MEMBERS, "erase", member, sure="")
    return f"Former member {member.pk}"


def notes_after_erasing(cast, member, notes):
    games = [cast.play(cast.ann, cast.bo, note=note) for note in notes]
    stand_in = erase(cast, member)
    return [Match.objects.get(pk=game.pk).note.replace(stand_in, "X") for game in games]


def test_only_the_whole_name_its_aliases_and_the_email_are_replaced(cast):
    april = members.add("April Winter", HOST, email="aw@example.org")
    merging.merge(april, members.add("Zoë O'Neil", HOST), HOST)
    members.add("April Winter-Jones", HOST, email="law.aw@example.org")
    Event.objects.create(ladder=cast.ladder, name="Winter League")
    kept = ["Put off to April", "In winter, April said", "April Winter-Jones", "law.aw@example.org"]
    gone = ["April Winter", "april  WINTER", "april_winter", "AprilWinter", "Winter, April"]
    gone += ["Zoe\N{COMBINING DIAERESIS} O’Neil", "AW@example.org"]
    notes = notes_after_erasing(cast, april, kept + [f"Ask {each}." for each in gone])
    assert notes == kept + ["Ask X."] * len(gone)
    assert Event.objects.get().name == "Winter League"


def test_two_words_of_a_name_are_not_found_inside_one(cast):
    assert notes_after_erasing(cast, members.add("Jo King", HOST), ["Joking"]) == ["Joking"]


def test_a_name_of_one_word_is_replaced_only_in_what_is_theirs(cast):
    winter = members.add("Winter", HOST)
    merging.merge(winter, members.add("Wintry", HOST), HOST)
    own = cast.play(winter, cast.ann, score="Winter retired")
    assert notes_after_erasing(cast, winter, ["Winter League"]) == ["Winter League"]
    assert Match.objects.get(pk=own.pk).score == f"Former member {winter.pk} retired"
    assert "Wintry" not in str(list(AuditEntry.objects.values()))


def test_a_ladder_named_after_them_loses_the_name(cast):
    Ladder.objects.update(name="Bo Baker Trophy")
    stand_in = erase(cast, cast.bo)
    assert f"{stand_in} Trophy" in text_of(client_of(cast.ann).get("/"))


def logged():
    return [audit.in_words(entry) for entry in AuditEntry.objects.all()]


def test_the_log_and_a_seasons_pull_lose_the_name_and_keep_their_dates(cast):
    day = cast.play(cast.ann, cast.cy).played_on
    club.save_group(Group(name="Bo Baker’s “pupils”"), cast.admin)
    seasons.close(cast.ladder, "Bo Baker Cup", day, 0.5, by=cast.admin, after=None)
    before = logged()
    stand_in = erase(cast, cast.bo)
    assert logged()[-len(before) :] == [each.replace("Bo Baker", stand_in) for each in before]
    assert f"Added the group “{stand_in}’s “pupils””." in logged()
    assert Adjustment.objects.get().explanation.startswith(f"{stand_in} Cup ended: 50%")


def test_a_code_in_the_log_outlasts_a_member_of_that_name(cast):
    member = members.add("Admin", HOST)
    members.update(member, cast.admin, role="admin")
    erase(cast, member)
    assert "Changed the role to admin." in logged()


def test_the_reason_for_their_adjustment_goes(cast):
    day = cast.play(cast.ann, cast.bo).played_on
    ladders.adjust(cast.ladder, cast.bo.pk, "stand_at", 1400, day, "After an illness", cast.admin)
    erase(cast, cast.bo)
    assert [(each.reason, each.explanation) for each in Adjustment.objects.all()] == [
        ("", "Adjustment")
    ]


def test_an_opponents_open_dispute_keeps_its_reason(cast):
    theirs, settled, own = (cast.play(cast.bo, each) for each in (cast.ann, cast.cy, cast.admin))
    reports.dispute(theirs.pk, "Bo Baker lost on time", cast.ann)
    reports.dispute(settled.pk, "Bobo never came", cast.cy)
    matches.confirm({settled.pk: None}, cast.admin)
    reports.dispute(own.pk, "I was in hospital", cast.bo)
    reason = f"{erase(cast, cast.bo)} lost on time"
    assert reason in text_of(client_of(cast.admin).get("/admin/"))
    assert set(MatchChange.objects.values_list("reason", flat=True)) == {reason, ""}


def test_the_work_grows_in_step_with_the_notes(cast):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite counts its steps")

    def thousands_of_steps(member, notes):
        fields = cast.result(cast.ann, cast.bo)._asdict() | {"ladder": cast.ladder, "place": 0}
        Match.objects.all().delete()
        Match.objects.bulk_create(
            Match(**fields | {"note": f"{member} saw game {n}"}, status=Match.Status.VOID)
            for n in range(notes)
        )
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1000)
        try:
            stand_in = erase(cast, member)
        finally:
            connection.connection.set_progress_handler(None, 0)
        assert Match.objects.filter(note__startswith=stand_in).count() == notes
        return len(counted)

    few = thousands_of_steps(members.add("Di Dunn", HOST), 2_000)
    assert thousands_of_steps(members.add("Ed East", HOST), 20_000) < 12 * few


def as_sent(page):
    return [(name, each) for name, values in Fields(page).values.items() for each in values]


@pytest.mark.process
def test_after_a_stop_an_erased_name_is_nowhere_in_the_databases_files(install):
    def send(path, having, **fields):
        return admin.ask(path, admin.ask(path).form(having) | fields)

    rows = [f"2026-03-01,Quin Xylander,Player {n % 40},Quin Xylander won {n}" for n in range(600)]
    database = install.folder / "club.sqlite3"
    # The open connection keeps the write-ahead log, which the last one to close would delete.
    with install.serving() as server, closing(sqlite3.connect(database)) as onlooker:
        admin = Phone(server.port)
        send(set_up_path([server]), "club_name", **SET_UP, time_zone="UTC")
        preview = send(IMPORT, "rows", rows="\n".join(["date,winner,loser,note", *rows]))
        assert admin.ask(IMPORT, [*as_sent(preview), ("sure", "")]).status == 302
        find = f"SELECT id FROM {Member._meta.db_table} WHERE name = 'Quin Xylander'"
        [[member]] = onlooker.execute(find).fetchall()
        send(MEMBERS, "_selected_action", action="erase", _selected_action=member, sure="")
        assert server.stop() == 0
        stored = b"".join(file.read_bytes() for file in install.folder.glob("club.sqlite3*"))
    assert stored.count(f"Former member {member}".encode()) > 1
    assert stored.lower().count(b"xylander") == 0
