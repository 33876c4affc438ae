import errno
import os
from datetime import timedelta
from io import BytesIO
from threading import Thread

import pytest
import time_machine
from django.apps import apps
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from ratings.accounts import services as links
from ratings.backups import daily, files, making, tables
from ratings.ledger.actors import HOST
from ratings.members.services import members, sign_in
from ratings.models import Club, Ladder, Link, Mail, Match, Member
from tests.backups.archives import club_now, lasting, made, packed, restore, run, unpacked
from tests.cast import URL, Cast, client_of, text_of
from tests.processes import Install


def test_a_restore_brings_back_the_same_club_and_keeps_the_one_it_replaces(club, tmp_path):
    then = club_now()
    run("backup", tmp_path / "club")
    club.play(members.add("Di Late", HOST), club.ann)
    later = club_now()

    said = run("restore", tmp_path / "club")
    assert club_now() == then
    [copy] = files.folder().iterdir()
    assert str(copy) in said
    run("restore", copy)
    assert club_now() == later


def test_a_restored_club_takes_new_members_and_results(club):
    manifest, rows = unpacked(made())
    rows["member"].append(rows["member"][-1] | {"id": 10**6, "name": "Di", "key": "di"})
    manifest["tables"]["member"]["rows"] += 1
    restore(packed(manifest, rows))
    newcomer = members.add("Ed New", HOST)
    assert newcomer.pk > 10**6
    club.play(newcomer, club.bo)
    assert club.ratings(newcomer)[0] > 1500


def test_a_restore_ends_sessions_and_unsent_mail_and_no_cached_page_outlives_it(club):
    def revisions():
        return {
            Club.current().revision,
            *Ladder.objects.values_list("revision")[0],
        }

    backup, old = made(), revisions()
    club.play(members.add("Di Late", HOST), club.ann)
    Mail.objects.create(kind=Mail.Kind.SIGN_IN, member=club.ann)
    client = client_of(club.ann)
    assert "Di Late" in text_of(client.get(URL))
    old |= revisions()

    restore(backup)
    assert not old & revisions()
    assert not Mail.objects.exists()
    assert client.get(URL).url.startswith("/sign-in/")
    assert "Di Late" not in text_of(client_of(club.ann).get(URL))


def test_only_links_that_still_work_survive_a_restore(club):
    spent, unused = sign_in.sign_in_links([club.ann, club.bo], HOST)
    revoked = links.club_link(Link.Kind.KIOSK, HOST)
    backup = made()
    links.spend(spent)
    links.revoke(revoked, HOST)
    sign_in.sign_in_links([club.cy], HOST)
    restore(backup)
    assert list(Link.objects.all()) == [unused]


def test_no_table_in_a_backup_refers_to_one_that_is_left_out():
    kept = tables.kept(apps).values()
    assert {field.related_model for each in kept for field in tables.references(each)} <= {*kept}
    assert len(tables.every(apps)) - len(kept) == len(tables.REPLAYED | tables.PASSING)


def test_a_backup_shows_one_moment_and_holds_up_no_writer(transactional_db):
    cast = Cast()
    cast.base()

    def play():
        cast.play(members.add("Di Late", HOST), cast.ann)
        connection.close()

    writer = Thread(target=play)

    class Meanwhile(BytesIO):
        def write(self, data):
            if b"member.jsonl" in data and not writer.ident:
                writer.start()
                writer.join(20)
            return super().write(data)

    making.write(file := Meanwhile())
    _, rows = unpacked(file.getvalue())
    assert (len(rows["member"]), len(rows["match"])) == (4, 2)
    assert (Member.objects.count(), Match.objects.count()) == (5, 3)


def test_a_full_disk_leaves_the_earlier_backup_whole(club, tmp_path, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "club"
    run("backup", file)
    good, before = file.read_bytes(), club_now()
    monkeypatch.setattr(os, "fsync", full)
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match="No space left"):
            run(command, file)
    assert (file.read_bytes(), club_now()) == (good, before)
    assert list(tmp_path.rglob(f"*{files.UNFINISHED}")) == []


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
def test_only_its_owner_can_read_a_backup(club, tmp_path):
    run("backup", tmp_path / "club")
    for file in (tmp_path / "club", restore(made()), files.folder()):
        assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [
        ("backup", "nowhere/club", "Cannot write"),
        ("backup", "data", "is not a file"),
        ("backup", "data/secret", "The club runs on"),
        ("backup", "good", "The club here is empty"),
        ("restore", "missing", "Cannot read"),
        ("restore", "data", "Cannot read"),
    ],
)
def test_a_wrong_path_is_refused(db, tmp_path, command, name, cause):
    for existing in ("good", "data/secret"):
        (tmp_path / existing).write_text("precious")
    with pytest.raises(CommandError, match=cause):
        run(command, tmp_path / name)


def test_a_server_on_sqlite_keeps_a_week_of_daily_backups(club):
    start = timezone.now()
    for hours in range(0, 10 * 24, 12):
        with time_machine.travel(start + timedelta(hours=hours)):
            daily.keep()
            today = club.today
    if connection.vendor != "sqlite":
        assert daily.kept() == []
        return
    assert len(list(files.folder().iterdir())) == 7
    assert str(today) in daily.kept()[-1].name
    assert "Members: 4. Results: 4." in run("restore", daily.kept()[0])


def test_an_empty_club_makes_no_daily_backup(db):
    daily.keep()
    assert daily.kept() == []


@pytest.mark.process
def test_a_backup_is_the_same_from_either_database(club, tmp_path, request):
    is_sqlite = connection.vendor == "sqlite"
    url = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if is_sqlite else {}
    other = Install(tmp_path / "other", **url)
    here, there, before = tmp_path / "here", tmp_path / "there", club_now()
    run("backup", here)
    other.run("restore", here)
    other.run("backup", there)

    sent, returned = (unpacked(each.read_bytes())[1] for each in (here, there))
    assert "restore" in returned["auditentry"].pop()["code"]
    for name, rows in sent.items():
        assert list(map(lasting, returned[name])) == list(map(lasting, rows))
    run("restore", there)
    assert club_now() == before
