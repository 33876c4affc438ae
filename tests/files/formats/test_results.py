from datetime import date

import pytest

from ratings.errors import Refused
from ratings.files.formats.options import BadRows, Column
from tests.files.formats.sample_files import games, needed, read

CLEAN = "Date,White,Black,Result\n2024-01-05,José,Åsa,1\n2024-02-17,Åsa,Bo,0.5\n"
GAMES = [("2024-01-05", "José", "Åsa", 1), ("2024-02-17", "Åsa", "Bo", 0.5)]
DAY = "2024-01-05"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace("0.5", "0,5"),
        CLEAN.replace("0.5", "0,5"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\r\n" + CLEAN.replace(",", ";"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("0.5", "5E-01") + "Total,,,1.5",
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\n,,,\n\n"),
        "Club ladder, 2024\n\n" + CLEAN,
        CLEAN.replace("Date,White,Black", "DATE,white:,BLACK "),
        CLEAN.replace("1\n", "1\nRound 2\nDATE,White,Black,Result\n"),
        CLEAN.replace(",Åsa,Bo", ",ÅSA,Bo"),
        CLEAN.replace("Date", "Evening of"),
    ],
)
def test_the_same_results_saved_another_way_are_the_same_games(content):
    assert games(content) == GAMES


@pytest.mark.parametrize(
    ("header", "row", "result", "score"),
    [
        ("Winner Name,Looser,Score", "Ann,Bo,3:1", 1, "3-1"),
        ("Winner,Loser,Draw?", "Ann,Bo,yes", 0.5, ""),
        ("Winner,Loser,Draw", "Ann,Bo,Plate", 1, ""),
        ("loser,winner,score", "Bo,Ann,2-2", 0.5, "2-2"),
        ("winner,loser,score", "Ann,Bo,6-4 3-6 (10-8)", 1, "6-4 3-6 (10-8)"),
        ("winner,loser,score", "Ann,Bo,6-3 2-6 ret.", 1, "6-3 2-6 ret."),
        ("Winner,Loser,Winner Score,Loser Score", "Ann,Bo,10,3", 1, "10-3"),
        ("home_team,away_team,home_score,away_score", "Ann,Bo,0,1", 0, "0-1"),
        ("Player 1,Score,Player 2,Score", "Ann,1,Bo,3", 0, "1-3"),
        ("Player A,Player B,Winner", "Ann,Bo,bo", 0, ""),
        ("Player 1,Player 2,Winner", "Ann,Bo,Draw", 0.5, ""),
        ("Player 1,Player 2,Winner,Result", "Ann,Bo,Bo,3-1", 0, "1-3"),
        ("White,Black,Winner", "Ann,Bo,black", 0, ""),
        ("Player,Opponent,Result,Score,Home", "Ann,Bo,L,3-1,yes", 0, "1-3"),
        ("White,Black,Result", "Ann,Bo,½–½", 0.5, ""),
        ("White,Black,Result", "Ann,Bo,.5", 0.5, ""),
        ("Home,Away,Score", "Ann,Bo,1½-2½", 0, "1½-2½"),
        ("Home,Away,Score", 'Ann,Bo,"11-1, 9-11, 9-11"', 0, "11-1 9-11 9-11"),
        ("Home,Away,Score", "Ann,Bo,11-1,9-11,9-11", 0, "11-1 9-11 9-11"),
        ("Home,Away,Score", "Ann,Bo,7-6(7-5) 3-6 6-1", 1, "7-6(5) 3-6 6-1"),
    ],
)
def test_each_layout_gives_side_ones_result(header, row, result, score):
    (game,) = read(f"date,{header}\n{DAY},{row}").games
    assert (*game[2:5], game.score + str(game.scoreline)) == (("Ann",), ("Bo",), result, score)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Winner 1,Winner 2,Loser 1,Loser 2", "Ann,Bo,Cy,Di"),
        (
            "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Score",
            "Ann,Bo,Cy,Di,2-1",
        ),
        ("Player 1,Partner,Player 2,Partner,Winner", "Ann,Bo,Cy,Di,Bo & Ann"),
        ("Player,Partner,Opponent 1,Opponent 2,Result", "Ann,Bo,Cy,Di,W"),
        ("Winners,Losers", "Ann & Bo,Cy/Di"),
    ],
)
def test_doubles_have_two_names_a_side(header, row):
    assert games(f"date,{header}\n{DAY},{row}") == [(DAY, "Ann&Bo", "Cy&Di", 1)]


