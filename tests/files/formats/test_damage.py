"""Whatever has happened to a file, it gives sound games or a message."""

from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.errors import Refused
from ratings.files.formats.members import read_members
from ratings.files.formats.options import ReadOptions
from tests.files.formats.sample_files import TODAY, ods, read, unzipped, xls, xlsx, zipped

ROWS = [["Date", "Name", "Opponent", "Result", "Rating"], [date(2024, 1, 5), "Ann", "Bo", "3-1", 9]]
TEXTS = [
    b"Date,Name,Opponent,Result,Rating\n13/1/24,Ann,Bo,3-1,1500\n5 Feb 2024 7:30,Bo,Cy,.5,\n",
    b"Team 1;Team 2;Winner;Date\nAnn & Bo;Cy & Di;Di;2024-01-05\n",
    b"2024-01-05\tAnn\tBo\t1\n2024-01-06\tBo\tCy\t0\n",
    b'[Date "2024.01.??"]\n[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n\n1. e4 1-0\n',
]
SCRAPS = st.binary(max_size=3) | st.text('",;\t\r\n-/:?&[]\\019 ½²٣', max_size=4).map(str.encode)
WOUNDS = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 12), SCRAPS), min_size=1, max_size=5
)


def wounded(data, wounds):
    for place, length, scrap in wounds:
        start = len(data) * place // 10_000
        data = data[:start] + scrap + data[start + length :]
    return data


def check_results(data, **options):
    with suppress(Refused):
        for game in read(data, skip_bad_rows=True, **options).games:
            assert game.result in (0, 0.5, 1) and game.day <= TODAY
            assert len(game.side1) == len(game.side2) > 0
            assert set(game.side1).isdisjoint(game.side2)


@settings(derandomize=True, deadline=None, max_examples=250)
@given(st.sampled_from(TEXTS), WOUNDS, st.sampled_from([None, "date,player1,player2,result"]))
def test_damaged_text_gives_a_message(data, wounds, columns):
    data = wounded(data, wounds)
    check_results(data, columns=columns)
    with suppress(Refused):
        assert all(member.name for member in read_members(data, "", ReadOptions()).members)


@pytest.mark.parametrize("workbook", [xlsx, xls, ods])
@settings(derandomize=True, deadline=None, max_examples=12)
@given(WOUNDS, st.booleans())
def test_a_damaged_workbook_gives_a_message(workbook, wounds, inside):
    data = workbook(Games=ROWS)
    if workbook is xls:
        check_results(wounded(data, [(place, len(scrap), scrap) for place, _, scrap in wounds]))
    elif inside:
        parts = unzipped(data)
        sheet = "content.xml" if workbook is ods else "xl/worksheets/sheet1.xml"
        check_results(zipped(parts | {sheet: wounded(parts[sheet], wounds)}))
    else:
        check_results(wounded(data, wounds))


@pytest.mark.parametrize(
    ("scrap", "times", "limit"),
    [(b"a", 51 * 1024**2, "50 MB"), (b"a,b\n", 1_000_002, "1,000,000 rows")],
)
def test_a_file_past_a_limit_is_refused(scrap, times, limit):
    with pytest.raises(Refused, match=limit):
        read(scrap * times)
