"""Whatever is done to the ledger, in whatever order, under whatever rules."""

from dataclasses import replace
from datetime import timedelta
from math import hypot, log, pi, sqrt

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.elo.rules import PRESETS, Rules
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ladders import services as ladders
from ratings.ladders.queries import what_if
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.queries import feed
from ratings.matches.services import matches, reports
from ratings.matches.services.intake import ANOTHER
from ratings.members.services import members
from ratings.models import Event, Ladder, Match, RatingSnapshot, Result
from ratings.scores.score import Score

RULES = {
    "fixed-32": PRESETS["fixed-32"],
    "fide": replace(PRESETS["fide"], newcomer_games=3, tiers=((1530, 10),)),
    "classic": PRESETS["classic"],
    "adaptive": PRESETS["adaptive"],
    "all settings": Rules(k=32, events="sum", placement_games=2, largest_gap=50, floor=1480),
    "fitted": Rules(
        adaptive=True, usual_margin=2.3, newcomer_deviation=700, yearly_drift=140, newcomer_pull=0.7
    ),
    "doubles": replace(PRESETS["fide"], usual_margin=2.3),
}

days = st.sampled_from([0, 0, 1, 2, 45, 200])
which = st.integers(0, 20)
games = st.tuples(
    st.permutations(range(5)),
    st.sampled_from([WIN, DRAW, LOSS]),
    days,
    st.sampled_from(["rated"] * 5 + ["friendly"]),
    st.sampled_from([None, 1, 2, 3, 12]),  # the margin, if it is decided
)
acts = st.one_of(
    st.tuples(st.just("enter"), games, st.booleans()),
    st.tuples(st.just("report"), games),
    st.tuples(st.just("confirm"), which),
    st.tuples(st.just("correct"), which, games),
    st.tuples(st.just("void"), which),
    st.tuples(st.just("reorder"), days),
    st.tuples(st.just("seed"), which, st.sampled_from([None, 1400, 1525])),
    st.tuples(st.just("adjust"), which, st.sampled_from(["points", "stand_at", "season"]), days),
    st.tuples(st.just("change_rules"), st.sampled_from(["fixed-16", "classic", "adaptive"]), days),
)


class Admin:
    """Carries out the acts on a ladder of its own."""

    def __init__(self, cast, name, rules=None):
        self.cast = cast
        self.people = [cast.ann, cast.bo, cast.cy, cast.admin, members.add("Dee", HOST)]
        ladder = Ladder(name=name, slug="other", doubles=name == "doubles")
        cast.ladder = ladders.create(ladder, rules or RULES[name], by=HOST)
        self.event = Event.objects.create(ladder=ladder, name="Open", is_finished=True)

    @property
    def ladder(self):
        return Ladder.objects.get(slug="other")

    def day(self, ago):
        return self.cast.today - timedelta(ago)

    def seats(self, order):
        return [self.people[n].pk for n in order[: 4 if self.cast.ladder.doubles else 2]]

    def result(self, game):
        order, points, ago, kind, margin = game
        first, second, *partners = self.seats(order)
        score = Score(*(int(margin * side) for side in (points, 1 - points))) if margin else Score()
        return Result(first, second, points, self.day(ago), *partners, kind=kind, scoreline=score)

    def pick(self, found, n):
        found = list(found.order_by("pk"))
        return found[n % len(found) :][:1] if found else []

    def enter(self, game, in_event):
        event = self.event.pk if in_event and not self.cast.ladder.doubles else None
        matches.enter(self.ladder, [self.result(game)], HOST, event=event)

    def report(self, game):
        reports.report(self.ladder, self.result(game), self.people[game[0][0]])

    def confirm(self, n):
        for match in self.pick(Match.objects.pending(), n):
            [promised] = feed.with_steps(self.ladder, [match])
            [stored] = feed.with_steps(self.ladder, matches.confirm({match.pk: None}, HOST).done)
            assert stored.steps == promised.steps

    def correct(self, n, game):
        for match in self.pick(Match.objects.confirmed(), n):
            result = self.result(game)
            if match.event_id:
                result = result._replace(player1_id=match.player1_id, player2_id=match.player2_id)
            matches.correct(match.pk, result, HOST, answer=ANOTHER)

    def void(self, n):
        for match in self.pick(Match.objects.confirmed(), n):
            matches.void(match.pk, HOST)

    def reorder(self, ago):
        played = Match.objects.confirmed().filter(played_on=self.day(ago)).newest_first()
        matches.reorder(self.ladder, self.day(ago), [match.pk for match in played], HOST)

    def seed(self, n, rating):
        self.cast.seed(self.people[n % 5], rating)

    def adjust(self, n, kind, ago):
        member = None if kind == "season" else self.people[n % 5].pk
        amount = {"points": -30, "stand_at": 1550, "season": 0.5}[kind]
        ladders.adjust(self.ladder, member, kind, amount, self.day(ago), "A reason", HOST)

    def change_rules(self, preset, ago):
        if not self.cast.ladder.doubles:
            ladders.change_rules(self.ladder, PRESETS[preset], self.day(ago), HOST)

    def play_as_previewed(self, order, points, margin):
        seats = self.seats(order)
        promised = what_if.outcome(
            self.cast.table, seats, points, None if points == DRAW else margin
        )
        self.enter((order, points, 0, "rated", margin), in_event=False)
        table = self.cast.table
        assert [table.players[each].rating for each in seats] == [s.rating for s in promised.steps]
        assert table.rank(seats[0]) == promised.rank


