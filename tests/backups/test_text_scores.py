"""The text scores of release 1.0, in its database and in its backup."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from ratings.backups import upgrading
from ratings.ledger import services as ledger
from ratings.management import startup
from ratings.models import Ladder, Match, MatchChange
from tests.backups.archives import packed, restore, unpacked
from tests.backups.test_earlier_releases import RELEASES
from tests.fixtures.make import ratings

RELEASE = RELEASES[0]
# A text, the stored result, and the score from player 1's side.
READINGS = [
    ("3-1", 1, "3-1"),
    ("3:1", 0, "1-3"),
    ("0 – 3", 1, "3-0"),
    ("2-2", 0.5, "2-2"),
    ("11-7, 9-11, 11-5", 0, "7-11 11-9 5-11"),
    ("6-4 6-7(7-5) [10-8]", 0, "4-6 7-6(5) [8-10]"),
    ("7-6(5)", 1, "1-0 (7-6(5))"),
    ("2-0 (11-3, 11-4)", 0, "3-11 4-11"),
    ("1-1 ret.", 0, "1-1 ret."),
    ("Retired", 1, "ret."),
    ("6-4 2-1 ret.", 0, ""),
    ("6-4 4-6", 0.5, ""),
    ("3-6 7-5", 1, ""),
    ("2-2", 1, ""),
    ("3-1", 0.5, ""),
    ("2-1 (1-0)", 1, ""),
    ("7", 1, ""),
    ("2½-1½", 1, ""),
]


def copies(match, change):
    """Void games, so that the release's own ratings still hold, and a change to each."""
    for pk, (text, result, _) in enumerate(READINGS, 1000):
        said = {"id": pk, "score": text, "result": result, "kind": "rated"}
        yield "match", match | said | {"status": "void", "token": None}
        yield "matchchange", change | said | {"match_id": pk}


def assert_read():
    expected = [(text, score) for text, _, score in READINGS]
    for table in (Match, MatchChange):
        rows = table.objects.filter(pk__gte=1000).order_by("pk")
        assert [(row.score, str(row.scoreline)) for row in rows] == expected
    won = Match.objects.rated().filter(result=1)
    assert {(match.score, match.count1, match.count2) for match in won} == {("1-3", 3, 1)}
    assert ratings() == pytest.approx(json.loads((RELEASE / "ratings.json").read_text()), abs=1e-6)
    assert [ledger.verify(each) for each in Ladder.objects.all()] == [[], []]


def test_those_in_a_backup_become_data_and_no_rating_moves(db):
    manifest, rows = unpacked((RELEASE / "club.clubladder").read_bytes())
    for match in rows["match"]:
        match["score"] = "1-3"
    for table, row in copies(rows["match"][0], rows["matchchange"][0]):
        rows[table].append({column: row[column] for column in rows[table][0]})
        manifest["tables"][table]["rows"] += 1
    restore(packed(manifest, rows))
    assert_read()


def test_those_in_a_database_become_data_and_no_rating_moves(db, tmp_path):
    file = tmp_path / "club.sqlite3"
    file.write_bytes(gzip.decompress((RELEASE / "club.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as old, old:
        old.row_factory = sqlite3.Row
        old.execute("UPDATE ratings_match SET score = '1-3'")
        firsts = {
            table: dict(old.execute(f"SELECT * FROM ratings_{table}").fetchone())
            for table in ("match", "matchchange")
        }
        for table, row in copies(*firsts.values()):
            values = ", ".join(f":{column}" for column in firsts[table])
            old.execute(f"INSERT INTO ratings_{table} VALUES ({values})", row)
    with upgrading.scratch_database(file):
        startup.prepare()
        assert_read()
