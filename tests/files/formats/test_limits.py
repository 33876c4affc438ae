"""Large files take little memory, and hopeless ones are given up early."""

import tracemalloc

import pytest
from django.utils.translation.trans_real import DjangoTranslation

from ratings.errors import Refused
from ratings.files.formats.members import read_members
from ratings.files.formats.options import MAX_BAD_ROWS, ReadOptions, TooManyBadRows
from tests.files.formats.sample_files import needed, read, unzipped, xlsx, zipped

HEADER, GAME = "Date,White,Black,Result\n", "2026-03-02,Ann,Bo,1-0\n"


def test_the_last_row_counts_towards_the_limit_on_names(monkeypatch):
    monkeypatch.setattr("ratings.files.formats.text.MAX_NAMES", 2)
    with pytest.raises(Refused, match="different names"):
        read(HEADER + GAME + "2026-03-02,Cy,Di,1-0")
    with pytest.raises(Refused, match="different names"):
        read_members(b"Name\nAnn\nBo\nCy", "", ReadOptions())


@pytest.mark.parametrize("row", ["2026-03-02,Ann,Bo,maybe\n", "soon,Ann,Bo,1-0\n"])
def test_reading_stops_at_too_many_bad_rows(row):
    refusal = needed(HEADER + row * (MAX_BAD_ROWS + 1), skip_bad_rows=True)
    assert isinstance(refusal, TooManyBadRows) and len(str(refusal).splitlines()) < 20


def test_a_long_list_of_bad_rows_is_cut_short():
    lines = str(needed(HEADER + "2026-03-02,Ann,Bo,maybe\n" * 1000)).splitlines()
    assert (len(lines), lines[-1]) == (202, "And 800 more.")


def test_a_game_takes_little_memory_to_read_or_to_keep():
    rows = 20_000
    data = (HEADER + GAME * rows).encode()
    read(HEADER + GAME)
    tracemalloc.start()
    try:
        found = read(data)
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(found.games) == rows and kept < 70 * rows and peak < 200 * rows


def test_empty_rows_of_a_text_file_do_not_count():
    assert len(read(HEADER + GAME + ",,,\n" * 1_000_001 + GAME).games) == 2


def test_empty_rows_with_a_format_do_not_count_in_a_workbook(monkeypatch):
    monkeypatch.setattr("ratings.files.formats.workbooks.MAX_UNPACKED", 100_000)
    monkeypatch.setattr("ratings.files.formats.text.MAX_ROWS", 100)
    parts = unzipped(xlsx(Games=[HEADER.strip().split(","), GAME.strip().split(",")]))
    empty = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(3, 5000))
    last = '<row r="5000"><c r="A5000" t="inlineStr"><is><t>End</t></is></c></row></sheetData>'
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"</sheetData>", (empty + last).encode())
    assert len(read(zipped(parts)).games) == 1


def test_more_good_rows_take_no_more_translating(monkeypatch):
    lookups = []
    monkeypatch.setattr(DjangoTranslation, "gettext", lambda _, text: lookups.append(text) or text)
    monkeypatch.setattr(
        DjangoTranslation, "ngettext", lambda _, one, many, count: lookups.append(many) or many
    )

    def lookups_for(rows):
        lookups.clear()
        games = "".join(f"2026-03,Ann,Bo,{n}x,{n}y,friendly\n" for n in range(rows))
        found = read("Date,Winner,Loser,Winner score,Loser score,Status\n" + games)
        assert len(found.games) == rows and len(found.notes) == 2
        return len(lookups)

    assert 0 < lookups_for(200) == lookups_for(400)
