"""Every release opens what earlier ones wrote. The files in tests/fixtures are never made again.

A release's folder holds one made-up club as a backup and as a SQLite database, and its ratings.
"""

import gzip
import json
from pathlib import Path

import pytest
from django.conf import global_settings
from django.test import Client

from ratings.backups import upgrading
from ratings.ledger import services as ledger
from ratings.management import startup
from ratings.matches.services import matches
from ratings.models import Ladder, Match, Member, Result
from tests.backups.archives import lasting, made, restore, unpacked
from tests.cast import text_of
from tests.fixtures.make import PASSWORD, ratings

RELEASES = sorted((Path(__file__).parent.parent / "fixtures").glob("[0-9]*.*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture(autouse=True)
def real_passwords(settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS


def assert_whole(release, *, lost=()):
    """A migration that renames or rewrites a column has to say so here."""
    then = unpacked((release / "club.clubladder").read_bytes())[1]
    for entry in then["importedmember"]:
        entry.pop("games", None)  # It is on the list's adjustment.
    if "record" in then:
        then["auditentry"] = then.pop("record")
    now = unpacked(made())[1]
    then["club"][0].pop("is_demo", None)
    for table in then.keys() - lost:
        by_id = {row["id"]: row for row in now[table]}
        for row in map(lasting, then[table]):
            assert {column: by_id[row["id"]][column] for column in row} == row, table
    assert ratings() == pytest.approx(json.loads((release / "ratings.json").read_text()), abs=1e-6)

    client = Client()
    client.post("/sign-in/", {"name": "Ada Admin", "password": PASSWORD})
    assert "kept the score" in text_of(client.get("/admin/"))
    for ladder in Ladder.objects.all():
        assert "Zed Zebedee" in text_of(client.get(f"/ladders/{ladder.slug}/results/"))

    main, before = Ladder.objects.get(slug="main"), ratings()
    ann, bo, admin = map(Member.objects.named, ("Ann", "Bo", "Ada Admin"))
    first_day = Match.objects.earliest("played_on").played_on
    matches.enter(main, [Result(ann.pk, bo.pk, 1, first_day)], admin)
    assert ratings() != before
    for ladder in Ladder.objects.all():
        assert ledger.verify(ladder) == []


def test_the_first_release_is_among_them():
    assert "1.0" in [folder.name for folder in RELEASES]


@each_release
def test_its_backup_restores(db, release):
    restore((release / "club.clubladder").read_bytes())
    assert_whole(release, lost={"link", "joinrequest"})  # Links do not move to another install.


@each_release
def test_its_database_opens(db, release, tmp_path):
    file = tmp_path / "club.sqlite3"
    file.write_bytes(gzip.decompress((release / "club.sqlite3.gz").read_bytes()))
    with upgrading.scratch_database(file):
        startup.prepare()
        assert_whole(release)
