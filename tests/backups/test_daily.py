"""The backups that a server keeps, and what it says when it cannot."""

import errno
import os
import time
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from ratings.backups import daily, files, making, upgrading
from ratings.errors import Refused
from ratings.ledger.actors import HOST
from ratings.members.services import members
from tests.backups.archives import run, unpacked
from tests.backups.sectors import backups, zero
from tests.cast import client_of, text_of
from tests.hosting.phone import Phone

GAMES = "date,winner,loser\n2026-03-01,Ann,Bo\n2026-03-02,Bo,Cy\n"


@pytest.fixture
def club(club):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite has daily backups")
    return club


def games_in(file):
    return len(unpacked(file.read_bytes())[1]["match"])


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_days_backup_is_refreshed_after_a_change_and_only_then(club):
    daily.keep()
    before = backups()
    daily.keep()
    assert backups() == before
    club.play(club.ann, club.bo)
    daily.keep()
    assert list(map(games_in, daily.kept())) == [5]


def test_a_club_set_up_after_a_loss_does_not_overwrite_the_days_backup(club, tmp_path):
    daily.keep()
    later = time_machine.travel(timezone.now() + timedelta(seconds=1))
    with later, upgrading.scratch_database(tmp_path / "new.sqlite3"):
        call_command("migrate", verbosity=0)
        members.add("Di Newcomer", HOST)
        daily.keep()
    assert sorted(map(games_in, files.folder().iterdir())) == [0, 4]


def test_a_failed_backup_is_told_until_one_works(club, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    admin = client_of(club.admin)
    with monkeypatch.context() as patch, pytest.raises(Refused):
        patch.setattr(os, "fsync", full)
        daily.keep()
    health, page = Client().get("/healthz"), text_of(admin.get("/admin/"))
    assert (health.status_code, health.text) == (503, "The automatic backup failed.\n")
    assert "The automatic backup failed" in page and "No space left" in page
    daily.keep()
    assert Client().get("/healthz").text == "ok\n"
    assert "backup failed" not in text_of(admin.get("/admin/"))


def test_a_backup_that_does_not_read_back_replaces_nothing(club, tmp_path, monkeypatch):
    run("backup", tmp_path / "club")
    good = (tmp_path / "club").read_bytes()
    monkeypatch.setattr(making.cells, "encode", lambda row: "[]")
    with pytest.raises(CommandError, match="would not restore"):
        run("backup", tmp_path / "club")
    assert (tmp_path / "club").read_bytes() == good


@pytest.mark.process
def test_a_stop_saves_the_evening_and_a_damaged_start_keeps_that(install, tmp_path):
    def play(games):
        (tmp_path / "games.csv").write_text(games)
        install.run("import_results", tmp_path / "games.csv")

    def newest():
        return max(install.folder.glob("backups/daily-*"), default=None)

    play(GAMES)
    with install.serving():
        wait_for(newest)
        play(GAMES + "2026-03-03,Cy,Ann\n")
    assert games_in(newest()) == 3

    good, database = newest().read_bytes(), install.folder / "club.sqlite3"
    zero(database, database.read_bytes().index(b"2026-03-03") // 512)
    with install.serving() as server:
        wait_for(lambda: Phone(server.port).ask("/healthz").status == 503)
        assert "database is damaged" in Phone(server.port).ask("/healthz").text
    assert newest().read_bytes() == good
    assert "clubladder restore" in server.output and "Traceback" not in server.output


def test_the_admin_is_promised_daily_backups_only_while_they_are_made(club):
    def page():
        return text_of(client_of(club.admin).get(reverse("admin:backup")))

    promise, warning = "makes a backup on each day", "No automatic backup was made"
    assert warning in page() and promise not in page()
    daily.keep()
    assert promise in page() and warning not in page()
    with time_machine.travel(timezone.now() + timedelta(3)):
        assert warning in page() and "The latest automatic backup is from" in page()
