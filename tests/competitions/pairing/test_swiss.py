import random
from collections import Counter

import pytest

from ratings.competitions.pairing import engine
from ratings.competitions.pairing.swiss import NoLegalPairing, pair_swiss
from ratings.errors import Refused
from ratings.scores.boards import Board, Kind
from tests.competitions.pairing.made_up_events import Rules, play, run_event, seated

both_ways = pytest.mark.parametrize("colours", [True, False])


def field(count):
    return {player: 2000.0 - player for player in range(1, count + 1)}


def pairs(boards):
    return [{board.first, board.second} for board in boards]


def won(white, black, kind=Kind.GAME):
    return Board(white, black, 1.0, 0.0, kind)


def bye(player):
    return Board(player, first_points=1.0, kind=Kind.BYE)


def test_no_pairing_breaks_a_rule_in_a_sample_of_events():
    sizes = [*range(4, 11)] * 10 + [15, 22, 37, 61, 100, 100]
    seen = sum((run_event(seed, size) for seed, size in enumerate(sizes)), Counter())
    assert seen["refusals confirmed"] >= 10


@both_ways
@pytest.mark.parametrize("count", [8, 100])
def test_the_top_half_meets_the_bottom_half(count, colours):
    boards = pair_swiss(field(count), [], colours=colours)
    assert pairs(boards) == [{n, n + count // 2} for n in range(1, count // 2 + 1)]
    assert [board.first for board in boards[:2]] == [1, 2 + count // 2]


@both_ways
def test_score_groups_are_ordered_by_the_ratings_of_this_round(colours):
    first = [Board(n, n + 4, 1.0, 0.0) if n < 3 else Board(n + 4, n, 0.0, 1.0) for n in range(1, 5)]
    assert pairs(pair_swiss(field(8), [first], colours=colours))[:2] == [{1, 3}, {2, 4}]
    risen = field(8) | {2: 2016.0}
    assert pairs(pair_swiss(risen, [first], colours=colours))[:2] == [{2, 3}, {1, 4}]


@both_ways
def test_equal_ratings_pair_the_same_in_whatever_order_they_come(colours):
    forwards, backwards = (dict.fromkeys(ids, 1500) for ids in (range(9), range(8, -1, -1)))
    assert pair_swiss(forwards, [], colours=colours) == pair_swiss(backwards, [], colours=colours)


@both_ways
def test_five_players_have_one_bye_each_in_five_rounds(colours):
    ratings, rounds, dice = field(5), [], random.Random(1)
    for _ in range(5):
        boards = pair_swiss(ratings, rounds, planned_rounds=5, colours=colours, allow_rematch=True)
        rounds.append(play(boards, ratings, dice, forfeits=0))
    assert sorted((boards[-1] for boards in rounds), key=lambda board: board.first) == [
        bye(player) for player in range(1, 6)
    ]


@both_ways
def test_a_forfeit_is_no_meeting_and_no_colour(colours):
    rounds = [[won(1, 2, Kind.FORFEIT)]] * 3
    assert pair_swiss(field(2), rounds, colours=colours) == [Board(1, 2)]


@both_ways
def test_a_forfeit_winner_gets_the_bye_when_nobody_else_may(colours):
    rounds = [[won(1, 2, Kind.FORFEIT), bye(3)], [won(1, 3), bye(2)]]
    assert pair_swiss(field(3), rounds, colours=colours)[-1] == bye(1)


def test_the_leaders_keep_to_the_colour_rule_in_the_last_round():
    rounds = [[won(1, 3), won(2, 4)], [won(1, 4), won(2, 3)]]
    with pytest.raises(NoLegalPairing, match="Round 3 cannot be paired"):
        pair_swiss(field(4), rounds, planned_rounds=3)
    assert pairs(pair_swiss(field(4), rounds, colours=False)) == [{1, 2}, {3, 4}]
    assert {board.second for board in pair_swiss(field(4), rounds, allow_rematch=True)} == {1, 2}


@both_ways
def test_allowing_a_rematch_makes_as_few_as_it_can(colours):
    rounds = [[won(1, 2)], [won(3, 1)], [won(1, 4)], [won(2, 3)], [won(4, 2)]]
    assert pairs(pair_swiss(field(4), rounds, colours=colours, allow_rematch=True)) == [
        {1, 2},
        {3, 4},
    ]


def test_a_lone_legal_opponent_is_found_at_the_far_end_of_a_large_field():
    rounds = [[won(1, other)] for other in range(2, 60)] + [[won(2, 59)]]
    assert {1, 60} in pairs(pair_swiss(field(60), rounds, colours=False))


@pytest.mark.parametrize(("count", "clashes"), [(40, 2), (41, 1), (43, 0)])
def test_too_many_claims_to_one_colour_break_that_rule_no_more_than_they_must(count, clashes):
    rounds = [[won(p, 23 + (p + turn) % 22) for p in range(1, 23)] for turn in range(2)]
    boards = pair_swiss(field(count), rounds, allow_rematch=bool(clashes))
    rules = Rules(rounds, colours=True)
    assert sum(not rules.allow(board.first, board.second) for board in boards) == clashes


def test_a_round_too_large_for_the_dutch_engine_still_keeps_the_rules(monkeypatch):
    monkeypatch.setattr(engine, "_MAX_WORK", 0)
    ratings, rounds, dice = field(21), [], random.Random(1)
    assert engine.dutch_round([1, 2, 3, 4], [1, 2, 3, 4], []) is None
    for _ in range(7):
        boards, rules = pair_swiss(ratings, rounds), Rules(rounds, colours=True)
        assert seated(boards) == sorted(ratings)
        assert all(rules.allow(board.first, board.second) for board in boards)
        rounds.append(play(boards, ratings, dice))


@pytest.mark.parametrize(
    ("count", "rounds", "message"),
    [
        (0, [], "Nobody is present"),
        (1, [], "Only one player is present"),
        (4, [[won(1, 3), Board(2, 4)]], "Match 2 of round 1 has no result"),
        (4, [[won(1, 3), won(1, 4)]], "Round 1 seats one player twice"),
        (4, [[won(1, 3)], [won(2, 4)]], "Round 2 was the last one planned"),
    ],
)
def test_a_round_that_no_rematch_would_help_says_why(count, rounds, message):
    with pytest.raises(Refused, match=message) as refusal:
        pair_swiss(field(count), rounds, planned_rounds=2)
    assert not isinstance(refusal.value, NoLegalPairing)