def test_a_name_with_and_in_it_is_one_name_among_singles():
    rows = f"{DAY},Rook and Pawn,Bat & Ball\n{DAY},Ann,Bo\n"
    assert read(f"date,winner,loser\n{rows}").games[0].side1 == ("Rook and Pawn",)


@pytest.mark.parametrize(
    "written",
    [
        *("17/02/2024", "2/17/2024", "17.2.24", "2024/2/17", "20240217", "17. 02. 2024"),
        *("17 Feb 2024", "17-Feb-24", "Sat, February 17th, 2024", "17. Februar 2024"),
        *("2024-02-17T23:30:00+01:00", "2/17/2024 7:30 PM", "45339", "45339.8", "1708171200"),
    ],
)
def test_dates_are_read_however_they_are_spelt(written):
    assert games(f'date,winner,loser\n"{written}",Ann,Bo')[0][0] == "2024-02-17"


def dated(*days):
    return "date,winner,loser\n" + "".join(f"{day},P{n},Bo\n" for n, day in enumerate(days))


@pytest.mark.parametrize(
    ("days", "order", "first"),
    [
        (("01/02/2024", "03/04/2024"), "mdy", "2024-01-02"),
        (("01/02/2024", "03/04/2024"), "dmy", "2024-02-01"),
        (("24-01-15", "24-02-20"), "ymd", "2024-01-15"),
    ],
)
def test_an_order_of_dates_that_the_file_does_not_settle_is_asked_for(days, order, first):
    need = needed(dated(*days))
    assert (need.option, need.columns[0]) == ("date_order", Column("date", "date", days))
    assert games(dated(*days), date_order=order)[0][0] == first


def test_one_date_settles_the_order_for_the_whole_file():
    assert games(dated("01/02/2024", "13/02/2024"))[0][0] == "2024-02-01"
    assert needed(dated("13/02/2024", "02/14/2024")).option == "date_order"


@pytest.mark.parametrize(
    ("days", "winners"),
    [
        (("2024-03-01", "2024-02-01", "2024-02-01"), ["P2", "P1", "P0"]),
        (("2024-03-01 20:00", "2024-03-01 19:00"), ["P1", "P0"]),
        (("2024-01-01", "2024-03-01", "2024-01-01", "2024-04-01"), ["P0", "P2", "P1", "P3"]),
    ],
)
def test_games_come_oldest_first(days, winners):
    assert [game[1] for game in games(dated(*days))] == winners


def test_a_date_given_once_for_each_evening_is_carried_down():
    days = [game[0] for game in games(dated(DAY, "", "2024-01-12", ""))]
    assert days == [DAY, DAY, "2024-01-12", "2024-01-12"]


def test_a_partial_date_is_the_start_of_its_period():
    found = read(dated("1997.??.??", "May 1998", "1999-07"))
    assert [str(game.day) for game in found.games] == ["1997-01-01", "1998-05-01", "1999-07-01"]
    assert "3 games with a partial date" in found.notes[0]


def test_a_file_without_dates_needs_a_date_and_its_oldest_end():
    content, day = "winner,loser\nAnn,Bo\nCy,Di", date(2024, 1, 5)
    assert needed(content).option == "date"
    assert needed(content, date=day).option == "oldest"
    found = read(content, date=day, oldest="last")
    assert (found.names, found.has_dates) == (["Cy", "Di", "Ann", "Bo"], False)


def test_a_file_without_a_header_is_offered_roles_but_not_guessed():
    content = CLEAN.partition("\n")[2]
    roles = [column.role for column in needed(content).columns]
    assert roles == ["date", "player1", "player2", "result"]
    assert games(content, columns=roles) == GAMES
    assert games(f"Our ladder\nTag,Wir,Ihr,Punkte\n{content}", columns=roles) == GAMES


def test_a_header_that_looks_like_a_game_can_be_pointed_out():
    options = {"columns": "winner,loser", "date": date(2024, 1, 5), "header": True}
    assert games("Up,Down\nAnn,Bo", **options) == [(DAY, "Ann", "Bo", 1)]


