from dataclasses import replace
from datetime import timedelta
from random import Random
from unittest.mock import patch

import pytest
import time_machine

from ratings.competitions.services import events
from ratings.elo.rules import PRESETS, Rules
from ratings.elo.steps import DRAW, LOSS, WIN, Reason
from ratings.insights.queries.drift import Cause, drift
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.ledger.roster import roster
from ratings.ledger.table import fresh_table
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Club, Event, Ladder, Result
from ratings.scores.score import Score
from tests.cast import MARCH_1, MARCH_2, MARCH_3, URL, client_of, text_of

RULES = {
    **PRESETS,
    "tiers": Rules(k=32, tiers=((1600, 8), (1510, 16)), tiers_for_good=True),
    "placement": replace(PRESETS["fide"], placement_games=3, largest_gap=100),
    "floor": Rules(k=40, floor=1490),
    "adaptive with a floor": Rules(adaptive=True, floor=1450),
    "fitted": Rules(adaptive=True, usual_margin=2.3, newcomer_pull=0.7, floor=1400),
    "sum": Rules(k=30, events="sum", table=True, floor=1480, newcomer_games=4),
}


def drift_of(ladder):
    return drift(Ladder.objects.get(pk=ladder.pk), roster(Club.current()).departed)


def causes(ladder):
    return {cause: round(n, 2) for cause, n in drift_of(ladder).causes.items() if round(n, 6)}


def live_a_year(cast, ladder, dice, later_rules):
    """Everything that can happen to a ladder, entered in no order."""
    people = [members.add(f"Player {letter}", HOST) for letter in "ABCDEFG"]
    ids = [each.pk for each in people]

    def day():
        return cast.today - timedelta(dice.randrange(365))

    def games(number):
        for _ in range(number):
            one, two, *partners = dice.sample(ids, 4 if ladder.doubles else 2)
            kind = dice.choice(["rated"] * 9 + ["friendly"])
            points = dice.choice([WIN, DRAW, LOSS])
            score = Score(*(int(side * (1 + one % 4)) for side in (points, 1 - points)))
            yield Result(one, two, points, day(), *partners, kind=kind, scoreline=score)

    ladders.set_start(ladder, cast.ann.pk, 1777, by=HOST)  # She never plays.
    for member in dice.sample(ids, 3):
        ladders.set_start(
            ladder, member, dice.choice([None, 1350, 2410]), dice.choice([0, 28]), by=HOST
        )
    played = matches.enter(ladder, list(games(25)), HOST)
    for is_finished in () if ladder.doubles else (True, True, False):
        event = events.create(Event(ladder=ladder, name="Cup"), HOST)
        matches.enter(ladder, list(games(6)), HOST, event=event.pk)
        if is_finished:
            events.finish(event, HOST)
    for member, kind, amount in (
        (dice.choice(ids), Reason.POINTS, dice.uniform(-90, 90)),
        (dice.choice(ids), Reason.STAND_AT, dice.uniform(1300, 1700)),
        (None, Reason.SEASON, dice.choice([0.25, 1])),
    ):
        ladders.adjust(ladder, member, kind, amount, day(), "A reason", HOST)
    matches.void(dice.choice(played).pk, HOST)
    for rules in later_rules:
        # A club from 1.0 may have changed its rules in the middle of an event.
        with patch.object(ladders, "_check_between_events"):
            ladders.change_rules(ladder, rules, day(), HOST)
    for leaver in dice.sample(people, 2):
        with time_machine.travel(day()):
            members.leave(leaver, HOST)


