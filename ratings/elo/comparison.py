"""Which rules would have predicted a club's games best."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum, log, sqrt
from operator import mul, sub
from typing import NamedTuple

from ratings.elo import glicko
from ratings.elo.replay import Entry, deviation_at, head_starts, in_order, replay
from ratings.elo.rules import Rules, Timeline
from ratings.elo.steps import Adjustment, Game, Players, WholeEvent

SUREST = 0.99  # Without a limit, one upset could outweigh a season.
COIN_TOSS = log(2)
ENOUGH_GAMES = 200
MIN_GAIN = 0.005  # as a share of the log-loss; nobody would notice less


class Trial(NamedTuple):
    """How one set of rules fared."""

    name: str
    games: int
    log_loss: float
    jumpiness: float  # the points by which a game moves a rating, on average
    is_beaten: bool  # by the best, and by more than chance


def compare(
    candidates: Iterable[tuple[str, Rules]],
    games: Sequence[Game],
    adjustments: Sequence[Adjustment],
    starts: Players,
    unscored: int = 0,
) -> list[Trial]:
    """Best first. Every game counts for every candidate, even in an unfinished event.

    The first `unscored` games are rated, but do not count towards the outcome.
    """
    if not (scored := games[unscored:]):
        return []
    losses, jumpiness = {}, {}
    for name, rules in candidates:
        losses[name], jumpiness[name] = _try(
            rules, games, adjustments, starts.among(starts), scored
        )
    means = {name: fsum(each) / len(scored) for name, each in losses.items()}
    order = sorted(means, key=means.__getitem__)
    best = losses[order[0]]
    return [
        Trial(name, len(scored), means[name], jumpiness[name], _is_beaten(losses[name], best))
        for name in order
    ]


def prediction(game: Game, players: Players, rules: Rules) -> float:
    """The score expected of player 1's side."""
    one, two = players[game.player1], players[game.player2]
    gap = one.rating - two.rating
    if rules.adaptive:
        shift1, shift2 = head_starts(one, two, rules)
        doubts = deviation_at(one, game.place, rules), deviation_at(two, game.place, rules)
        return glicko.prediction(gap + shift1 - shift2, *doubts)
    if game.partner1 is not None and game.partner2 is not None:
        gap = (gap + players[game.partner1].rating - players[game.partner2].rating) / 2
    return rules.expected(gap)


def log_loss(expected: float, score: float) -> float:
    expected = min(max(expected, 1 - SUREST), SUREST)
    return -score * log(expected) - (1 - score) * log(1 - expected)


def _try(
    rules: Rules,
    games: Sequence[Game],
    adjustments: Sequence[Adjustment],
    players: Players,
    scored: Sequence[Game],
) -> tuple[Sequence[float], float]:
    timeline = Timeline(rules)
    losses: dict[int, float] = {}
    entries = _predicting(in_order(games, adjustments, timeline), players, rules, losses)
    moves = [
        abs(step.rating - step.before)
        for step in replay(entries, players, timeline)
        if step.adjustment is None and step.place >= scored[0].place
    ]
    return _in_order_of(scored, losses), fsum(moves) / len(moves)


def _predicting(
    entries: Iterable[Entry], players: Players, rules: Rules, losses: dict[int, float]
) -> Iterator[Entry]:
    # A replay asks for an entry once the last is rated, so `players` is what stood before it.
    for entry in entries:
        if not isinstance(entry, Adjustment):
            for game in entry.games if isinstance(entry, WholeEvent) else (entry,):
                losses[game.id] = log_loss(prediction(game, players, rules), game.result)
        yield entry


def _in_order_of(games: Sequence[Game], losses: Mapping[int, float]) -> Sequence[float]:
    return array("d", [losses[game.id] for game in games])


def _is_beaten(losses: Sequence[float], best: Sequence[float]) -> bool:
    """Whether the game-by-game differences pass two standard errors, and are worth having."""
    games = len(losses)
    differences = list(map(sub, losses, best))
    total = fsum(differences)
    spread = max(fsum(map(mul, differences, differences)) - total**2 / games, 0)
    return games >= ENOUGH_GAMES and total > max(2 * sqrt(spread), MIN_GAIN * fsum(losses))
