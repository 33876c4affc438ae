import io
from datetime import date, time

import openpyxl
import pytest

from ratings.errors import Refused
from ratings.files.formats.members import read_members
from ratings.files.formats.options import ReadOptions
from tests.files.formats.sample_files import (
    games,
    needed,
    ods,
    read,
    saved,
    unzipped,
    xls,
    xlsx,
    zipped,
)

HEADER = ["Date", "White", "Black", "Result"]
GAME = [date(2024, 2, 1), "José", "Bo", 0.5]
LATER = [date(2024, 7, 1), *GAME[1:]]


@pytest.mark.parametrize("workbook", [xlsx, xls, ods])
def test_every_sheet_of_results_is_read_and_the_others_are_named(workbook):
    found = read(
        workbook(
            Ladder=[["Name", "Rating"], ["Bo", 1500]],
            Spring=[["Spring term"], [""], HEADER, GAME],
            Winter=[["Winner", "Loser", "Date"], ["Bo", "Cy", date(2024, 1, 2)]],
        )
    )
    assert [game[:5] for game in found.games] == [
        (2, date(2024, 1, 2), ("Bo",), ("Cy",), 1),
        (4, date(2024, 2, 1), ("José",), ("Bo",), 0.5),
    ]
    assert "“Ladder” was not read" in found.notes[0]


def test_chosen_columns_apply_to_sheets_of_the_same_shape():
    data = xlsx(Ladder=[["Name", "Rating"], ["Bo", 1500]], Spring=[GAME], Summer=[LATER])
    assert len(games(data, columns="date,player1,player2,result")) == 2


def test_a_merged_date_belongs_to_each_row_beside_it():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Games=[HEADER, GAME, GAME, GAME])))
    book.active.merge_cells("A2:A3")
    assert [game[0] for game in games(saved(book))] == ["2024-02-01"] * 3


@pytest.mark.parametrize("cell", [date(2024, 3, 1), time(3, 1)])
def test_a_result_that_became_a_date_or_time_is_explained(cell):
    with pytest.raises(Refused, match=r"Sheet “Games”, line 2: .* spreadsheet has changed"):
        read(xlsx(Games=[HEADER, [*GAME[:3], cell]]))


def test_a_sheet_with_a_far_away_cell_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "stray"
    with pytest.raises(Refused, match="stray cell"):
        read(saved(book))


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    parts = unzipped(xlsx(Games=[HEADER, GAME])) | {"padding.xml": bytes(81 * 1024**2)}
    with pytest.raises(Refused, match="larger than 80 MB"):
        read(zipped(parts))


def side_by_side():
    sheets = {"Standard": [HEADER, GAME, LATER], "Blitz": [HEADER, GAME], "Copy": [HEADER, GAME]}
    book = openpyxl.load_workbook(io.BytesIO(xlsx(**sheets)))
    book["Copy"].sheet_state = "hidden"
    return saved(book)


def test_sheets_that_cover_the_same_days_are_listed_to_choose_from():
    need = needed(side_by_side())
    assert need.option == "sheets" and "“Standard” (2 games), “Blitz” (1 game)." in str(need)
    assert [sheet[:2] for sheet in need.sheets] == [("Standard", 2), ("Blitz", 1)]


def test_only_the_chosen_sheets_are_read_and_never_a_hidden_one():
    found = read(side_by_side(), sheets=["blitz"])
    assert (len(found.games), found.sheets) == (1, [("Standard", 2, False), ("Blitz", 1, True)])
    assert found.notes == [
        "Left out the hidden sheet “Copy”.",
        "Sheets read: “Blitz” (1 game).",
        "Sheets left out: “Standard” (2 games).",
    ]
    assert len(games(side_by_side(), sheets=["Standard", "Blitz"])) == 3
    assert "Choose from: “Standard”, “Blitz”." in str(needed(side_by_side(), sheets=["Copy"]))


def test_a_sheet_of_members_can_be_chosen():
    data = xlsx(Now=[["Name", "Elo"], ["Ann", 1600]], Old=[["Name", "Elo"], ["Ann", 1500], ["Bo"]])
    found = read_members(data, "", ReadOptions(sheets=["Now"]))
    assert [member.rating for member in found.members] == [1600]
    assert found.sheets == [("Now", 1, True), ("Old", 2, False)]
