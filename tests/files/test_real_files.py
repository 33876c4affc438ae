import csv

import pytest
from django.core.management import CommandError

from tests.outside_data import data_file


@pytest.mark.parametrize(
    ("name", "options", "games", "players"),
    [
        ("club/squash_box_league.csv", [], 8135, 566),
        ("club/chess_club.csv", [], 70, 23),
        ("club/office_chess.csv", ["--columns", "date,player1,player2,result"], 176, 17),
        ("club/foosball_doubles.csv", ["--columns", "winner,winner,loser,loser,-,date"], 706, 29),
        ("club/foosball_singles.csv", [], 581, 18),
        ("club/squash_office.csv", [], 151, 12),
        ("club/table_tennis.csv", ["--skip-bad-rows"], 796, 58),
        ("pgn/round_robin_with_elo.pgn", [], 45, 10),
        ("pgn/match_partial_dates.pgn", [], 6, 2),
        ("pgn/bom_unfinished.pgn", [], 0, 0),
    ],
)
def test_a_real_file_imports_unedited(desk, name, options, games, players):
    if options:
        with pytest.raises(CommandError, match=options[0]):
            desk.run("import_results", data_file(name))
    desk.run("import_results", data_file(name), *options)
    lines = desk.standings().values()
    seats = 4 if "doubles" in name else 2
    assert (sum(line["games"] for line in lines), len(lines)) == (games * seats, players)


@pytest.mark.process
def test_football_ratings_equal_a_separate_elo_loop(install):
    path, ratings = data_file("football/results.csv"), {}
    with path.open(encoding="utf-8") as file:
        for row in sorted(csv.DictReader(file), key=lambda row: row["date"]):
            home, away = (ratings.get(row[side], 1500) for side in ("home_team", "away_team"))
            lead = int(row["home_score"]) - int(row["away_score"])
            change = 32 * ((lead > 0) + (lead == 0) / 2 - 1 / (1 + 10 ** ((away - home) / 400)))
            ratings[row["home_team"]], ratings[row["away_team"]] = home + change, away - change

    assert "100%" in install.run("import_results", path, "--rules", "fixed-32").stderr
    found = {line["name"]: line["rating"] for line in install.standings()}
    assert len(found) == 337 and found == pytest.approx(ratings, rel=0, abs=1e-6)
