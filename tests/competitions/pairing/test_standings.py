import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from ratings.competitions.pairing.standings import standings
from ratings.competitions.trf.reader import read_trf
from ratings.scores.boards import Board, Colour, Kind, Seat
from tests.outside_data import data_file


def figures(table):
    return [(p.player, p.rank, p.points, p.buchholz, p.sonneborn_berger) for p in table]


def test_buchholz_adds_the_opponents_and_sonneborn_berger_weighs_them():
    rounds = [
        [Board(1, 3, 1, 0), Board(4, 2, 0.5, 0.5)],
        [Board(2, 1, 0, 1), Board(3, 4, 0.5, 0.5)],
    ]
    assert figures(standings([1, 2, 3, 4], rounds)) == [
        (1, 1, 2, 1, 1),
        (4, 2, 1, 1, 0.5),
        (2, 3, 0.5, 3, 0.5),
        (3, 3, 0.5, 3, 0.5),
    ]


def test_the_game_between_two_level_players_parts_them():
    rounds = [[Board(winner, loser, 1, 0)] for winner, loser in [(2, 1), (1, 3), (3, 4)]]
    table = standings([1, 2], rounds, round_robin=True)
    assert figures(table)[:2] == [(2, 1, 1, None, 1), (1, 2, 1, None, 1)]
    assert [placing.direct_encounter for placing in table] == [1, 2, 0, 0]


def test_missing_a_round_earns_nothing_and_shows_in_the_crosstable():
    rounds = [[Board(1, 2, 0, 1)], [Board(1, 3, 1, 0, Kind.FORFEIT)], [Board(3, 2, 0.5, 0.5)]]
    leader = standings([1, 2, 3], rounds)[0]
    assert (leader.player, leader.points) == (2, 1.5)
    assert leader.seats == (
        Seat(Kind.GAME, 1, 1, Colour.BLACK),
        Seat(Kind.ABSENT, 0),
        Seat(Kind.GAME, 0.5, 3, Colour.BLACK),
    )


def test_a_bye_is_a_win_over_a_stand_in_with_at_most_half_the_points():
    rounds = [[Board(1, 2, 1, 0), Board(3, first_points=1, kind=Kind.BYE)]]
    assert figures(standings([1, 2, 3], rounds))[0] == (3, 1, 1, 0.5, 0.5)


def test_pairing_a_round_moves_nothing_until_a_result_is_in():
    played = [[Board(1, 3, 1, 0), Board(4, 2, 0, 1)]]
    before = figures(standings([1, 2, 3, 4], played))
    assert figures(standings([1, 2, 3, 4], [*played, [Board(2, 1), Board(3, 4)]])) == before
    table = standings([1, 2, 3, 4], [*played, [Board(2, 1, 1, 0), Board(3, 4)]])
    assert [placing.points for placing in table] == [2, 1, 0, 0]
    assert table[-1].seats[1].points is None


def test_before_any_round_all_share_first_place():
    assert figures(standings([7, 3], [])) == [(7, 1, 0, 0, 0), (3, 1, 0, 0, 0)]
    assert standings([], []) == []


@pytest.mark.parametrize("name", ["open_swiss_2005", "online_swiss_byes", "online_all_play_all"])
def test_real_events_rank_as_fides_checker_ranks_the_file(name):
    text = data_file(f"trf/{name}.trf").read_text()
    reader = trf2json()
    # This reader needs colours on a forfeit.
    reader.parse_file(
        text.replace(" - +", " w +").replace(" - -", " b -").replace("0000 b", "0000 -"), 0
    )
    # Without its date the event falls under today's rules.
    event = reader.get_tournament(1) | {"tournamentInfo": {}}
    options = {"tiebreak": ["PTS", "BH", "SB", "DE"], "swiss": True, "check": False}
    rows = tiebreak(event, -1, options).compute_tiebreaks(event, options)["competitors"]
    theirs = {row["cid"]: [row["rank"], *row["tiebreakScore"]] for row in rows}
    for p in standings([], read_trf(text).rounds):
        ours = [p.rank, p.points, p.buchholz, p.sonneborn_berger, p.direct_encounter]
        assert ours == theirs[p.player]
