"""What members are told of a change, before the game and after it, under each rule."""

import re
from dataclasses import replace

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from ratings.competitions.services import events
from ratings.elo.rules import PRESETS, Rules
from ratings.elo.steps import LOSS, WIN, Step
from ratings.figures import signed
from ratings.ladders import services as ladders
from ratings.ledger import explain
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Event, Ladder, Result
from tests.cast import MARCH_1, MARCH_2, URL, client_of, text_of

# The rules; Ann's seed and games elsewhere; her score against Bo, who is seeded at 1400;
# and then her sum, the reason for it, and where it leaves her.
CASES = [
    ("fixed-32", 1600, 0, WIN, "32 × (1 − 0.76) = +7.7", "K is 32 for everyone", 1607.7),
    ("fixed-32", 2200, 0, WIN, "32 × (1 − 0.99) = +0.3", "is 800.0 above Bo Baker", 2200.3),
    ("fide", 1400, 29, WIN, "40 × (1 − 0.50) = +20.0", "game 30 of Ann Archer’s first 30", 1420),
    ("fide", 1600, 30, LOSS, "20 × (0 − 0.76) = −15.2", "has played 30 games or more", 1584.8),
    ("fide", 2400, 30, LOSS, "10 × (0 − 1.00) = −10.0", "has reached 2400", 2390),
    ("classic", 1800, 30, WIN, "15 × (1 − 0.92) = +1.2", "0.92 by Elo’s table", 1801.2),
    ("classic", 2400, 30, LOSS, "10 × (0 − 1.00) = −10.0", "is on 2400 or more", 2390),
    ("adaptive", 1400, 0, WIN, "101.5 × (1 − 0.50) = +50.8", "rating is: ± 140", 1450.8),
    (Rules(tiers=((2000, 8),)), 1400, 0, WIN, "20 × (1 − 0.50) = +10.0", "is below 2000", 1410),
    (Rules(placement_games=3), 1400, 0, WIN, "64 × (1 − 0.50) = +32.0", "3 placement games", 1432),
    (Rules(largest_gap=400), 2200, 0, WIN, "20 × (1 − 0.91) = +1.8", "counts as 400", 2201.8),
    (Rules(floor=1396), 1400, 0, LOSS, "20 × (0 − 0.50) = −10.0", "so the change is −4.0", 1396),
]


@pytest.mark.parametrize(("rules", "seed", "games", "score", "the_sum", "reason", "after"), CASES)
def test_what_if_history_and_the_result_agree(
    cast, rules, seed, games, score, the_sum, reason, after
):
    cast.use_rules(rules)
    cast.seed(cast.ann, seed, games)
    cast.seed(cast.bo, 1400)
    ann = client_of(cast.ann)
    preview = text_of(ann.get(f"{URL}what-if/?opponent={cast.bo.pk}"))
    match = cast.play(cast.ann, cast.bo, score)
    history = text_of(ann.get(f"{URL}players/{cast.ann.pk}/"))
    result = text_of(ann.get(f"{URL}results/{match.pk}/"))
    for said in preview, history, result:
        assert the_sum in said
        assert reason in said
    assert f"{signed(after - seed)} {after:.1f}" in preview
    assert f"{seed:.1f} → {after:.1f}" in result
    assert cast.ratings(cast.ann) == [pytest.approx(after, abs=0.051)]


def test_history_explains_each_game_by_the_rules_of_its_day(cast):
    cast.play(cast.ann, cast.bo, WIN, MARCH_1)
    cast.play(cast.ann, cast.cy, WIN, MARCH_2)
    cast.use_rules("classic", MARCH_2)
    said = text_of(client_of(cast.ann).get(f"{URL}players/{cast.ann.pk}/"))
    assert re.search(r"25 × \(1 − 0.52\) = \+12.0.*Elo’s table.*32 × .*K is 32 for everyone", said)


@pytest.mark.parametrize(
    ("way", "the_sum", "against"),
    [
        ("sum", "20 × (1 − 0.36) = +12.8", "100.0 below Bo Baker (1600.0)"),
        ("average", "20 × (1 − 0.50) = +10.0", "level with the average opponent (1500.0)"),
    ],
)
def test_a_game_of_a_whole_event_shows_its_share(cast, way, the_sum, against):
    cast.use_rules(Rules(events=way))
    cast.seed(cast.bo, 1600)
    cast.seed(cast.cy, 1400)
    event = events.create(Event(ladder=cast.ladder, name="Cup"), HOST)
    games = [cast.result(cast.ann, each) for each in (cast.bo, cast.cy)]
    first, _ = matches.enter(cast.ladder, games, HOST, event=event.pk)
    ann, result = client_of(cast.ann), f"{URL}results/{first.pk}/"
    assert "rated with its event, once that is finished" in text_of(ann.get(result))
    events.finish(event, HOST)
    for path in result, f"{URL}players/{cast.ann.pk}/":
        said = text_of(ann.get(path))
        assert f"{the_sum} The event is rated as a whole" in said
        assert against in said


