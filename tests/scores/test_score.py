import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.errors import Refused
from ratings.scores.parsing import parse
from ratings.scores.score import Ending, GameScore, Score, of_games
from ratings.scores.sports import SPORTS


@pytest.mark.parametrize(
    ("typed", "counts", "games", "ending"),
    [
        ("11-7 9-11 11-5 12-10", (3, 1), 4, ""),
        ("11:7, 9:11, 11:5, 12:10", (3, 1), 4, ""),
        ("3-1 (11-7 9-11 11-5 12-10)", (3, 1), 4, ""),
        ("6-4 2-6 [10-8]", (2, 1), 3, ""),
        ("7-6(5) 6-2", (2, 0), 2, ""),
        ("7-6 (7-5), 6-2", (2, 0), 2, ""),
        ("7-6(7-5)", (1, 0), 1, ""),
        ("6-4 2-1 ret.", (1, 0), 2, "retired"),
        ("6-4 3-6 (Retired)", (1, 1), 2, "retired"),
        ("11-7 5-5 unfinished", (1, 0), 2, "unfinished"),
        (" 3 – 1 ", (3, 1), 0, ""),
        ("10:7", (10, 7), 0, ""),
        ("w/o", (None, None), 0, "walkover"),
        ("", (None, None), 0, ""),
    ],
)
def test_a_score_is_read_as_people_type_it(typed, counts, games, ending):
    score = parse(typed)
    assert (score[:2], len(score.games), score.ending) == (counts, games, ending)


def test_a_retirement_names_no_winner_and_has_no_margin():
    score = parse("6-4 2-1 ret.")
    assert (score.result, score.margin) == (None, None)
    assert (parse("1-3").result, parse("1-3").margin, parse("2-2").margin) == (0, 2, None)


@pytest.mark.parametrize(
    "typed",
    ["banana", "3", "3-", "3-1-2", "11-7 9-9 11-5", "3-0 (11-7 9-11)", "12345-1", "1-0 " * 99],
)
def test_nonsense_gets_a_message_that_shows_a_good_score(typed):
    with pytest.raises(Refused, match="Write it like this: 2-0"):
        parse(typed, SPORTS["tennis"].scoring.example)


points = st.integers(0, 30)
decided = st.tuples(points, points).filter(lambda pair: pair[0] != pair[1])
games = st.one_of(
    decided.map(lambda pair: GameScore(*pair)),
    decided.map(lambda pair: GameScore(*pair, is_match_tie_break=True)),
    points.map(lambda lost_with: GameScore(7, 6, lost_with)),
)
scores = st.builds(of_games, st.lists(games, max_size=7).map(tuple), st.sampled_from(Ending))


@given(scores)
def test_a_written_score_reads_back_the_same_from_either_side(score):
    assert parse(str(score)) == score
    assert parse(str(score.flipped())) == score.flipped()
    assert score.result is None or score.flipped().result == 1 - score.result


@given(st.text(st.sampled_from("0123456789 -–:,()[]/ret.wo½x"), max_size=25) | st.text(max_size=9))
def test_any_text_is_refused_or_gives_a_score_that_can_be_written(text):
    try:
        score = parse(text)
    except Refused as refusal:
        assert "3-1" in str(refusal)
    else:
        assert parse(str(score)) == score


@pytest.mark.parametrize(
    ("sport", "typed", "is_usual"),
    [
        ("squash", "11-7 9-11 11-5 12-10", True),
        ("squash", "11-7 15-9 11-5", False),
        ("squash", "11-7 11-10 11-5", False),
        ("squash", "2-1", False),
        ("squash", "2-1 unfinished", True),
        ("tennis", "6-4 2-6 [10-8]", True),
        ("tennis", "7-6(5) 7-5", True),
        ("tennis", "6-5 6-2", False),
        ("pickleball", "13-11", True),
        ("pickleball", "15-9", False),
        ("table-football", "10-9", True),
        ("table-football", "11-9", False),
        ("other", "104-99", True),
    ],
)
def test_each_sport_knows_its_usual_scores(sport, typed, is_usual):
    assert SPORTS[sport].scoring.is_usual(parse(typed)) == is_usual


def test_the_scores_to_tap_are_those_that_end_a_match():
    assert SPORTS["squash"].scoring.winning_scores == [Score(3, 0), Score(3, 1), Score(3, 2)]
    for sport in SPORTS.values():
        assert all(map(sport.scoring.is_usual, sport.scoring.winning_scores)), sport.code
