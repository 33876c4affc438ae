"""What a player's scores add up to, for and against."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ratings.insights.queries.career import career, rivalry
from ratings.ledger.cache import cached
from ratings.models import Club, Ladder
from ratings.scores.score import parse_games
from ratings.scores.scoring import Scoring


class Total(NamedTuple):
    unit: Any  # the sport's own label, such as "Sets"
    own: int
    other: int
    matches: int  # how many had such a score


@cached
def totals(club: Club, ladder: Ladder, member: int, rival: int | None = None) -> list[Total]:
    """Over the rated games that have a score: the counts, then the points within them."""
    if rival:
        both = rivalry(club, ladder, member, rival)
        games = [x for x in both.games if rival in x.opponents_of(member)]
    else:
        games = career(club, ladder, member).games
    own = other = scored = 0
    as_first: list[str] = []
    as_second: list[str] = []
    for game in games:
        one, two, texts = game.count1, game.count2, as_first
        if one is None or two is None:
            continue
        if member not in (game.player1, game.partner1):
            one, two, texts = two, one, as_second
        own, other, scored = own + one, other + two, scored + 1
        if game.game_scores:
            texts.append(game.game_scores)
    unit, smaller_unit = ladder.preset.units(ladder.scoring)
    found = [Total(unit, own, other, scored)] if scored else []
    if smaller_unit and (detailed := len(as_first) + len(as_second)):
        (a, b), (c, d) = _added(as_first, ladder.scoring), _added(as_second, ladder.scoring)
        found.append(Total(smaller_unit, a + d, b + c, detailed))
    return found


def _added(texts: Iterable[str], scoring: Scoring) -> tuple[int, int]:
    """Thousands of games have a few dozen different scores, and each of those is read once."""
    own = other = 0
    for text, times in Counter(" ".join(texts).split()).items():
        for game in parse_games(text) or ():
            one, two = game[:2]
            if scoring.is_match_tie_break(game):  # It counts as one game, as in tennis.
                one, two = one > two, two > one
            own, other = own + times * one, other + times * two
    return own, other
