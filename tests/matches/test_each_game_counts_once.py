"""Whoever sends an evening's games in, by whatever ways and in any order, each counts once."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from random import Random

import pytest

from ratings.elo.rules import PRESETS
from ratings.models import Board, Ladder, Match
from ratings.scores.parsing import parse
from ratings.scores.score import NO_SCORE, Score
from tests.cast import client_of
from tests.competitions.evening import Evening
from tests.matches import sending

WORDS = {1: ("win", "won"), 0.5: ("draw", "drew"), 0: ("loss", "lost")}
WINS = ["3-0", "3-1", "11-7 9-11 11-5 12-10", "11-2 11-4 11-6", "2-1 unfinished", "0-2 ret"]


@dataclass(eq=False)
class Game:
    sides: tuple
    points: float  # of the first side
    day: date
    board: Board | None = None
    score: Score = NO_SCORE  # from the first side
    fullest: Score = NO_SCORE  # the most that anyone has sent of it

    @property
    def outcome(self):
        scored = zip(self.sides, (self.points, 1 - self.points), strict=True)
        return frozenset((frozenset(each.pk for each in side), points) for side, points in scored)


class ClubNight:
    def __init__(self, cast, seed, doubles):
        self.cast, self.dice, self.doubles = cast, Random(seed), doubles
        self.people = [cast.ann, cast.bo, cast.cy, cast.admin]
        self.days = [cast.today - timedelta(1), cast.today]
        self.games, self.stored, self.known = [], {}, set()
        self.play_games()

    def play_games(self):
        cast, doubles = self.cast, self.doubles
        if not doubles:
            self.evening = Evening(cast, self.people, system="double")
            by_id = {each.pk: each for each in self.people}
            for _ in range(4):  # The fourth round brings the first pairs together again.
                for board in self.evening.pair(day=self.days[0]):
                    self.play(*([by_id[each]] for each in board.players), board=board)
        for _ in range(8 if doubles else 5):
            seats = self.dice.sample(
                self.people if doubles else self.people[:3], 4 if doubles else 2
            )
            self.play(seats[::2], seats[1::2])

    def play(self, *sides, board=None):
        points, day = self.dice.choice([1, 1, 0, 0, 0.5]), self.dice.choice(self.days)
        self.games.append(Game(sides, points, day, board, self.score(points)))

    def score(self, points):
        return NO_SCORE

    def told_score(self, game, is_turned):
        return {}

    def send_everything_in(self):
        sendings = []
        for game in self.games:
            players = [*game.sides[0], *game.sides[1]]
            ways = [("phone", each) for each in players] + [("screen", None), ("slip", None)]
            if game.board:
                ways += [("tap", each) for each in players]
                ways += [("screen's tap", None), ("organiser", None)]
            sendings += [(game, way) for way in self.dice.sample(ways, self.dice.randint(1, 3))]
        self.dice.shuffle(sendings)
        for game, way in sendings:
            if (way, game) not in self.known:
                self.send(game, way)
            if self.dice.random() < 0.15:
                self.confirm()
        self.confirm()

    def send(self, game, way):
        page = self.form(game, *way)()
        if shown := sending.offered(page):
            if same := [pk for pk in shown if self.stored[pk] is game]:
                page = sending.answer(page, f"same {same[0]}", do="save")
            else:
                page = sending.answer(page, "another", do="save")
                # Whoever has seen this very result in, and has called theirs another, leaves it be.
                twins = (self.stored[pk] for pk in shown)
                self.known |= {(way, each) for each in twins if each.outcome == game.outcome}
        assert page.status_code == 302, "It takes one answer at most."
        for pk in Match.objects.exclude(pk__in=self.stored).values_list("pk", flat=True):
            self.stored[pk] = game

    def form(self, game, way, sender):
        is_turned = sender in game.sides[1] if sender else self.dice.random() < 0.5
        own, other = game.sides[::-1] if is_turned else game.sides
        own = sorted(own, key=lambda each: each != sender)
        noun, verb = WORDS[1 - game.points if is_turned else game.points]
        # One sender in four forgets that the game was yesterday's.
        more = {"played_on": game.day} if self.dice.random() < 0.75 else {}
        if way == "organiser":
            return partial(sending.organiser, self.evening, game.board, own[0], verb)
        if "tap" in way:
            more["on_screen"] = sender is None
            return partial(sending.tap, self.evening, game.board, own[0], verb, **more)
        more |= self.told_score(game, is_turned)
        if self.doubles and way == "slip":
            more |= {"partner1": own[1].name, "partner2": other[1].name}
        elif self.doubles:
            more |= {"partner": own[1].pk, "opponent2": other[1].pk}
        elif not (game.board and self.is_next(game.board)):
            more["outside_event"] = "on"
        form = partial(sending.slip, self.cast.admin) if way == "slip" else getattr(sending, way)
        return partial(form, own[0], other[0], noun, **more)

    def is_next(self, board):
        """Whether a typed result would fill this board, and not the pair's other one."""
        theirs = Board.objects.filter(first__in=board.players, second__in=board.players)
        return next((each for each in theirs.order_by("round") if each.is_open), None) == board

    def confirm(self):
        for match in Match.objects.pending():
            for player in (each for each in self.people if each.pk in match.players):
                agreement = {"do": "agree", "version": match.version}
                client_of(player).post(f"/ladders/main/results/{match.pk}/", agreement)
        sending.confirm_ticked(self.cast.admin)


