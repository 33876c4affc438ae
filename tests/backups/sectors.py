"""A club's SQLite file with one sector zeroed, as a failing disk leaves it."""

import shutil
from contextlib import contextmanager
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from ratings.backups import daily, files, upgrading
from ratings.errors import Refused
from ratings.matches.services import matches
from tests.backups.archives import restore, run, unpacked
from tests.cast import Cast

SECTOR = 512
LONG_NOTE = "棋" * 300  # Long enough to lose a sector and leave the row around it whole.


def zero(path, sector):
    with path.open("r+b") as file:
        file.seek(sector * SECTOR)
        file.write(bytes(SECTOR))


def backups():
    return {file.name: file.read_bytes() for file in daily.kept()}


class ClubOnDisk:
    """With a week of daily backups, and one that was made by hand."""

    def __init__(self, folder):
        self.sound, self.copy, self.by_hand = (folder / name for name in ("sound", "copy", "hand"))
        with upgrading.scratch_database(self.sound):
            call_command("migrate", verbosity=0)
            cast = Cast()
            notes = [LONG_NOTE] * 8 + [f"Game {number}" for number in range(120)]
            games = [cast.result(cast.ann, cast.bo, note=note) for note in notes]
            matches.enter(cast.ladder, games, cast.admin)
            for days in range(1, 8):
                with time_machine.travel(timezone.now() + timedelta(days)):
                    daily.keep()
            run("backup", self.by_hand)
        self.week, self.good = backups(), self.by_hand.read_bytes()
        data = self.sound.read_bytes()
        self.used = [n for n in range(len(data) // SECTOR) if any(data[n * SECTOR :][:SECTOR])]

    def sector_holding(self, text):
        return self.sound.read_bytes().index(text.encode()) // SECTOR

    @contextmanager
    def zeroed(self, sector):
        shutil.copy(self.sound, self.copy)
        zero(self.copy, sector)
        later = timezone.now() + timedelta(days=8)
        with upgrading.scratch_database(self.copy), time_machine.travel(later):
            yield
            connection.close()

    def survives(self, sector):
        """Checks that the damage is harmless or is told, and says which."""
        with self.zeroed(sector):
            try:
                run("backup", self.by_hand)
            except CommandError as error:
                assert "database is damaged" in str(error), sector
            else:
                assert unpacked(self.by_hand.read_bytes())[1] == unpacked(self.good)[1], sector
                assert "equals the replay" in run("verify"), sector
                self.by_hand.write_bytes(self.good)
                return True
            with pytest.raises(CommandError, match="database is damaged"):
                run("verify")
            with pytest.raises(Refused, match="database is damaged"):
                daily.keep()
            health = Client(raise_request_exception=False).get("/healthz")
            assert health.status_code == 503 and "database is damaged" in health.text, sector
        assert (backups(), self.by_hand.read_bytes()) == (self.week, self.good), sector
        return False

    def restore_what_was_salvaged(self):
        """Whether there was any."""
        found = list(files.folder().glob("salvaged-*"))
        for file in found:
            restore(file.read_bytes())
            file.unlink()
        return bool(found)
