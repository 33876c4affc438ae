"""The margin of victory and a newcomer's head start, on the pages that explain them."""

import re

import pytest
from django.test import Client

from ratings.elo.rules import Rules
from ratings.elo.steps import WIN
from ratings.models import Ladder
from ratings.scores.score import Ending, Score
from ratings.scores.sports import SPORTS
from tests.cast import URL, client_of, text_of
from tests.insights.test_drift import causes

MARGIN = Rules(k=32, usual_margin=2.3, draws=False)


def take_up(cast, sport, rules=MARGIN):
    Ladder.objects.update(**SPORTS[sport].settings)
    cast.use_rules(rules)


def read(cast, address):
    return text_of(client_of(cast.ann).get(URL + address))


@pytest.mark.parametrize(
    ("score", "the_sum", "why"),
    [
        (Score(3, 1), "32 × 0.93 × (1 − 0.50) = +14.9", "the margin is 2 and the usual one 2.3"),
        (Score(3, 0), "32 × 1.142 × (1 − 0.500) = +18.3", "It weighs 1.14 because"),
        (Score(12, 0), "32 × 2.00 × (1 − 0.50) = +32.0", "It weighs 2, the most"),
        (Score(2, 0, ending=Ending.RETIRED), "32 × (1 − 0.50) = +16.0", "It weighs 1,"),
        (Score(), "32 × (1 − 0.50) = +16.0", "It weighs 1,"),
    ],
)
def test_a_history_gives_the_weight_in_its_one_line_and_says_why(cast, score, the_sum, why):
    cast.use_rules(MARGIN)
    cast.play(cast.ann, cast.bo, WIN, scoreline=score)
    said = read(cast, f"players/{cast.ann.pk}/")
    assert the_sum in said and why in said


def test_a_newcomer_is_told_where_they_start_and_health_counts_it_as_an_arrival(cast):
    cast.use_rules(Rules(adaptive=True, newcomer_pull=0.7))
    cast.seed(cast.bo, 1900)
    why = "Ann Archer starts on 1780: 70% of the way from 1500 to their first opponent’s 1900"
    before = read(cast, f"what-if/?opponent={cast.bo.pk}")
    assert before.count(why) == 1 and "2016.6" in before and "past Bo" not in before
    cast.play(cast.ann, cast.bo)
    assert why in read(cast, f"players/{cast.ann.pk}/")
    assert causes(cast.ladder)["arrivals"] == 400 + 280


def test_a_weight_is_no_drift(cast):
    cast.use_rules(MARGIN)
    cast.seed(cast.ann, 1500, games=50)
    cast.play(cast.ann, cast.bo, scoreline=Score(3, 0))
    assert causes(cast.ladder) == {}
    cast.use_rules(Rules(k=32, newcomer_games=5, newcomer_k=64, usual_margin=2.3))
    assert causes(cast.ladder) == {"unequal_k": -18.27}


@pytest.mark.parametrize(
    ("sport", "rules", "rows"),
    [
        (
            "squash",
            MARGIN,
            r"3–0 × 1.14 \+18.3 .* 3–1 × 0.93 \+14.9 .* 3–2 × 0.66 \+10.6 1st −10.6",
        ),
        ("squash", "fixed-32", r"3–0, 3–1, 3–2 × 1.00 \+16.0"),
        ("other", MARGIN, r"by 10 × 2.00 \+32.0 .* by 1 × 0.66 \+10.6"),
    ],
)
def test_what_if_shows_each_possible_score(cast, sport, rules, rows):
    take_up(cast, sport, rules)
    assert re.search(rows, read(cast, f"what-if/?opponent={cast.bo.pk}"))


def test_the_calculator_takes_a_margin(cast):
    asked = "/calculator/?rating=1500&opponent=1500&k=32&margin=2"
    assert "Give the usual margin" in text_of(Client().get(asked))
    said = text_of(Client().get(f"{asked}&usual_margin=2.3"))
    assert "32 × 0.93 × (1 − 0.50) = +14.9" in said and "32 × (0.5 − 0.50) = 0.0" in said


def test_the_comparison_tries_the_rules_in_use_with_the_margin_and_without(cast):
    cast.play(cast.ann, cast.bo, scoreline=Score(3, 1))
    admin = client_of(cast.admin)
    page = admin.get(f"{URL}health/compare/").content.decode()
    [address] = re.findall(r'href="([^"]+)" translate="no">fixed-32 \+ margin', page)
    form = admin.get(address).context["form"]
    assert [form[name].value() for name in ("k", "weighs_margin", "usual_margin")] == [32, True, 2]
    cast.use_rules(MARGIN)
    said = read(cast, "health/compare/")
    assert "fixed-32 + margin in use" in said and "fixed-32 Plain Elo" in said


def test_a_squash_club_reads_its_rules_with_no_word_of_chess(cast):
    take_up(cast, "squash")
    cast.play(cast.ann, cast.bo, scoreline=Score(3, 1))
    assert "multiplied by √(margin / 2.3), or by 2 at most" in read(cast, "rules/")
    rules, admin = f"/admin/ratings/ladder/{cast.ladder.pk}/rules/", client_of(cast.admin)
    own = (URL + each for each in ("rules/", "what-if/", "health/", "health/compare/"))
    for address in (*own, rules, f"{rules}?preset=x", "/calculator/", "/calculator/tournament/"):
        said = text_of(admin.get(address))
        assert not re.findall(r"(?i)\bfide|½|\bdraw|performance|tournament", said), address