def test_a_doubles_game_is_explained_by_the_teams_averages(cast):
    ladder = ladders.create(Ladder(name="Pairs", slug="pairs", doubles=True), by=HOST)
    ann, bo, cy, ada = seats = cast.ann.pk, cast.bo.pk, cast.cy.pk, cast.admin.pk
    for member, rating in zip(seats, (1600, 1400, 1550, 1650), strict=True):
        ladders.set_start(ladder, member, rating, 0 if member == bo else 30, by=HOST)
    page = client_of(cast.bo)
    preview = page.get(f"/ladders/pairs/what-if/?partner={ann}&opponent={cy}&opponent2={ada}")
    matches.enter(ladder, [Result(ann, cy, WIN, cast.today, bo, ada)], HOST)
    for said in text_of(preview), text_of(page.get(f"/ladders/pairs/players/{bo}/")):
        assert "40 × (1 − 0.36) = +25.6" in said
        assert "Bo Baker’s team (average 1500.0) is 100.0 below" in said
    assert "A team’s rating is the average" in text_of(page.get("/ladders/pairs/rules/"))


@pytest.mark.parametrize(("wins", "verdict"), [(8, "within what luck"), (9, "like improvement")])
def test_luck_gives_up_to_twice_the_root_of_the_variance(cast, wins, verdict):
    cast.use_rules(Rules(k=1))  # Ten games between near equals, so the margin is 3.16 points.
    scores = [WIN] * wins + [LOSS] * (10 - wins)
    matches.enter(cast.ladder, [cast.result(cast.ann, cast.bo, score) for score in scores], HOST)
    assert verdict in text_of(client_of(cast.ann).get(f"{URL}players/{cast.ann.pk}/"))


def test_without_draws_none_is_previewed(cast):
    cast.use_rules(Rules(draws=False))
    assert "draw" not in text_of(client_of(cast.ann).get(f"{URL}what-if/")).lower()


@given(st.floats(1, 700), st.sampled_from([0, 0.5, 1]), st.floats(0, 1))
def test_every_sum_comes_out_on_a_calculator(k, score, expected):
    shown = explain.the_sum(Step(1, 0, 0, 0, k=k, score=score, expected=expected))
    k, score, expected, change = re.fullmatch(r"(.+) × \((.+) − (.+)\) = (.+)", shown).groups()
    worked = float(k) * (float(score) - float(expected))
    assert worked == pytest.approx(float(change.replace("−", "-")), abs=0.0505)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (
            "fide",
            "first 30 games. After that, K is 20. It is 10 for good once a player has reached",
        ),
        ("classic", "It is 10 while a player is on 2400 or more."),
        ("fixed-32", "one side gains exactly what the other loses."),
        ("adaptive", "A newcomer starts at ± 350"),
        (
            replace(PRESETS["fide"], placement_games=5),
            "K is 40 from then until they have 30 games.",
        ),
        (Rules(floor=1500, draws=False), "below 1500. The games of an event"),
    ],
)
def test_how_ratings_work_is_written_from_the_rules_even_on_an_empty_ladder(cast, rules, words):
    cast.use_rules(rules)
    said = text_of(client_of(cast.ann).get(f"{URL}rules/"))
    assert words in said
    assert "Player A (1700.0) is 200.0 above Player B (1500.0)" in said


def test_its_examples_are_the_leader_and_the_reader_but_never_a_private_member(cast):
    for member, rating in (cast.ann, 1800), (cast.bo, 1600), (cast.cy, 1400):
        cast.seed(member, rating)
    members.update(cast.ann, HOST, is_private=True)
    cast.make_public()
    said = text_of(client_of(cast.cy).get(f"{URL}rules/"))
    assert "Ann Archer (1800.0) is 400.0 above Cy Cooper (1400.0)" in said
    assert "This ladder 34 K 16 69 K 64 17" in said
    said = text_of(Client().get(f"{URL}rules/"))
    assert "If Bo Baker wins, it is a small surprise: 32 × (1 − 0.76) = +7.7" in said
    assert "Archer" not in said


def test_the_figures_of_a_game_add_up_as_shown(cast):
    cast.seed(cast.ann, 1681.84)
    cast.seed(cast.bo, 1725.96)  # A loss takes Ann to 1667.86, which is 13.98 less.
    admin = client_of(cast.admin)
    preview = text_of(admin.get(f"{URL}what-if/?player={cast.ann.pk}&opponent={cast.bo.pk}"))
    assert "−13.98 1667.86" in preview
    assert "Ann Archer (1681.84) is 44.12 below Bo Baker (1725.96)" in preview
    match = cast.report(cast.ann, cast.bo, LOSS)
    for path in f"{URL}results/{match.pk}/", "/admin/":
        assert "1681.84 → 1667.86 −13.98" in text_of(admin.get(path)), path


def test_a_history_adds_up_where_the_whole_rating_stays(cast):
    cast.seed(cast.ann, 2200)
    cast.seed(cast.bo, 1400)
    cast.play(cast.ann, cast.bo)
    said = text_of(client_of(cast.ann).get(f"{URL}players/{cast.ann.pk}/"))
    assert re.search(r"\+0\.3 \w+ 2200\.0 → 2200\.3", said)


@pytest.mark.parametrize("way", ["game", "sum", "average"])
def test_a_head_to_head_has_an_events_games_however_it_is_rated(cast, way):
    cast.use_rules(Rules(events=way))
    event = events.create(Event(ladder=cast.ladder, name="Cup"), HOST)
    games = [cast.result(cast.ann, each) for each in (cast.bo, cast.bo, cast.cy)]
    matches.enter(cast.ladder, games, HOST, event=event.pk)
    events.finish(event, HOST)
    said = text_of(client_of(cast.ann).get(f"{URL}players/{cast.ann.pk}/versus/{cast.bo.pk}/"))
    assert "Ann Archer v Bo Baker · 2 games Ann won 2 Drawn 0" in said
