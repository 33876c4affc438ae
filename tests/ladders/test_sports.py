from dataclasses import replace

import pytest

from ratings.elo.rules import PRESETS
from ratings.elo.steps import DRAW
from ratings.models import AuditEntry, Ladder
from ratings.scores.scoring import Method, Scoring
from ratings.scores.sports import SPORTS
from tests.browsing import Tab
from tests.cast import MARCH_2, client_of, said, text_of

LADDERS = "/admin/ratings/ladder/"


def page(cast, name="change"):
    return Tab.of(cast.admin, f"{LADDERS}{cast.ladder.pk}/{name}/")


def read(cast, address):
    return text_of(client_of(cast.admin).get(address))


def test_a_sport_fills_in_the_settings_and_moves_no_rating(cast):
    cast.base()
    cast.use_rules("fixed-20", MARCH_2)
    before = cast.ratings()
    cast.use_sport("squash")
    assert (cast.ladder.scoring, cast.ladder.colours) == (Scoring(Method.GAMES, 5, 11), False)
    assert [(rules.k, rules.draws) for rules in cast.ladder.timeline.all] == [
        (32, False),
        (20, False),
    ]
    assert cast.ratings() == before
    assert AuditEntry.objects.filter(code="draws_refused").count() == 1


def test_a_ladder_without_a_sport_is_invited_to_pick_one_and_keeps_its_draws(cast):
    cast.play(cast.ann, cast.bo, DRAW)
    assert "Pick the sport" in read(cast, LADDERS)
    assert "Which sport is this?" in page(cast).page and "best_of" not in page(cast).page
    after = said(page(cast, "sport").send("sport", sport="squash"))
    assert "The sport has filled in how matches are played" in after
    assert "best of 5 games, each to 11, won by two. Every match has a winner." in after
    assert "Changed “sport” from Not chosen to Squash." in read(cast, "/admin/ratings/record/")
    assert cast.ladder.matches.rated().get().result == DRAW


@pytest.mark.parametrize("sport", SPORTS)
def test_a_new_ladder_takes_its_sport_and_saving_it_untouched_changes_nothing(cast, sport):
    Tab.of(cast.admin, f"{LADDERS}add/").send("slug", sport=sport, name="New", slug="new")
    cast.ladder = ladder = Ladder.objects.get(slug="new")
    assert ladder.scoring == SPORTS[sport].scoring
    assert ladder.timeline.first == replace(PRESETS["fide"], draws=SPORTS[sport].draws)
    logged = AuditEntry.objects.count()
    assert page(cast).send("slug").status_code == 302
    assert AuditEntry.objects.count() == logged


def test_each_setting_can_be_changed_and_is_logged_and_the_sport_refills_them(cast):
    cast.use_sport("squash")
    page(cast).send("slug", best_of="3", play_to="15", draws="on")
    assert "best of 3 games, each to 15, won by two. A match can end level." in page(cast).page
    page(cast).send("slug", score_method="race")
    assert Ladder.objects.get().scoring == Scoring(Method.RACE, 1, 15)
    log = read(cast, "/admin/ratings/record/")
    assert "“played to” from 11 to 15." in log and "Allowed matches to end level." in log
    assert "from Games of points, won by two to The first to a number." in log
    page(cast, "sport").send("sport", sport="squash")
    assert Ladder.objects.get().scoring == Scoring(Method.GAMES, 5, 11)


def test_colours_can_be_turned_off_and_on(cast):
    cast.use_sport("chess")
    for sent in (None, "on"):
        page(cast).send("slug", colours=sent)
        assert Ladder.objects.get().colours == bool(sent)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ({"play_to": ""}, "Say what it is played to"),
        ({"play_to": "1000"}, "from 1 to 999"),
        ({"play_to": "10.5"}, "a whole number"),
        ({"best_of": "4"}, "valid choice"),
    ],
)
def test_a_setting_out_of_bounds_saves_nothing(cast, typed, advice):
    cast.use_sport("squash")
    assert advice in text_of(page(cast).send("slug", draws="on", **typed))
    ladder = Ladder.objects.get()
    assert (ladder.scoring, ladder.timeline.first.draws) == (SPORTS["squash"].scoring, False)


def test_a_new_way_of_scoring_points_at_the_usual_margin(cast):
    cast.use_rules(replace(PRESETS["fixed-32"], usual_margin=2.3))
    cast.use_sport("squash")
    assert "Check that their usual margin" not in said(page(cast).send("slug", name="Courts"))
    assert "Check that their usual margin" in said(page(cast).send("slug", best_of="1"))
