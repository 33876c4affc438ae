from fractions import Fraction
from random import Random

import pytest

from ratings.competitions.pairing.keizer import Rules, joined, ranking, seeded
from ratings.competitions.pairing.keizer_round import pair_keizer
from ratings.scores.boards import Board, Kind, cards

POINTS = {">": 1.0, "=": 0.5, "<": 0.0}
FIRST, SECOND = "A>B C=D E<F G=H I<J", "F>A J>C G=B H>E I"
FIFTY = Rules(top_value=50)


def ids(letters):
    return list(map(ord, letters))


def played(*rounds):
    """Each as "A>B C=D E", where E is the odd player out."""
    return [
        [
            Board(ord(each[0]), ord(each[2]), POINTS[each[1]], 1 - POINTS[each[1]])
            if each[1:]
            else Board(ord(each), first_points=0.0, kind=Kind.BYE)
            for each in text.split()
        ]
        for text in rounds
    ]


def table(*rounds, rules=FIFTY, seeds="ABCDEFGHIJ"):
    lines = ranking(ids(seeds), played(*rounds), rules)
    return ", ".join(f"{chr(line.player)} {round(line.points, 2):g}" for line in lines)


def pairs(present, *rounds, gap=4):
    boards = pair_keizer(ids(present), played(*rounds), gap)
    return " ".join("".join(sorted(map(chr, board.players))) for board in boards)


def test_the_first_round_gives_the_published_figures():
    assert table(FIRST) == "A 99, F 91, J 83, C 71.5, D 71, G 65.5, H 65, B 49, E 46, I 42"


def test_the_second_round_scores_both_with_the_new_values():
    assert table(FIRST, SECOND) == (
        "F 141, J 136, H 108.5, A 93, G 88.5, D 84.83, C 70, I 68.33, B 65.5, E 42"
    )


def test_the_second_round_is_paired_down_the_ranking_without_a_rematch():
    assert pairs("AFJCGHBEI", FIRST) == "AF CJ BG EH I"
    assert pairs("AFJCGHBEI", FIRST, gap=0) == "AF CJ GH BE I"


@pytest.mark.parametrize(
    ("top", "count", "values"), [(None, 10, (15, 6)), (None, 5, (8, 4)), (3, 5, (5, 1))]
)
def test_the_values_of_the_first_and_the_last_place(top, count, values):
    found = Rules(top).values(range(count))
    assert (found[0], found[count - 1]) == values


def test_equal_totals_keep_their_order():
    assert table("A<D B<C") == "C 97, D 97, A 50, B 49"


def test_the_shares_and_the_cap_on_absences_are_settings():
    rules = Rules(12, Fraction(1, 2), Fraction(1, 4), max_absences=1)
    assert table("A>B C", "A>B", "A>B", rules=rules) == "A 42, C 19.25, B 10"


def test_a_walkover_is_a_win_and_a_game_without_a_result_is_nothing():
    boards = [Board(1, 2, 0, 1, Kind.FORFEIT), Board(3, 4, 0, 0, Kind.FORFEIT), Board(5, 6)]
    totals = {line.player: line.points for line in ranking(range(1, 7), [boards], FIFTY)}
    assert totals == {1: 50, 2: 99, 3: 48, 4: 47, 5: 46, 6: 45}


def test_a_late_entrant_goes_in_below_the_nearest_higher_rated_as_absent_until_then():
    ratings = dict(zip(ids("ABCDXYZ"), (1800, 1700, 1600, 1500, 1650, 1900, 1600), strict=True))
    seeds = seeded(ids("ABCD"), ids("XYZ"), ratings)
    assert seeds == ids("YABXCZD")
    assert joined(ids("BDAC"), ids("XYZ"), seeds) == ids("YBXDACZ")
    # Before round 2 the order is B X D A C, so X is worth 49, and a third of it for round 1.
    assert "X 115.33" in table("A<B C<D", "X>B", seeds="ABXCD")


def test_the_odd_player_is_the_lowest_who_has_been_odd_least_often():
    assert pairs("ABC") == "AB C"
    assert pairs("ABC", "A>B C") == "AC B"
    assert pairs("ABC", "A>B C", "A>C B") == "BC A"


def test_a_rematch_waits_for_its_number_of_rounds_or_is_the_oldest():
    rounds = "A>C B>D", "A>B C>D", "A>D B>C"
    assert pairs("ABCD", *rounds, gap=1) == "AB CD"
    assert pairs("ABCD", *rounds, gap=2) == pairs("ABCD", *rounds, gap=3) == "AC BD"


def test_colours_are_balanced():
    assert pair_keizer(ids("AD"), played("A>B C>D"), 4) == [Board(ord("D"), ord("A"))]


def first_without_a_rematch(players, met):
    if not players:
        return []
    for other in (each for each in players[1:] if {players[0], each} not in met):
        rest = first_without_a_rematch([each for each in players[1:] if each != other], met)
        if rest is not None:
            return [{players[0], other}, *rest]
    return None


@pytest.mark.parametrize("seed", range(12))
def test_any_season_pairs_as_trial_and_error_would_and_every_sum_adds_up(seed):
    dice, seeds, rounds, lines = Random(seed), list(range(1, 5 + 2 * seed)), [], []
    for _ in range(10):
        here = dice.sample(seeds, dice.randint(2, len(seeds)))
        order = [each for each in joined([x.player for x in lines], here, seeds) if each in here]
        boards = pair_keizer(order, rounds, 3)
        assert sorted(cards((), [boards])) == sorted(here)
        games = [set(board.players) for board in boards if board.second]
        met = [set(board.players) for each in rounds[-3:] for board in each]
        playing = [each for each in order if any(each in game for game in games)]
        assert first_without_a_rematch(playing, met) in (None, games)
        scored = ((board, dice.choice([0, 0.5, 1])) for board in boards)
        rounds.append([Board(b.first, b.second, p, 1 - p) if b.second else b for b, p in scored])
        lines = ranking(seeds, rounds, Rules())
        assert sorted(line.player for line in lines) == sorted(cards((), rounds))
        assert lines == sorted(lines, key=lambda line: (-line.points, line.rank_before))
        for line in lines:
            parts = line.values[line.player] + sum(map(line.worth, line.terms))
            assert parts == pytest.approx(line.points)
