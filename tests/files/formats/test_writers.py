import io
import tracemalloc
from datetime import date

import openpyxl
import pytest

from ratings.files.formats.games import GameRow
from ratings.files.formats.writers import RESULT_FORMATS, write_results, write_table
from ratings.scores.parsing import parse
from tests.files.formats.sample_files import read

DAY = date(2024, 2, 1)
SINGLES = [
    GameRow(0, date(1872, 11, 30), ("=cmd",), ("-Bo",), 1, "7", '+1, "said" he; \\ _x0041_'),
    GameRow(0, DAY, ("'=cmd2",), ("@Åsa",), 0.5, "", "'tis", "friendly", parse("11-7, 9-11")),
    GameRow(0, DAY, ("Smith, John",), ("007",), 0, "", "#N/A", "forfeit"),
    GameRow(0, DAY, ("White",), ("Black",), 0, "3-1 (aet)", '[White "x"]'),
    GameRow(0, DAY, ("A",), ("B",), 1, scoreline=parse("1-0")),
    GameRow(0, DAY, ("A",), ("B",), 0, scoreline=parse("7-6(5) 2-1 ret.")),
    GameRow(0, DAY, ("A",), ("B",), 0, scoreline=parse("ret.")),
    GameRow(0, DAY, ("A",), ("B",), 1, scoreline=parse("1-0 (11-7 3-5) unfinished")),
    GameRow(0, DAY, ("A",), ("B",), 0.5, kind="level", scoreline=parse("0-0 unfinished")),
    GameRow(0, DAY, ("A",), ("B",), 0, scoreline=parse("6-4 2-6 [8-10]")),
    GameRow(0, DAY, ("A",), ("B",), 1, scoreline=parse("100-20 " * 18 + "20-100 " * 17)),
    GameRow(0, DAY, ("Player 1",), ("Player 2",), 1, "-"),
    GameRow(0, DAY, ("<r>Ann & Co</r>",), ("{=A1}",), 1, "", "http://example.org/"),
]
ONE_DAY = [GameRow(0, DAY, (f"A{n} & B",), ("C & D",), 1) for n in (2, 3, 1)]
DOUBLES = [GameRow(0, DAY, ("Ann", "=Bo"), ("Cy & Co", "Di"), 0, scoreline=parse("2-10"))]


@pytest.mark.parametrize("format", RESULT_FORMATS)
@pytest.mark.parametrize("games", [SINGLES, ONE_DAY, DOUBLES])
def test_written_results_read_back_the_same(format, games):
    file = io.BytesIO()
    write_results(file, format, iter(games), doubles=games is DOUBLES)
    found = read(file.getvalue(), f"results.{format}")
    assert [game._replace(line=0) for game in found.games] == games


def written(format):
    file = io.BytesIO()
    write_table(file, format, ["=Name", "Change"], [["=1+1", -12.5], ["1-0", DAY], ["@x", None]])
    return file


def test_text_that_looks_like_a_formula_is_guarded_in_csv_and_numbers_are_not():
    lines = written("csv").getvalue().decode("utf-8-sig").splitlines()
    assert lines == ["'=Name,Change", "'=1+1,-12.5", "1-0,2024-02-01", "'@x,"]


def test_a_workbook_keeps_text_numbers_and_dates_apart():
    sheet = openpyxl.load_workbook(written("xlsx")).active
    assert {(cell.data_type, cell.number_format) for cell in sheet["A"]} == {("s", "@")}
    assert (sheet["A2"].value, sheet["B2"].value, sheet["B3"].value.date()) == ("=1+1", -12.5, DAY)


def test_a_workbooks_rows_are_not_held_in_memory(tmp_path):
    def peak(rows):
        tracemalloc.start()
        try:
            with (tmp_path / "results.xlsx").open("wb") as file:
                write_results(file, "xlsx", (SINGLES[1] for _ in range(rows)))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # The library is loaded on first use.
    assert peak(2000) < 1.5 * peak(500)
