"""Which games of a file the ladder already has.

A game is known by its day, players and result. Each stored match accounts for one row at most, as
it was first entered or as it now stands, so a rematch counts and a corrected game does not return.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import Q, QuerySet

from ratings.errors import Refused
from ratings.models import Ladder, Match, MatchChange, Result

Mark = tuple[Any, ...]

_FIELDS = Result._fields[:6]
_SURELY_THE_SAME_FILE = 10  # leading rows


def _mark(
    one: int, two: int, result: float, day: date, partner1: int | None, partner2: int | None
) -> Mark:
    """The same whichever side or partner is named first. It starts with the day."""
    side1: Any = tuple(sorted((one, partner1))) if partner1 else one
    side2: Any = tuple(sorted((two, partner2))) if partner2 else two
    return (day, side1, side2, result) if side1 < side2 else (day, side2, side1, 1 - result)


def _as_first_entered(matches: QuerySet[Match]) -> dict[int, Mark]:
    changes = MatchChange.objects.filter(match__in=matches.filter(version__gt=1)).order_by("-pk")
    return {row[0]: _mark(*row[1:]) for row in changes.values_list("match", *_FIELDS)}


def _marks(result: Result, earlier_ids: Mapping[int, int]) -> list[Mark]:
    """The row's own mark, then the one it had while its names meant other members."""
    one, two, points, day, partner1, partner2 = result[:6]
    then = [earlier_ids.get(each or 0, each) for each in (one, two, partner1, partner2)]
    return [_mark(*result[:6]), _mark(then[0] or 0, then[1] or 0, points, day, *then[2:])]


def new_among(
    matches: QuerySet[Match], results: Sequence[Result], earlier_ids: Mapping[int, int]
) -> Sequence[Result]:
    days = [result.played_on for result in results] or [date.min]
    matches = matches.filter(Q(played_on__range=(min(days), max(days))) | Q(version__gt=1))
    first = _as_first_entered(matches)
    unchanged: Counter[Mark] = Counter()
    was: defaultdict[Mark, list[int]] = defaultdict(list)
    became: defaultdict[Mark, list[int]] = defaultdict(list)
    for row in matches.values_list("pk", *_FIELDS).iterator():
        mark = _mark(*row[1:])
        if first.get(row[0], mark) == mark:
            unchanged[mark] += 1
        else:
            was[first[row[0]]].append(row[0])
            became[mark].append(row[0])
    if not (unchanged or was):
        return results

    def is_unchanged(mark: Mark) -> bool:
        if found := unchanged.get(mark):
            unchanged[mark] = found - 1
        return bool(found)

    claimed: set[int] = set()

    def claims(changed: Mapping[Mark, list[int]], mark: Mark) -> bool:
        match = next((each for each in changed.get(mark, ()) if each not in claimed), None)
        claimed.update([match] if match else [])
        return bool(match)

    new = [result for result in results if not is_unchanged(_mark(*result[:6]))]
    if earlier_ids:
        new = [result for result in new if not is_unchanged(_marks(result, earlier_ids)[1])]
    for changed in filter(None, (was, became)):
        new = [
            result
            for result in new
            if not any(claims(changed, mark) for mark in _marks(result, earlier_ids))
        ]
    return new


def after_leading_rows(
    ladder: Ladder, results: Sequence[Result], earlier_ids: Mapping[int, int]
) -> Sequence[Result]:
    """For a file without dates: what follows the rows that earlier such files began with."""
    done = 0
    for imported in ladder.imports.exclude(leading_rows=None).order_by("leading_rows", "pk"):
        if (start := imported.leading_rows or 0) > done:
            break
        matches = Match.objects.filter(imported=imported).order_by("pk")
        first = _as_first_entered(matches)
        stored = list(matches.values_list("pk", *_FIELDS)[: len(results) - start])
        agreeing = 0
        for row, result in zip(stored, results[start:], strict=False):
            now = _mark(*row[1:])
            either = now[1:], first.get(row[0], now)[1:]
            if not any(mark[1:] in either for mark in _marks(result, earlier_ids)):
                break
            agreeing += 1
        if agreeing == len(stored):
            done = max(done, start + agreeing)
        elif agreeing >= _SURELY_THE_SAME_FILE:
            raise Refused(
                f"The file has no dates, and agrees with “{imported}”, imported earlier, only for "
                f"its oldest {start + agreeing:,} games. Undo that import first, or put the next "
                "game back as it was and correct it on the site."
            )
    return results[done:]
