from dataclasses import replace
from datetime import timedelta

import pytest

from ratings.elo.rules import PRESETS, Rules
from ratings.elo.steps import DRAW
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Ladder, Member
from ratings.scores.score import Ending, Score
from tests.cast import MARCH_2, URL, client_of, text_of

BASE = [1516, 1500.74, 1483.26]


class Screen:
    """The rules screen, whose form is sent as a browser would send it."""

    def __init__(self, cast, preset=None, ladder=None):
        self.ladder = ladder or cast.ladder
        self.url = f"/admin/ratings/ladder/{self.ladder.pk}/rules/"
        self.admin = client_of(cast.admin)
        self.page = self.admin.get(self.url, {"preset": preset} if preset else {})

    def send(self, **changes):
        shown = {field.name: field.value() for field in self.page.context["form"]} | changes
        sent = {name: value for name, value in shown.items() if value is not None}
        self.page = self.admin.post(self.url, sent)
        return text_of(self.page)

    def save(self, **changes):
        assert "the rules will be" in self.send(**changes)
        self.send(sure="")
        assert self.page.status_code == 302
        return Ladder.objects.get(pk=self.ladder.pk).timeline


@pytest.mark.parametrize("name", sorted(PRESETS.keys() - {"fixed-32"}))
def test_a_preset_fills_in_the_form_and_applies_from_today(cast, name):
    cast.base()
    assert Screen(cast, name).save().changes == [(cast.today, PRESETS[name])]
    assert cast.ratings() == BASE


def test_the_preview_shows_before_and_after_and_saves_nothing(cast):
    cast.base()
    screen = Screen(cast, "fixed-16")
    said = screen.send(whole_history=True)
    assert "For the whole history, the rules will be K is 16 for everyone." in said
    assert "1. Ann Archer 1516 1. Ann Archer 1508" in said
    assert "Cy Cooper 1483.26 → 1491.82" in said
    assert cast.ratings() == BASE
    assert screen.save().all == [PRESETS["fixed-16"]]
    assert cast.ratings() == [1508, 1500.18, 1491.82]


def test_a_change_from_a_day_leaves_earlier_games_alone_and_is_told_to_members(cast):
    cast.base()
    Screen(cast).save(k=16, since=MARCH_2)
    assert cast.ratings() == [1516, 1492.37, 1491.63]
    said = text_of(client_of(cast.ann).get(f"{URL}rules/"))
    assert "rules, since 2 Mar 2026 K is 16 for everyone." in said
    assert "The rules before 2 Mar 2026 K is 32 for everyone." in said
    settings = client_of(cast.admin).get(f"/admin/ratings/ladder/{cast.ladder.pk}/change/")
    assert "K is 16 for everyone." in text_of(settings)


def test_every_setting_is_saved_and_shown_again(cast):
    timeline = Screen(cast).save(
        k=24, newcomer_games=20, newcomer_k=36, placement_games=3, placement_k=70,
        tier1_rating=2200, tier1_k=12, tier3_rating=1900, tier3_k=18, tiers_for_good=True,
        expectation="table", events="sum", largest_gap=400, floor=0, draws=None,
    )  # fmt: skip
    assert timeline.all[-1] == Rules(
        k=24, newcomer_games=20, newcomer_k=36, placement_games=3, placement_k=70,
        tiers=((2200, 12), (1900, 18)), tiers_for_good=True,
        table=True, events="sum", largest_gap=400, floor=0, draws=False,
    )  # fmt: skip
    assert "has these rules already" in Screen(cast).send()


def test_the_usual_margin_is_filled_in_from_the_decided_scored_games(cast):
    assert "Margin of victory" not in text_of(Screen(cast).page)
    for score in Score(3, 0), Score(3, 1), Score(3, 1), Score(), Score(1, 0, (), Ending.RETIRED):
        cast.play(cast.ann, cast.bo, scoreline=score)
    cast.play(cast.ann, cast.bo, DRAW, scoreline=Score(2, 2))
    assert Screen(cast).save(weighs_margin=True).all[-1] == Rules(k=32, usual_margin=2.3)


def test_fitted_settings_stay_when_another_is_saved(cast):
    fitted = {"newcomer_deviation": 700, "yearly_drift": 0, "newcomer_pull": 0.7, "usual_margin": 4}
    Screen(cast).save(method="adaptive", weighs_margin=True, **fitted)
    screen = Screen(cast)
    assert all(f'name="{name}"' in screen.page.content.decode() for name in fitted)
    assert screen.save(floor=100).all[-1] == Rules(adaptive=True, floor=100, **fitted)


def test_a_preset_keeps_a_ladder_without_draws_so(cast):
    cast.use_rules(Rules(k=32, draws=False))
    assert Screen(cast, "fide").save().all[-1] == replace(PRESETS["fide"], draws=False)


def test_the_preview_warns_of_draws_on_record_and_of_changes_that_it_replaces(cast):
    cast.play(cast.ann, cast.bo, DRAW, MARCH_2)
    cast.use_rules("fide", MARCH_2)
    said = Screen(cast).send(draws=None, whole_history=True)
    assert "1 draw already on record will stay" in said
    assert "This replaces the change of rules from" in said


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"k": ""}, "Give a K"),
        ({"weighs_margin": True}, "Give the usual margin"),
        ({"weighs_margin": True, "usual_margin": 2, "events": "sum"}, "does not mix"),
        ({"method": "adaptive", "newcomer_pull": 70}, "Give a number from 0 to 1."),
        ({"k": 0}, "Give a number from 1 to 200."),
        ({"floor": "inf"}, "Give a number from 0 to 5000."),
        ({"newcomer_games": 10}, "Give the K for these games."),
        ({"placement_k": 60}, "Say how many games get this K"),
        ({"tier2_k": 10}, "A tier needs a rating and a K."),
        ({"tier1_rating": 9, "tier1_k": 5, "tier2_rating": 9, "tier2_k": 6}, "Another tier"),
        ({"k": 16, "since": ""}, "Give a day, or choose the whole history."),
        ({"k": 16, "since": "2999-01-01"}, "is in the future"),
        ({"method": "adaptive", "expectation": "table"}, "adaptive rule rates game by game"),
        ({"method": "adaptive", "placement_games": 3}, "adaptive rule rates game by game"),
        ({"method": "adaptive", "largest_gap": 400}, "adaptive rule rates game by game"),
        ({"method": "adaptive", "events": "sum"}, "adaptive rule rates game by game"),
    ],
)
def test_rules_that_make_no_sense_are_refused(cast, changes, advice):
    assert advice in Screen(cast).send(sure="", **changes)
    assert Ladder.objects.get().timeline.all == [PRESETS["fixed-32"]]


def test_a_doubles_ladder_is_neither_offered_nor_given_the_adaptive_rule(cast):
    ladder = ladders.create(Ladder(name="Pairs", slug="pairs", doubles=True), by=HOST)
    screen = Screen(cast, "adaptive", ladder)
    assert "presets are fide, classic, fixed-32, fixed-20, fixed-16." in text_of(screen.page)
    assert "for singles only" in screen.send(method="adaptive", sure="")


def test_only_an_admin_changes_the_rules(cast):
    screen = Screen(cast, "fide")
    screen.admin = client_of(members.add("Con Firmer", HOST, role=Member.Role.CONFIRMER))
    screen.send(sure="", since=cast.today - timedelta(1))
    assert (screen.page.status_code, Ladder.objects.get().timeline.changes) == (403, [])
