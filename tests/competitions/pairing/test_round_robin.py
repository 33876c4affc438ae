from itertools import combinations, permutations

import pytest

from ratings.competitions.pairing.round_robin import pair_round_robin
from ratings.errors import Refused
from ratings.scores.boards import Kind, cards
from tests.competitions.pairing.made_up_events import seated


def games(rounds):
    return [(b.first, b.second) for boards in rounds for b in boards if b.kind == Kind.GAME]


def test_four_players_follow_the_berger_table():
    assert games(pair_round_robin([1, 2, 3, 4])) == [(1, 4), (2, 3), (4, 3), (1, 2), (2, 4), (3, 1)]


@pytest.mark.parametrize("count", range(2, 14))
def test_everyone_meets_once_and_a_bye_scores_nothing(count):
    rounds = pair_round_robin(range(count))
    assert sorted(tuple(sorted(game)) for game in games(rounds)) == [*combinations(range(count), 2)]
    assert all(seated(boards) == [*range(count)] for boards in rounds)
    assert all(card.points == 0 for card in cards([], rounds).values())


@pytest.mark.parametrize("count", range(2, 14))
def test_a_double_gives_each_pair_both_colours_and_nobody_three_running(count):
    rounds = pair_round_robin(range(count), double=True)
    assert sorted(games(rounds)) == [*permutations(range(count), 2)]
    for card in cards([], rounds).values():
        colours = "".join(game.colour for game in card.games)
        assert "www" not in colours and "bbb" not in colours


def test_nobody_present_is_refused():
    with pytest.raises(Refused, match="Nobody is present"):
        pair_round_robin([])