@pytest.mark.parametrize("columns", ["date,white,black", "date,winner", "-,-,-,-,winner,loser"])
def test_roles_that_make_no_game_are_refused_with_the_columns(columns):
    need = needed(CLEAN, columns=columns)
    assert (need.option, len(need.columns)) == ("columns", 4)


@pytest.mark.parametrize(
    ("written", "options"),
    [
        (["28/12/2023", "4/1", "Tues 9th Jan", "9 Jan"], {}),
        (["Dec 28", "1/4/2024", "1/9", ""], {"date_order": "mdy"}),
        (["28-Dec", "04-Jan", "09-Jan", ""], {"date": date(2024, 6, 1)}),
        (["2023-12-28", "2024-01-04", "2024-01-09", ""], {}),
    ],
)
def test_a_missing_year_or_date_comes_from_the_rows_around(written, options):
    days = [game[0] for game in games(dated(*written), **options)]
    assert days == ["2023-12-28", "2024-01-04", "2024-01-09", "2024-01-09"]


def test_a_missing_year_or_date_that_nothing_tells_is_asked_for():
    assert needed(dated("2 Jan", "3 Jan")).option == "date"
    assert "could be 3 December or 12 March." in str(needed(dated("2023-12-01", "3/12")))
    assert "not a date" in str(needed(dated("2023-12-01", "Dec-23")))
    assert "date is missing" in str(needed(dated("2024-01-05", "2024-03-01", "", "2024-02-01")))


def test_every_bad_row_is_listed_and_can_be_skipped():
    causes = {
        f"{DAY},Ann,ann,1-0": "twice",
        f"{DAY},Ann,Bo,maybe": "not a result",
        f"{DAY},Ann,,1-0": "missing",
        f"{DAY},Ann,#REF!,1-0": "not a name",
        f"{DAY},Ann,Bo,03-Jan": "spreadsheet has changed",
        "2027-01-01,Ann,Bo,1-0": "future",
        "2024-02-30,Ann,Bo,1-0": "not a date",
        "17 Aug,Ann,Bo,1-0": "has no year",
    }
    content = CLEAN + "\n".join(causes)
    refusal = needed(content)
    assert isinstance(refusal, BadRows)
    for line, (row, cause) in enumerate(zip(refusal.rows, causes.values(), strict=True), 4):
        assert row.line == line and cause in row.cause and f"Line {line}:" in str(refusal)
    assert games(content, skip_bad_rows=True) == GAMES


def test_fixtures_and_byes_are_skipped_and_forfeits_are_marked():
    found = read(f"{CLEAN}2030-01-01,Ann,Bo,\n{DAY},Ann,Bo,NA\n{DAY},Ann,BYE,1\n{DAY},Cy,Di,-/+")
    assert (found.fixtures, found.notes[0]) == (2, "Left out 1 bye (line 6).")
    assert [(game.result, game.kind) for game in found.games if game.line == 7] == [(0, "forfeit")]


def test_a_stray_quotation_mark_does_not_swallow_rows():
    with pytest.raises(Refused, match="Line 2 has a quotation mark"):
        read(f'date,winner,loser,note\n{DAY},Ann,Bo,"close\n{DAY},Cy,Di,\n{DAY},Bo,Di,"wow\n')


def test_another_code_page_is_read_when_named():
    data = f"date,winner,loser\n{DAY},Łukasz,Bo".encode("cp1250")
    assert read(data, encoding="cp1250").names == ["Łukasz", "Bo"]
    assert needed(data, encoding="utf-8").option == "encoding"


def test_pgn_games_are_told_apart_with_or_without_moves():
    found = read(
        '[White "Ann "Rook" Lee"] [Black "Bo"] [Date "2024.01.05"]\n1. e4 {[%clk 0:03:00]} 0-1\n\n'
        '[White "Bo"]\n[Black "?"]\n[Result "*"]\n\n'
        '[Date "????.??.??"]\n[UTCDate "2024.01.06"]\n[White "Bo"]\n[Black "Cy"]\n[Result "1-0"]'
    )
    assert [game[:5] for game in found.games] == [
        (1, date(2024, 1, 5), ('Ann "Rook" Lee',), ("Bo",), 0),
        (8, date(2024, 1, 6), ("Bo",), ("Cy",), 1),
    ]
    assert found.fixtures == 1
