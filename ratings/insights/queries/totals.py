"""What a player's scores add up to, for and against."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q

from ratings.ledger.cache import cached
from ratings.models import Club, Ladder, Match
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
    first, second = _on_side(1, member), _on_side(2, member)
    if rival:
        first, second = first & _on_side(2, rival), second & _on_side(1, rival)
    # Naming the ladder or the status here would lead SQLite through all of the ladder's games.
    scored = Match.objects.filter(first | second, count1__isnull=False, kind=Match.Kind.RATED)
    columns = "ladder", "status", "player1", "partner1", "count1", "count2", "game_scores"
    counts: list[tuple[int, int]] = []
    as_first: list[str] = []
    as_second: list[str] = []
    wanted = ladder.pk, Match.Status.CONFIRMED.value
    for on, status, player, partner, one, two, games in scored.values_list(*columns):
        if (on, status) == wanted:
            is_first = member in (player, partner)
            counts.append((one, two) if is_first else (two, one))
            if games:
                (as_first if is_first else as_second).append(games)
    if not counts:
        return []
    unit, smaller_unit = ladder.preset.units(ladder.scoring)
    own, other = map(sum, zip(*counts, strict=True))
    found = [Total(unit, own, other, len(counts))]
    if smaller_unit and (detailed := len(as_first) + len(as_second)):
        (a, b), (c, d) = _added(as_first, ladder.scoring), _added(as_second, ladder.scoring)
        found.append(Total(smaller_unit, a + d, b + c, detailed))
    return found


def _on_side(side: int, member: int) -> Q:
    return Q((f"player{side}", member)) | Q((f"partner{side}", member))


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
