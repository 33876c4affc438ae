from random import Random

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test import Client

from ratings.models import Match, Member
from tests.backups.archives import run
from tests.backups.sectors import LONG_NOTE, SECTOR, ClubOnDisk
from tests.cast import client_of, said, text_of


@pytest.fixture
def disk(db, tmp_path):
    return ClubOnDisk(tmp_path)


def first_sector_of(disk, name):
    with disk.zeroed(len(disk.sound.read_bytes()) // SECTOR), connection.cursor() as cursor:
        cursor.execute("SELECT rootpage FROM sqlite_master WHERE name = %s", [name])
        return (cursor.fetchone()[0] - 1) * 4096 // SECTOR


def test_a_zeroed_sector_is_harmless_or_told_and_displaces_no_backup(disk):
    inside_a_note = disk.sector_holding(LONG_NOTE) + 1
    assert not disk.survives(0) and not disk.survives(inside_a_note)
    outcomes = [disk.survives(sector) for sector in Random(0).sample(disk.used, 40)]
    assert outcomes.count(False) > 20


def test_a_club_whose_damage_is_in_what_a_restore_replays_loses_nothing(disk):
    with disk.zeroed(first_sector_of(disk, "ratings_standing")):
        admin = client_of(Member.objects.admins().get())
        assert "damaged" not in text_of(admin.get("/admin/"))
        with pytest.raises(CommandError, match=r"salvaged-.* holds what could still be read"):
            run("backup", disk.by_hand)
        first_page = text_of(admin.get("/admin/"))
        assert "The database is damaged" in first_page and "clubladder restore" in first_page
        assert "The database is damaged" in said(admin.post("/admin/ratings/club/backup/"))
    assert disk.restore_what_was_salvaged()
    assert Match.objects.count() == 128
    assert client_of(Member.objects.admins().get()).get("/healthz").text == "ok\n"


def test_a_page_that_runs_into_damage_says_so(disk):
    with disk.zeroed(first_sector_of(disk, "ratings_club")):
        page = Client(raise_request_exception=False).get("/admin/")
    assert page.status_code == 503 and "database is damaged" in text_of(page)
