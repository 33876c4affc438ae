"""Even doubles teams from those who are here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from ratings.ledger.cache import cached
from ratings.models import Club, Ladder, Match
from ratings.models.matches import SEATS

MAX_HERE = 40
RECENT_GAMES = 40

Pair = tuple[int, int]
Split = tuple[Pair, Pair]


class Round(NamedTuple):
    games: list[Split]
    sitting_out: list[int]


@cached
def recent_players(club: Club, ladder: Ladder) -> list[int]:
    latest = Match.objects.filter(ladder=ladder).confirmed().newest_first()[:RECENT_GAMES]
    return list(dict.fromkeys(filter(None, chain(*latest.values_list(*SEATS)))))


def games_today(club: Club, ladder: Ladder) -> Counter[int]:
    today = Match.objects.filter(ladder=ladder, played_on=club.today).active()
    return Counter(chain(*today.values_list(*SEATS)))


def splits(four: Sequence[int], ratings: Mapping[int, int]) -> list[Split]:
    """All three, the most even first."""
    a, b, c, d = sorted(four, key=lambda each: (-ratings[each], each))
    # The strongest with the weakest can never be less even than with a stronger partner.
    return [((a, d), (b, c)), ((a, c), (b, d)), ((a, b), (c, d))]


def fair_round(ratings: Mapping[int, int], played: Counter[int]) -> Round:
    """Those who have `played` most sit out. Then the gaps between teams are made small.

    Any two groups are dealt again in the best way, until that helps no pair of them. With up to
    eight players that is the best of all ways.
    """

    def cost(*groups: Sequence[int]) -> tuple[int, int]:
        games = [splits(group, ratings)[0] for group in groups if len(group) == 4]
        gaps = (ratings[a] + ratings[b] - ratings[c] - ratings[d] for (a, b), (c, d) in games)
        rested = sum(played[each] for group in groups if len(group) < 4 for each in group)
        return -rested, sum(gap**2 for gap in gaps)

    order = sorted(ratings, key=lambda each: (-ratings[each], each))
    groups = [order[start : start + 4] for start in range(0, len(order), 4)]
    is_improving = True
    while is_improving:
        is_improving = False
        for one, other in combinations(groups, 2):
            both = one + other
            deals = (
                (list(four), [each for each in both if each not in four])
                for four in combinations(both, 4)
            )
            best = min(deals, key=lambda deal: cost(*deal))
            if cost(*best) < cost(one, other):
                one[:], other[:] = best
                is_improving = True
    sitting_out = groups.pop() if len(groups[-1]) < 4 else []
    return Round([splits(group, ratings)[0] for group in groups], sitting_out)
