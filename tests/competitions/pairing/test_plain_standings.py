from ratings.competitions.pairing.plain_standings import plain_standings
from ratings.scores.boards import Board
from ratings.scores.score import Score


def beat(winner, loser, conceded):
    return Board(winner, loser, 1, 0, score=Score(3, conceded))


def ranks(rounds, **options):
    return [(each.player, each.rank) for each in plain_standings([], rounds, **options)]


def test_the_match_between_two_who_tie_comes_before_the_scores():
    rounds = [[beat(2, 1, 2), beat(3, 4, 0)], [beat(1, 3, 0), beat(2, 4, 2)]]
    rounds.append([beat(1, 4, 0), beat(3, 2, 0)])
    assert ranks(rounds, round_robin=True) == [(1, 1), (3, 2), (2, 3), (4, 4)]  # a circle of three
    rounds[2] = [beat(1, 4, 0)]
    assert ranks(rounds, round_robin=True) == [(2, 1), (1, 2), (3, 3), (4, 4)]


def test_those_whom_nothing_parts_share_a_place():
    assert ranks([[beat(1, 2, 1), beat(3, 4, 1)]]) == [(1, 1), (3, 1), (2, 3), (4, 3)]


def test_without_scores_the_opponents_points_decide():
    rounds = [[Board(1, 2, 1, 0), Board(3, 4, 1, 0)], [Board(4, 5, 1, 0)]]
    assert [player for player, _ in ranks(rounds)][:3] == [3, 4, 1]