@pytest.mark.parametrize("name", RULES)
def test_stored_ratings_equal_a_replay_and_every_preview_comes_true(cast, name):
    @settings(max_examples=12)
    @given(st.lists(acts, min_size=12, max_size=20), games)
    def holds(done, last):
        with transaction.atomic():
            admin = Admin(cast, name)
            for act, *details in done:
                getattr(admin, act)(*details)
                assert ledger.verify(cast.ladder) == []
            admin.play_as_previewed(*last[:2], last[-1])
            transaction.set_rollback(True)

    holds()


def weight_of(points, margin, usual):
    return min(2, (margin / usual) ** 0.5) if usual and margin and points != DRAW else 1


@pytest.mark.parametrize("usual", [None, 2.3])
@settings(max_examples=15)
@given(played=st.lists(games, min_size=3, max_size=10))
def test_results_entered_in_any_order_give_plain_elo_in_the_order_played(cast, usual, played):
    with transaction.atomic():
        admin = Admin(cast, "fixed-32", Rules(k=32, usual_margin=usual))
        for game in played:
            admin.enter(game, in_event=False)
        ratings = [1500.0] * 5
        for (one, two, *_), points, _, kind, margin in sorted(played, key=lambda game: -game[2]):
            change = 32 * (points - 1 / (1 + 10 ** ((ratings[two] - ratings[one]) / 400)))
            change *= weight_of(points, margin, usual)
            if kind == "rated":
                ratings[one], ratings[two] = ratings[one] + change, ratings[two] - change
        stored = [cast.table.players[each.pk].rating for each in admin.people]
        assert stored == pytest.approx(ratings, abs=1e-9)
        transaction.set_rollback(True)


@settings(max_examples=15)
@given(st.lists(games, min_size=3, max_size=10))
def test_fitted_rules_give_glicko_with_a_head_start_and_a_weight(cast, played):
    q = log(10) / 400
    with transaction.atomic():
        admin = Admin(cast, "fitted")
        for game in played:
            admin.enter(game, in_event=False)
        ratings, doubts, last = [1500.0] * 5, [700.0] * 5, {}
        rated = sorted((game for game in played if game[3] == "rated"), key=lambda game: -game[2])
        for (one, two, *_), points, ago, _, margin in rated:
            for own, other in (one, two), (two, one):
                if own in last:
                    doubts[own] = min(
                        700, hypot(doubts[own], 140 * sqrt((last[own] - ago) / 365.25))
                    )
                elif other in last:
                    ratings[own] += 0.7 * (ratings[other] - ratings[own])
            rating, doubt = ratings[:], doubts[:]
            for own, other, score in (one, two, points), (two, one, 1 - points):
                g = 1 / sqrt(1 + 3 * (q * doubt[other] / pi) ** 2)
                expected = 1 / (1 + 10 ** (g * (rating[other] - rating[own]) / 400))
                variance = 1 / (doubt[own] ** -2 + (q * g) ** 2 * expected * (1 - expected))
                ratings[own] += (
                    q * variance * g * (score - expected) * weight_of(points, margin, 2.3)
                )
                doubts[own], last[own] = sqrt(variance), ago
        stored = [cast.table.players[each.pk].rating for each in admin.people]
        assert stored == pytest.approx(ratings, abs=1e-6)
        transaction.set_rollback(True)


def test_a_replay_that_fails_half_way_leaves_all_as_it_was(cast, monkeypatch):
    first, _ = cast.base()
    before = RatingSnapshot.objects.oldest_first().steps()

    def fail(*args, **kwargs):
        raise OSError

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(ledger.bulk, "insert", fail)
        matches.void(first.pk, HOST)
    assert Match.objects.confirmed().count() == 2
    assert RatingSnapshot.objects.oldest_first().steps() == before
