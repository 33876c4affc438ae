"""Made-up players who show what a set of rules does."""

from datetime import date

from ratings.elo import glicko, places
from ratings.elo.expectation import by_formula
from ratings.elo.replay import deviation_at, rate_game
from ratings.elo.rules import Rules
from ratings.elo.steps import Game, Players, Step, starting_point

REGULAR_DEVIATION = 60.0  # about what a game a week leaves under the adaptive rule


def regular(member: int, rating: float, rules: Rules, day: date) -> Step:
    """Someone who is past the rules' early games, and plays often."""
    games = max(rules.newcomer_games, rules.placement_games, 100)
    return starting_point(member, rating)._replace(
        games=games, last_day=day.toordinal(), deviation=REGULAR_DEVIATION
    )


def play(
    one: Step, two: Step, result: float, rules: Rules, day: date, margin: int | None = None
) -> tuple[Step, Step]:
    players = Players(0)
    players.update({one.member: one, two.member: two})
    game = Game(places.after(day) - 1, 0, one.member, two.member, result, margin=margin)
    first, second = rate_game(game, players, rules)
    return first, second


def catching_up(rules: Rules, start: float, strength: float, games: int) -> list[float]:
    """A newcomer's rating before each game and after the last, with luck left out.

    Each opponent is a regular whose rating is right, and equal to the newcomer's at the time.
    """
    player = starting_point(0, start)
    deviation = deviation_at(player, places.BEGINNING, rules)
    ratings = [start]
    for played in range(1, games + 1):
        if rules.adaptive:
            expected, k, deviation = glicko.terms(0, deviation, REGULAR_DEVIATION)
        else:
            expected, k = rules.expected(0), rules.k_for(player)[0]
        rating = player.rating + k * (by_formula(strength - player.rating) - expected)
        player = player._replace(rating=rating, peak=max(player.peak, rating), games=played)
        ratings.append(rating)
    return ratings