@pytest.mark.parametrize("changes", [0, 2])
@pytest.mark.parametrize(
    ("name", "doubles"),
    [*((name, False) for name in RULES), ("fide", True), ("classic", True), ("floor", True)],
)
def test_the_causes_add_up_to_the_drift(cast, name, doubles, changes):
    dice = Random(f"{name}{doubles}{changes}")
    ladder = ladders.create(
        Ladder(name="Other", slug="other", doubles=doubles), RULES[name], by=HOST
    )
    possible = [each for each in RULES.values() if not (doubles and each.adaptive)]
    live_a_year(cast, ladder, dice, dice.sample(possible, changes))

    gone = roster(Club.current()).departed
    ratings = [
        each.rating for each in fresh_table(ladder).players.values() if each.member not in gone
    ]
    found = drift_of(ladder)
    assert found.total == pytest.approx(sum(ratings) - 1500 * len(ratings), abs=1e-6)
    assert sum(found.causes.values()) == pytest.approx(found.total, abs=1e-6)
    assert found.averages[-1][1] == pytest.approx(sum(ratings) / len(ratings))
    if not changes:
        rules, named = RULES[name], causes(ladder)
        is_uneven = rules.adaptive or (rules.events == "average" and not doubles)
        assert (Cause.EXPECTATIONS in named) == is_uneven
        assert (Cause.FLOOR in named) == (rules.floor is not None)
        assert not (name.startswith("fixed") and Cause.UNEQUAL_K in named)


def test_dee_loses_once_and_leaves(cast):
    dee = members.add("Dee Dyer", HOST)
    cast.play(cast.ann, dee)
    page = client_of(cast.bo)
    assert "No drift" in text_of(page.get(f"{URL}health/"))
    members.leave(dee, HOST)
    said = text_of(page.get(f"{URL}health/"))
    assert "Departures Leavers left points behind, or took them along. +16.0" in said
    assert "The drift in all +16.0" in said
    members.come_back(dee, HOST)
    assert causes(cast.ladder) == {}


def test_unequal_k(cast):
    cast.use_rules("fide")
    cast.seed(cast.bo, None, 30)
    cast.play(cast.ann, cast.bo)
    assert causes(cast.ladder) == {Cause.UNEQUAL_K: 10}


def test_the_floor(cast):
    cast.use_rules(Rules(k=32, floor=1490))
    cast.play(cast.ann, cast.bo)
    assert causes(cast.ladder) == {Cause.FLOOR: 6}


def test_the_average_opponent(cast):
    cast.use_rules(Rules(k=20, events="average"))
    cast.seed(cast.ann, 1700)
    cast.seed(cast.cy, 1300)
    event = events.create(Event(ladder=cast.ladder, name="Cup"), HOST)
    games = [cast.result(cast.ann, cast.bo), cast.result(cast.ann, cast.cy)]
    matches.enter(cast.ladder, games, HOST, event=event.pk)
    events.finish(event, HOST)
    # Ann expects 2 × 0.8490 against their average, and they 0.2403 and 0.0909 against her.
    assert causes(cast.ladder) == {Cause.EXPECTATIONS: -0.58}


def test_arrivals_adjustments_and_seasons(cast):
    cast.seed(cast.ann, 1700)
    cast.play(cast.ann, cast.bo, WIN, MARCH_1)
    ladders.adjust(cast.ladder, cast.bo.pk, Reason.POINTS, -40, MARCH_2, "A penalty", HOST)
    ladders.adjust(cast.ladder, None, Reason.SEASON, 0.5, MARCH_3, "A new season", HOST)
    assert causes(cast.ladder) == {Cause.ARRIVALS: 200, Cause.ADJUSTMENTS: -40, Cause.SEASONS: -80}
    assert [round(average) for _, average in drift_of(cast.ladder).averages] == [1600, 1580, 1540]


def test_a_season_that_starts_after_someone_left_does_not_change_what_they_took(cast):
    cast.play(cast.ann, cast.bo, WIN, MARCH_1)
    with time_machine.travel(MARCH_2):
        members.leave(cast.bo, HOST)
    ladders.adjust(cast.ladder, None, Reason.SEASON, 0.5, MARCH_3, "A new season", HOST)
    assert causes(cast.ladder) == {Cause.DEPARTURES: 16, Cause.SEASONS: -8}
