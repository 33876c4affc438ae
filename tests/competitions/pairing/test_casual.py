import pytest

from ratings.competitions.pairing.casual import pair_casual
from ratings.errors import Refused
from ratings.scores.boards import Kind

SIX = {1: 1950, 2: 1700, 3: 1650, 4: 1500, 5: 1450, 6: 1400}


def pairs(boards):
    return [{board.first, board.second} for board in boards]


def night(present, count):
    rounds = []
    for _ in range(count):
        rounds.append(pair_casual(present, rounds))
    return rounds


def test_neighbours_in_rating_meet():
    assert pairs(pair_casual(SIX, [])) == [{1, 2}, {3, 4}, {5, 6}]


def test_those_who_met_lately_get_other_opponents():
    assert pairs(pair_casual(SIX, [], met_lately=[(6, 5)])) == [{1, 2}, {3, 5}, {4, 6}]


def test_a_recent_game_does_not_force_a_mismatch():
    far_apart = {1: 2100, 2: 2050, 3: 1200, 4: 1150}
    assert pairs(pair_casual(far_apart, [], met_lately=[(1, 2)])) == [{1, 2}, {3, 4}]


def test_nobody_meets_twice_in_a_night_until_they_must():
    rounds = night({1: 2100, 2: 2050, 3: 1200, 4: 1150}, 4)
    assert len({frozenset(pair) for boards in rounds[:3] for pair in pairs(boards)}) == 6
    assert pairs(rounds[3]) == [{1, 2}, {3, 4}]


def test_a_strong_latecomer_plays_at_once_against_a_near_rated_opponent():
    assert {7, 1} in pairs(pair_casual(SIX | {7: 2000}, night(SIX, 3)))


@pytest.mark.parametrize("count", [3, 5, 7])
def test_everyone_sits_out_once_before_anyone_does_twice(count):
    sitting = [boards[-1] for boards in night({n: 1000 + n * n for n in range(count)}, 2 * count)]
    assert {(board.kind, board.first_points) for board in sitting} == {(Kind.BYE, 0)}
    for turn in (sitting[:count], sitting[count:]):
        assert sorted(board.first for board in turn) == [*range(count)]


def test_nobody_present_is_refused():
    with pytest.raises(Refused, match="Nobody is present"):
        pair_casual({}, [])
