import random
from collections import Counter

import pytest

from ratings.competitions.pairing.swiss import pair_swiss
from tests.competitions.pairing.made_up_events import Rules, play, run_event, seated


def test_no_pairing_breaks_a_rule_in_1200_events():
    seen = Counter()
    for seed in range(1200):
        # Small fields are the ones that run out of opponents.
        seen += run_event(seed, 4 + seed % (97 if seed < 700 else 7))
    print(dict(seen))
    assert seen["refusals confirmed"] > 100


@pytest.mark.parametrize("colours", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_300_players_who_never_draw_are_paired_by_the_rules(seed, colours):
    dice = random.Random(seed)
    ratings = {player: dice.gauss(1500, 10) for player in range(300 - seed % 2)}
    rounds = []
    for _ in range(7):
        boards, rules = pair_swiss(ratings, rounds, colours=colours), Rules(rounds, colours)
        assert seated(boards) == sorted(ratings)
        assert all(rules.allow(board.first, board.second) for board in boards)
        rounds.append(play(boards, ratings, dice, forfeits=0, draws=0))