class SquashNight(ClubNight):
    """Each sender gives the whole score, only its counts, or just the winner."""

    def play_games(self):
        for _ in range(12):
            self.play(*([each] for each in self.dice.sample(self.people[:3], 2)))

    def score(self, points):
        score = parse("2-2 unfinished" if points == 0.5 else self.dice.choice(WINS))
        return score if points else score.flipped()

    def told_score(self, game, is_turned):
        accounts = [game.score, game.score._replace(games=())]
        told = self.dice.choice(accounts if game.points == 0.5 else [*accounts, NO_SCORE])
        self.told = told
        return {"score": str(told.flipped() if is_turned else told)}

    def send(self, game, way):
        super().send(game, way)
        game.fullest = max(game.fullest, self.told, key=lambda each: (bool(each), each.games))


@pytest.mark.parametrize("confirmation", Ladder.Confirmation.values)
def test_each_game_ends_with_the_fullest_score_that_was_sent(cast, confirmation):
    cast.use_rules(replace(PRESETS["fixed-32"], usual_margin=2.3))
    cast.use_sport("squash")
    sending.confirmed_by(confirmation)
    night = SquashNight(cast, f"{confirmation} 1", doubles=False)
    night.send_everything_in()
    matches = Match.objects.confirmed()
    assert Counter(night.stored[match.pk].outcome for match in matches) == Counter(
        game.outcome for game in night.games
    )
    for match in matches:
        game = night.stored[match.pk]
        assert match.scoreline_of(game.sides[0][0].pk) == game.fullest
        assert match.kind == ("level" if game.points == 0.5 else "rated")
    assert not Match.objects.waiting().exists()
    cast.ratings()


@pytest.mark.parametrize("doubles", [False, True], ids=["singles", "doubles"])
@pytest.mark.parametrize("confirmation", Ladder.Confirmation.values)
def test_each_game_and_each_rematch_counts_once(cast, confirmation, doubles):
    Ladder.objects.update(confirmation=confirmation, doubles=doubles)
    cast.ladder.refresh_from_db()
    night = ClubNight(cast, f"{confirmation} 1", doubles)
    night.send_everything_in()
    counted = Counter(
        frozenset((frozenset(side), game.points_of(side[0])) for side in (game.side1, game.side2))
        for game in Match.objects.rated()
    )
    assert counted == Counter(game.outcome for game in night.games)
    assert not Match.objects.waiting().exists()
    for game in night.games:
        if game.board and (match := Board.objects.get(pk=game.board.pk).game):
            assert night.stored[match.pk] is game
    cast.ratings()
