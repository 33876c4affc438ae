"""Two years of the made-up club's evenings."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from random import Random
from statistics import fmean

from ratings.elo.expectation import by_formula
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.models import Ladder, Result
from ratings.scores.score import GameScore, Score, of_games
from ratings.scores.scoring import Method, Scoring

WEEKS = 104
# A gap in strength shows far less in one rally or goal than in a whole match.
RALLY_SHARE, GOAL_SHARE = 0.12, 0.28


def evenings(
    rng: Random, ladder: Ladder, strengths: Mapping[int, float], today: date, turnout: float
) -> Iterator[Result]:
    *regulars, leaver, newcomer, _ = everyone = list(strengths)
    regulars.append(everyone[-1])
    size = 4 if ladder.doubles else 2
    for weeks_ago in range(WEEKS - 1, -1, -1):
        extra = [leaver] if weeks_ago > 30 else [newcomer] if weeks_ago < 4 else []
        here = [each for each in regulars + extra if rng.random() < turnout]
        here.sort(key=lambda each: strengths[each] + rng.gauss(0, 200))
        day = today - timedelta(weeks=weeks_ago, days=1)
        for at in range(0, len(here) - size + 1, size):
            seats = rng.sample(here[at : at + size], size)
            first, second = (fmean(strengths[each] for each in seats[n::2]) for n in (0, 1))
            result, score = play(rng, ladder.scoring, first - second)
            own, other = seats[2:] or (None, None)
            yield Result(seats[0], seats[1], result, day, own, other, scoreline=score)


def play(rng: Random, scoring: Scoring, gap: float) -> tuple[float, Score]:
    """The result and the score of the side that is stronger by `gap`."""
    if scoring.method == Method.NONE:
        luck = by_formula(gap) - rng.random()
        return DRAW if abs(luck) < 0.08 else WIN if luck > 0 else LOSS, Score()
    if scoring.has_games:
        chance, games, won = by_formula(gap * RALLY_SHARE), [], [0, 0]
        while scoring.to_win not in won:
            games.append(game := _race(rng, chance, scoring.play_to, lead=2))
            won[game.own < game.other] += 1
        score = of_games(tuple(games))
        # People often give the games won and leave out their points.
        score = score if rng.random() < 0.6 else score._replace(games=())
    else:
        score = of_games((_race(rng, by_formula(gap * GOAL_SHARE), scoring.play_to, lead=1),))
    return WIN if score.result == WIN else LOSS, score


def _race(rng: Random, chance: float, to: int, lead: int) -> GameScore:
    points = [0, 0]
    while max(points) < to or abs(points[0] - points[1]) < lead:
        points[rng.random() >= chance] += 1
    return GameScore(points[0], points[1])
