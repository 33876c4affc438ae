from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from ratings.competitions.services import events
from ratings.errors import Refused
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.models import Match, RatingSnapshot
from tests.cast import MARCH_1, MARCH_2, MARCH_3, client_of, text_of
from tests.competitions.evening import Evening, field, said


def nine_rounds(cast, rating, scores):
    """Ann, with K 15, meets nine players whose average is 1500."""
    cast.use_rules("classic")
    opponents = field(9)
    for player, start in zip(opponents, range(1420, 1581, 20), strict=True):
        cast.seed(player, start, 30)
    cast.seed(cast.ann, rating, 30)
    evening = Evening(cast, [cast.ann, *opponents], system="round_robin")
    for score in scores:
        outcomes = dict.fromkeys(evening.pair(day=MARCH_1), "draw")
        own, word = evening.board_of(cast.ann), {"1": "won", "=": "drew", "0": "lost"}[score]
        evening.enter(outcomes | {own: said(own, cast.ann, word)["outcome"]}, MARCH_1)
    return evening


@pytest.mark.parametrize(
    ("rating", "scores", "expected", "change", "corrected"),
    [(1600, "=11111000", "5.76", -3.9, 3.6), (1400, "==1100000", "3.24", -3.6, 3.9)],
)
def test_the_nine_round_figures_and_a_correction(cast, rating, scores, expected, change, corrected):
    evening, ann = nine_rounds(cast, rating, scores), client_of(cast.ann)
    line = f"Ann Archer {rating} −{-change} expected {expected}"
    assert cast.ratings(cast.ann) == [rating]
    assert line in (page := text_of(ann.get(evening.url))) and "Provisional" in page

    evening.finish()
    assert cast.ratings(cast.ann) == [rating + change]
    assert line in (page := text_of(ann.get(evening.url))) and "Provisional" not in page
    assert RatingSnapshot.objects.filter(member=cast.ann).count() == 9

    later = cast.play(cast.ann, cast.bo, 0.5, MARCH_2)
    bo_before = cast.ratings(cast.bo)
    drawn = Match.objects.of(cast.ann.pk).oldest_first().first()
    won = drawn.as_result._replace(result=float(drawn.player1_id == cast.ann.pk))
    matches.correct(drawn.pk, won, cast.admin)
    step = RatingSnapshot.objects.get(match=later.pk, member=cast.ann)
    assert step.before == pytest.approx(rating + corrected)
    assert cast.ratings(cast.bo) != bo_before
    for path in (f"players/{cast.ann.pk}/", f"results/{drawn.pk}/", "results/"):
        assert ann.get(f"/ladders/main/{path}").status_code == 200


def test_reopening_takes_the_change_back_and_deleting_rates_game_by_game(cast):
    cast.use_rules("classic")
    evening = Evening(cast, [cast.ann, cast.bo], system="double")
    evening.play("first")
    evening.play("second")
    evening.finish()
    assert cast.ratings() == [1525, 1475, 1500]
    events.reopen(evening.event, HOST)
    assert cast.ratings() == [1500, 1500, 1500]
    events.delete(evening.event, HOST)
    assert cast.ratings() == [1524.25, 1475.75, 1500]


def test_an_event_that_runs_into_other_rules_is_rated_by_those_of_its_last_game(cast):
    cast.use_rules("classic", MARCH_2)
    evening = Evening(cast, [cast.ann, cast.bo], system="double")
    evening.play("first", day=MARCH_1)
    evening.play("second", day=MARCH_3)
    assert cast.ratings() == [1500, 1500, 1500]
    cast.use_rules("fixed-32", MARCH_1)
    assert cast.ratings() == [1530.53, 1469.47, 1500]


def two_games(cast, *days):
    evening = Evening(cast, [cast.ann, cast.bo], system="double")
    for day, outcome in zip(days, ("first", "second"), strict=True):
        evening.play(outcome, day=MARCH_1 + timedelta(day))
    evening.finish()
    return evening


def test_voiding_an_events_last_game_keeps_its_earlier_ones(cast):
    cast.use_rules("classic")
    matches.void(two_games(cast, 0, 1).games[0].match_id, HOST)
    assert cast.ratings() == [1512.5, 1487.5, 1500]


def test_a_replay_goes_back_through_a_chain_of_overlapping_events(cast):
    cast.use_rules("classic")
    for days in [(0, 2), (1, 4), (3, 6)]:
        two_games(cast, *days)
    before = cast.ratings()
    matches.void(cast.play(cast.ann, cast.cy, day=MARCH_1 + timedelta(5)).pk, HOST)
    assert cast.ratings() == before


def test_any_run_of_changes_to_overlapping_events_equals_a_replay_from_nothing(cast):
    dice, players = Random(3), field(4)
    cast.use_rules("classic")
    evenings = [Evening(cast, players, system="casual") for _ in range(3)]
    days = [MARCH_1 + timedelta(days=n) for n in range(9)]
    for start, evening in enumerate(evenings):
        for day in days[2 * start : 2 * start + 4 : 3]:
            evening.play(day=day)
        evening.finish()
    for _ in range(40):
        game, day = dice.choice(Match.objects.confirmed().order_by("pk")), dice.choice(days)
        match dice.choice(
            ["correct"] * 4 + ["void", "play", "rules", "reopen", "finish", "finish"]
        ):
            case "correct":
                matches.correct(game.pk, game.as_result._replace(result=0.5, played_on=day), HOST)
            case "void":
                matches.void(game.pk, HOST)
            case "play":
                cast.play(*dice.sample(players, 2), 1, day)
            case "rules":
                with suppress(Refused):
                    cast.use_rules(dice.choice(["classic", "classic", "fide"]), day)
            case verb:
                getattr(events, verb)(dice.choice(evenings).event, HOST)
        assert ledger.verify(cast.ladder) == []
