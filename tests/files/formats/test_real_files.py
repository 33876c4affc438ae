import pytest

from ratings.files.formats.options import NeedsOption
from tests.files.formats.sample_files import read
from tests.outside_data import data_file

REAL = [
    ("club/squash_box_league.csv", {}, 8135, 566, 0),
    ("club/squash_box_league_games.csv", {}, 30189, 566, 0),
    ("club/chess_club.csv", {}, 70, 23, 8),
    ("club/office_chess.csv", {"columns": "date,player1,player2,result"}, 176, 17, 13),
    ("club/foosball_doubles.csv", {"columns": "winner,winner,loser,loser,-,date"}, 706, 29, 0),
    ("club/foosball_singles.csv", {}, 581, 18, 0),
    ("club/squash_office.csv", {}, 151, 12, 11),
    ("club/table_tennis.csv", {"skip_bad_rows": True}, 796, 58, 0),
    ("football/results.csv", {}, 49520, 337, 11258),
    ("pgn/round_robin_with_elo.pgn", {}, 45, 10, 24),
    ("pgn/match_partial_dates.pgn", {}, 6, 2, 3),
    ("pgn/bom_unfinished.pgn", {}, 0, 0, 0),
]


@pytest.mark.parametrize(("name", "options", "games", "players", "draws"), REAL)
def test_a_real_file_reads_unedited(name, options, games, players, draws):
    data = data_file(name).read_bytes()
    found = read(data, name, **options)
    assert (len(found.games), len(found.names)) == (games, players)
    assert sum(game.result == 0.5 for game in found.games) == draws
    for option in options:
        with pytest.raises(NeedsOption) as need:
            read(data, name)
        assert need.value.option == option


def test_every_misspelt_winner_is_listed_by_line():
    found = read(data_file("club/table_tennis.csv").read_bytes(), skip_bad_rows=True)
    lines = [row.line for row in found.bad_rows]
    assert (len(lines), lines[:5], lines[-2:]) == (32, [17, 28, 151, 152, 153], [719, 725])
