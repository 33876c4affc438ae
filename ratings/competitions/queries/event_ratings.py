"""What an event does to its players' ratings. It runs the ledger's own arithmetic."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from ratings.competitions.queries.events import EventState
from ratings.elo.expectation import performance
from ratings.elo.replay import rate_event, replay
from ratings.elo.steps import Step, WholeEvent
from ratings.ledger import entries
from ratings.ledger.cache import cached
from ratings.ledger.table import table
from ratings.models import Club, Match, RatingSnapshot


class Effect(NamedTuple):
    """One player's rated games in an event."""

    rating: float  # before the first of them
    games: int = 0
    expected: float = 0.0
    performance: float | None = None
    change: float = 0.0


class Effects(NamedTuple):
    of: dict[int, Effect]
    is_provisional: bool  # whether it counts games that the ladder has not yet rated
    as_a_whole: bool


@cached
def effects(club: Club, state: EventState) -> Effects:
    ladder = state.event.ladder
    now = table(club, ladder)
    rated = [game for game in state.games if game.kind == Match.Kind.RATED]
    games = sorted(game.as_game for game in rated if game.is_confirmed or not game.disputes)
    steps: list[Step] = []
    rules = now.rules
    if games:
        first, last = games[0].place, games[-1].place
        rules = ladder.timeline.at(last)
        stored = RatingSnapshot.objects.filter(ladder=ladder, place__range=(first, last))
        steps = stored.filter(match__in=state.event.matches.all()).oldest_first().steps()
    counted = {step.match for step in steps}
    unrated = [game for game in games if game.id not in counted]
    is_singly = ladder.doubles or state.system.is_rated_game_by_game
    as_a_whole = rules.events != "game" and not is_singly
    if unrated and as_a_whole:
        before = entries.players_before(ladder, last, state.seated)
        steps = rate_event(WholeEvent(last, games), before, rules)
    else:
        steps += replay(unrated, now.players.among(state.seated), ladder.timeline)
    by_player = defaultdict(list)
    for step in steps:
        by_player[step.member].append(step)
    of = {
        player: _effect(by_player[player])
        if by_player[player]
        else Effect(now.players[player].rating)
        for player in state.seated.union(state.players)
    }
    return Effects(of, bool(unrated), as_a_whole)


def _effect(steps: list[Step]) -> Effect:
    opponent, points = fmean(step.opponent for step in steps), sum(step.score for step in steps)
    return Effect(
        steps[0].before,
        len(steps),
        sum(step.expected for step in steps),
        performance(opponent, points, len(steps)),
        sum(step.change for step in steps),
    )
