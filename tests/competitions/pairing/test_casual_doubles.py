from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from ratings.competitions.pairing.casual_doubles import pair_casual_doubles
from ratings.errors import Refused


def teams_of(boards):
    return [frozenset(side) for each in boards if each.second for side in (each.side1, each.side2)]


def fewest_repeats(players, partnered):
    if not players:
        return 0
    first, *rest = players
    return min(
        partnered[frozenset((first, mate))]
        + fewest_repeats([p for p in rest if p != mate], partnered)
        for mate in rest
    )


@pytest.mark.parametrize("seed", range(12))
def test_sitting_out_is_shared_and_partners_repeat_only_where_they_must(seed):
    dice = Random(seed)
    ratings = {player: dice.gauss(1500, 200) for player in range(1, 5 + seed % 7)}
    rounds, partnered, sat_out = [], Counter(), Counter()
    for _ in range(7):
        here = dice.sample(sorted(ratings), max(4, len(ratings) - dice.choice([0, 0, 1])))
        boards = pair_casual_doubles({player: ratings[player] for player in here}, rounds)
        assert sorted(player for board in boards for player in board.players) == sorted(here)
        resting = [board.first for board in boards if not board.second]
        fairest = sorted(sat_out[player] for player in here)[: len(here) % 4]
        assert sorted(sat_out[player] for player in resting) == fairest
        best = min(
            fewest_repeats([player for player in here if player not in out], partnered)
            for out in combinations(here, len(resting))
            if sorted(sat_out[player] for player in out) == fairest
        )
        assert sum(partnered[team] for team in teams_of(boards)) == best
        rounds.append(boards)
        partnered.update(teams_of(boards))
        sat_out.update(resting)


def test_teams_are_near_in_rating():
    dice = Random(1)
    ratings, rounds = {player: dice.gauss(1500, 200) for player in range(1, 17)}, []
    for _ in range(5):
        rounds.append(pair_casual_doubles(ratings, rounds))
    gaps = [
        abs(fmean(map(ratings.get, board.side1)) - fmean(map(ratings.get, board.side2)))
        for boards in rounds
        for board in boards
    ]
    assert fmean(gaps) < 40  # Teams drawn by lot would be about 160 apart.


def test_three_are_too_few():
    with pytest.raises(Refused, match="at least four"):
        pair_casual_doubles({1: 1500, 2: 1500, 3: 1500}, [])
