"""The margin of victory, and a newcomer's head start."""

from dataclasses import replace

import pytest

from ratings.elo.rules import PRESETS, Rules
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.errors import Refused
from tests.elo.ledgers import ANN, BO, CY, DEE, Ledger

MARGIN = Rules(k=32, usual_margin=2.3)
PULL = Rules(adaptive=True, newcomer_pull=0.7)


@pytest.mark.parametrize(
    ("margin", "weight", "change"),
    [(1, 0.659, 10.55), (2, 0.933, 14.92), (3, 1.142, 18.27), (10, 2, 32), (None, 1, 16)],
)
def test_a_wider_win_between_equals_counts_for_more_up_to_double(margin, weight, change):
    ledger = Ledger(MARGIN).play(ANN, BO, WIN, margin=margin)
    assert round(ledger[ANN].weight, 3) == weight
    assert [round(ledger[each].change, 2) for each in (ANN, BO)] == [change, -change]


def test_no_preset_weighs_it_or_gives_a_head_start():
    assert {(each.usual_margin, each.newcomer_pull) for each in PRESETS.values()} == {(None, 0)}
    assert (PRESETS["adaptive"].newcomer_deviation, PRESETS["adaptive"].yearly_drift) == (350, 70)


def test_a_favourite_who_scrapes_a_win_still_gains():
    assert Ledger(MARGIN, 2200, 1400).play(ANN, BO, WIN, margin=1)[ANN].change > 0


def test_partners_share_the_weight():
    ledger = Ledger(MARGIN).play(ANN, BO, WIN, partner1=CY, partner2=DEE, margin=3)
    assert ledger.ratings(ANN, CY, BO, DEE) == [1518.27, 1518.27, 1481.73, 1481.73]


def test_under_the_adaptive_rule_it_scales_the_change_and_not_the_deviation():
    plain, weighed = (
        Ledger(Rules(adaptive=True, usual_margin=usual)).play(ANN, BO, WIN, margin=3)[ANN]
        for usual in (None, 2.3)
    )
    assert round(weighed.change / plain.change, 3) == 1.142
    assert weighed.deviation == plain.deviation


def test_it_does_not_mix_with_events_rated_as_a_whole():
    with pytest.raises(Refused, match="does not mix"):
        replace(MARGIN, events="sum")


@pytest.mark.parametrize(
    ("result", "ratings"), [(WIN, [2016.63, 1850.73]), (LOSS, [1653.18, 1931.03])]
)
def test_a_newcomer_starts_towards_a_seeded_opponent_from_either_seat(result, ratings):
    for game in (BO, ANN, result), (ANN, BO, 1 - result):
        ledger = Ledger(PULL, 1900).play(*game)
        assert (ledger[BO].before, round(ledger[BO].deviation, 2)) == (1780, 264.44)
        assert ledger.ratings(BO, ANN) == ratings


def test_only_a_first_game_against_someone_known_gives_a_head_start():
    ledger = Ledger(PULL).play(ANN, BO, WIN).play(CY, ANN, DRAW).play(CY, BO, WIN)
    assert [step.head_start for step in ledger.steps(ANN) + ledger.steps(BO)] == [0] * 4
    first, second = ledger.steps(CY)
    assert first.head_start == pytest.approx(0.7 * (ledger.steps(ANN)[0].rating - 1500))
    assert second.head_start == 0
