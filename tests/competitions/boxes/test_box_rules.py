from random import Random

import pytest

from ratings.competitions.boxes.order import Meeting, finishing_order
from ratings.competitions.boxes.points import Preset, games_to_win, preset_points, rows, worth
from ratings.competitions.boxes.promotion import box_sizes, next_boxes
from ratings.scores.parsing import parse
from ratings.scores.score import NO_SCORE
from ratings.scores.scoring import Method, Scoring

USUAL = preset_points(Preset.PLAYING, 3)


def meeting(text):
    if text == "w/o":
        return Meeting(1, is_walkover=True)
    score = parse(text)
    return Meeting(1 if score.result is None else score.result, score)


def points(table, text):
    result, score, is_walkover, _ = meeting(text)
    own = worth(table, result, score, is_walkover=is_walkover)[:2]
    assert worth(table, 1 - result, score.flipped(), is_walkover=is_walkover)[:2] == own[::-1]
    return own


@pytest.mark.parametrize(
    ("score", "playing", "of_8", "of_7"),
    [
        ("3-0", (5, 1), (7, 1), (6, 1)),
        ("3-1", (5, 2), (6, 2), (5, 2)),
        ("3-2", (5, 3), (5, 3), (4, 3)),
        ("w/o", (5, 0), (7, 0), (6, 0)),
        ("2-0 unfinished", (3, 1), (6, 2), (5, 2)),
        ("2-1 unfinished", (3, 2), (5, 3), (4, 3)),
        ("1-0 unfinished", (2, 1), (5, 3), (4, 3)),
        ("2-2 unfinished", (3, 3), (4, 4), (3.5, 3.5)),
        ("1-1 unfinished", (2, 2), (4, 4), (3.5, 3.5)),
        ("1-0 ret.", (5, 1), (7, 1), (6, 1)),
        ("0-2 ret.", (5, 3), (5, 3), (4, 3)),
        ("", (5, 3), (5, 3), (4, 3)),
        ("4-3", (5, 3), (5, 3), (4, 3)),
    ],
)
def test_the_presets_for_best_of_five(score, playing, of_8, of_7):
    assert [points(preset_points(each, 3), score) for each in Preset] == [playing, of_8, of_7]


def test_best_of_three_single_games_and_no_scores_have_presets():
    tables = [preset_points(each, 2) for each in Preset]
    assert [points(each, "2-0") for each in tables] == [(4, 1), (5, 1), (4, 1)]
    assert [points(each, "2-1") for each in tables] == [(4, 2), (4, 2), (3, 2)]
    assert games_to_win(Scoring(Method.GAMES, 1, 21)) == games_to_win(Scoring()) == 1
    tables = [preset_points(each, 1) for each in Preset]
    assert [points(each, "21-15") for each in tables] == [(3, 1), (2, 0), (3, 0)]
    assert [worth(each, 0.5, NO_SCORE).own for each in tables] == [2, 1, 1]
    for to_win in range(1, 5):
        assert all(set(preset_points(each, to_win)) == set(rows(to_win)) for each in Preset)


def table(players, bonus=0, **scores):
    meetings = {tuple(pair): meeting(score) for pair, score in scores.items()}
    return {each.player: each.points for each in finishing_order(players, meetings, USUAL, bonus)}


def test_a_box_part_way_through():
    box = table("PSNOT", TO="3-2", TN="3-1", TS="3-2", ON="3-0", OS="3-1", NP="3-2")
    assert list(box.items()) == [("T", 15), ("O", 13), ("N", 8), ("S", 5), ("P", 3)]


def test_the_bonus_is_for_whoever_turned_up_to_every_match():
    assert table("ABC", 2, AB="3-0", AC="w/o", BC="3-0") == {"A": 12, "B": 8, "C": 1}


def test_ties_go_by_their_own_match_then_wins_then_games_then_the_starting_place():
    assert list(table("ABCD", BA="3-2", AC="3-0", DB="3-2"))[:2] == ["B", "A"]
    assert list(table("ABCDE", CA="3-2", DA="3-1", BE="3-2")) == list("DCBAE")
    assert list(table("ABCD", AC="3-2", BD="3-0"))[:2] == ["B", "A"]
    assert list(table("ABCD", AC="3-1", BD="3-1")) == list("ABCD")


def following(text, size=5, moving=2, **changes):
    finished = [each.split() for each in text.split("/")]
    boxes = next_boxes(finished, size=size, moving=moving, played=text.split(), **changes)
    return " / ".join(map(" ".join, boxes))


THREE = "A B C D E / F G H I J / K L M N O"


def test_two_go_up_and_two_go_down():
    assert following(THREE) == "A B C F G / D E H K L / I J M N O"
    assert following(THREE, moving=1) == "A B C D F / E G H I K / J L M N O"
    assert following("A B C / D E F", size=3) == "A B D / C E F"


def test_one_sits_out_and_an_unrated_player_joins():
    assert following(THREE, leaving="H", joining="P") == "A B C F G / D E K L I / J M N O P"


def test_a_winner_goes_up_in_place_of_the_lowest_who_was_not_promoted():
    joined = following(THREE, joining="PQ", ratings={"P": 1900, "Q": 2000})
    assert joined == "Q P A B C F / G D E H K L / I J M N O"
    joined = following(THREE, joining="PQR", ratings={"P": 1900, "Q": 2000, "R": 1800})
    assert joined == "Q P R A F / B C G D K / E H L I / J M N O"


def test_boxes_differ_by_one_at_most_with_the_larger_first():
    assert [box_sizes(count, 5) for count in (0, 2, 7, 8, 12, 13)] == [
        [], [2], [7], [4, 4], [6, 6], [5, 4, 4]
    ]  # fmt: skip
    assert box_sizes(120, 5) == [5] * 24


@pytest.mark.parametrize("seed", range(10))
def test_everyone_is_in_one_box_and_a_winner_goes_up_whoever_comes_and_goes(seed):
    dice = Random(seed)
    ratings = {each: dice.gauss(1500, 200) for each in range(70) if dice.random() < 0.8}
    boxes = []
    for _ in range(60):
        size = dice.randint(3, 8)
        moving = dice.randint(1, size // 2)
        finished = [dice.sample(box, len(box)) for box in boxes]
        seated = {each for box in finished for each in box}
        share = dice.choice([0, 0.1, 0.6])
        leaving = {each for each in sorted(seated) if dice.random() < share}
        share = dice.choice([0, 0.1, 0.9])
        joining = [each for each in range(70) if each not in seated and dice.random() < share]
        played = {each for each in sorted(seated) if dice.random() < 0.9}
        changes = {"played": played, "leaving": leaving, "joining": joining, "ratings": ratings}
        boxes = next_boxes(finished, size=size, moving=moving, **changes)

        assert sorted(each for box in boxes for each in box) == sorted(
            seated - leaving | {*joining}
        )
        assert list(map(len, boxes)) == box_sizes(sum(map(len, boxes)), size)
        now = {each: number for number, box in enumerate(boxes) for each in box}
        for number, box in enumerate(finished):
            if box[0] in played - leaving:
                assert now[box[0]] <= max(number - 1, 0)
            promoted = box[: min(moving, len(box) // 2)] if number else []
            assert all(now[each] <= number for each in promoted if each in now)
