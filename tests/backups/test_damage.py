from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.backups import files, reading
from ratings.errors import Refused
from ratings.ledger import services as ledger
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Ladder
from tests.backups.archives import club_now, made, packed, restore, unpacked

ODD_VALUES = st.sampled_from(
    [None, True, -1, 0, 1, 7, 2**31, 2**70, 0.5, 1e300, float("nan"), "", "x" * 400, "\0", "\ud800",
     "2026-02-30", "0001-01-01", "0001-01-01T00:00+05:00", "2026-03-01T10:00", [], [{}], {"a": 1}]
)  # fmt: skip


def zipped(name, content, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def assert_refused(data, cause):
    members.add("Di Late", HOST)
    before = club_now()
    with pytest.raises(Refused, match=cause):
        restore(data)
    assert club_now() == before
    assert list(files.folder().glob("*")) == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a Club Ladder backup"),
        (b"Date,White,Black\n", "not a Club Ladder backup"),
        (zipped("xl/workbook.xml", ""), "import it instead"),
        (zipped("manifest.json", '{"name": "an app"}'), "not a Club Ladder backup"),
        (zipped("manifest.json", "[" * 100_000), "manifest.json cannot be read"),
        (zipped("manifest.json", "{}", ZIP_BZIP2), "packed in a way"),
    ],
    ids=["empty", "csv", "workbook", "another manifest", "nested", "bzip2"],
)
def test_another_kind_of_file_is_refused(db, data, cause):
    assert_refused(data, cause)


def test_half_a_backup_is_refused(club):
    assert_refused(made()[:2000], "only a part of one")


def test_a_backup_that_unpacks_past_the_limit_is_refused_unread(club, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 10**6)
    assert_refused(zipped("manifest.json", " " * (10**6 + 1)), "unpacks to more than")


def test_an_endless_row_is_refused(club):
    manifest, rows = unpacked(made())
    rows["match"][0]["note"] = " " * 2 * reading.MAX_ROW_LENGTH
    assert_refused(packed(manifest, rows), "match.jsonl cannot be read")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer release"),
        ({"migration": "0999_later"}, "newer release"),
        ({"tables": {}}, "is missing"),
        ({"tables": {"match": {"columns": [], "rows": 10**9}}}, "rows, which is the limit"),
    ],
)
def test_a_manifest_that_does_not_suit_is_refused(club, change, cause):
    manifest, rows = unpacked(made())
    assert_refused(packed(manifest | change, rows), cause)


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("match", {"player1_id": 987654}, "match.jsonl refers to member 987654"),
        ("match", {"played_on": "yesterday"}, "impossible “played_on”"),
        ("match", {"count1": 1, "count2": 3, "result": 1}, "impossible “score” in the row with id"),
        ("match", {"count1": 10**4, "count2": 3, "result": 1}, "impossible “score”"),
        ("match", {"game_scores": "11-7 nine"}, "impossible “score”"),
        ("matchchange", {"ending": "rain"}, "matchchange.jsonl has an impossible “score”"),
        ("ladder", {"sport": "quidditch"}, "ladder.jsonl has an impossible “sport”"),
        ("ladder", {"score_method": "style"}, "impossible “scoring”"),
        ("ladder", {"best_of": 0}, "impossible “scoring”"),
        ("match", {"result": 0.7}, "refuses a row of match.jsonl"),
        ("member", {"name": "Bo Baker"}, "refuses a row of member.jsonl"),
        ("ladder", {"rules": [{"k": "high"}]}, "ladder 'main' cannot be used"),
        ("club", {"time_zone": "Mars/Olympus"}, "time zone"),
    ],
)
def test_a_row_that_cannot_be_is_refused(club, table, change, cause):
    manifest, rows = unpacked(made())
    rows[table][0] |= change
    assert_refused(packed(manifest, rows), cause)


def test_a_lost_row_is_noticed(club):
    manifest, rows = unpacked(made())
    rows["match"].pop()
    assert_refused(packed(manifest, rows), "match.jsonl should have 4 rows")


def test_damaged_bytes_are_refused_unless_the_club_in_them_is_whole(club):
    good, before = made(), club_now()

    @settings(max_examples=150)
    @given(st.integers(0, len(good)), st.integers(0, 40), st.binary(max_size=4), st.booleans())
    def check(start, length, junk, in_place):
        damaged = good[:start] + junk + good[start + (len(junk) if in_place else length) :]
        with writing.dry_run():
            try:
                restore(damaged)
            except Refused:
                return
            assert club_now() == before

    check()


def test_any_value_anywhere_is_refused_or_gives_a_club_that_verifies(club):
    good, before = made(), club_now()
    places = [(name, cell) for name, rows in unpacked(good)[1].items() if rows for cell in rows[0]]

    @settings(max_examples=100)
    @given(st.sampled_from(places), ODD_VALUES)
    def check(place, value):
        manifest, rows = unpacked(good)
        rows[place[0]][0][place[1]] = value
        with writing.dry_run():
            try:
                restore(packed(manifest, rows))
            except Refused:
                assert club_now() == before
            else:
                assert ledger.verify(Ladder.objects.get()) == []

    check()
