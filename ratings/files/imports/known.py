"""Which games of a file the ladder already has, and which it has in another form.

A game is known by its day, players and result. Each stored match accounts for one row at most, as
it was first entered or as it now stands, so a rematch counts and a corrected game does not return.
An imported match that accounts for no row may be what a row of its day and players once said.
One that accounts for a row may yet take that row's score.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from heapq import merge
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from ratings.files.result_rows import COLUMNS, as_result
from ratings.ledger import bulk
from ratings.models import Match, MatchChange, Result
from ratings.scores.score import NO_SCORE, Score

Signature = tuple[Any, ...]

# How much of a signature has to agree: the day and the sides, the result, the kind, the score.
SIDES, OUTCOME, WHOLE, SCORED = 3, 4, 5, 6

_flipped = lru_cache(20_000)(Score.flipped)


class Stored(NamedTuple):
    id: int
    now: Result
    first: Result  # as it was entered, or as a file last corrected it
    is_active: bool
    is_from_a_file: bool

    @property
    def is_revised(self) -> bool:
        return self.first is not self.now and not agree(self.first, self.now, WHOLE)

    @property
    def follows_its_file(self) -> bool:
        """No admin has changed it, so a newer file may correct or void it."""
        return self.is_from_a_file and self.is_active and not self.is_revised

    def lacks_the_score_of(self, row: Result) -> bool:
        """A row without a score takes none away, nor does one bring back what an admin changed."""
        if not (row.scoreline and self.follows_its_file):
            return False
        return signature(row)[WHOLE] not in (
            signature(self.now)[WHOLE],
            signature(self.first)[WHOLE],
        )


class Change(NamedTuple):
    """A row that may be a correction of a stored game."""

    row: int  # its index among the results, or among the unplayed
    stored: Stored
    result: Result | None  # None where the row says that there was no game

    @property
    def is_only_of_score(self) -> bool:
        return self.result is not None and agree(self.result, self.stored.now, WHOLE)


class Differences(NamedTuple):
    new: Sequence[int]  # the indexes of rows
    changes: list[Change]


def signature(result: Result) -> Signature:
    """A key to compare games by: the same whichever side or partner is named first."""
    one, two, points, day, partner1, partner2, kind, _text, _note, score = result
    side1: Any = tuple(sorted((one, partner1))) if partner1 else one
    side2: Any = tuple(sorted((two, partner2))) if partner2 else two
    if side1 < side2:
        return day, side1, side2, points, kind, score
    return day, side2, side1, 1 - points, kind, _flipped(score)


def agree(one: Result, other: Result, width: int) -> bool:
    return signature(one)[:width] == signature(other)[:width]


def readings(result: Result, earlier_ids: Mapping[int, int]) -> list[Result]:
    """The row, then what it said while its names meant other members."""
    seats = ("player1_id", "player2_id", "partner1_id", "partner2_id")
    then: dict[str, Any] = {
        seat: once for seat in seats if (once := earlier_ids.get(getattr(result, seat)))
    }
    return [result, result._replace(**then)] if then else [result]


def stored(matches: QuerySet[Match]) -> Iterator[Stored]:
    firsts: dict[int, Result | None] = {}
    changes = MatchChange.objects.filter(match__in=matches.filter(version__gt=1)).order_by("pk")
    for match, correction, *before in changes.values_list("match", "correction", *COLUMNS):
        firsts[match] = None if correction else firsts.get(match) or as_result(before)
    columns = "pk", "status", "imported", "event", *COLUMNS
    for pk, status, imported, event, *fields in matches.values_list(*columns).iterator():
        now = as_result(fields)
        is_active = status in (Match.Status.PENDING, Match.Status.CONFIRMED)
        # A row that a file took back as not played is a new game once it has a result.
        was_taken_back = not is_active and pk in firsts and not firsts[pk]
        is_from_a_file = bool(imported) and not (event or was_taken_back)
        yield Stored(pk, now, firsts.get(pk) or now, is_active, is_from_a_file)


def new_among(
    matches: QuerySet[Match], results: Sequence[Result], earlier_ids: Mapping[int, int]
) -> Sequence[Result]:
    """The results that none of the matches has, whether as rated or not."""
    results = sorted(results, key=attrgetter("played_on"))
    new, changes = compare(matches, results, earlier_ids)
    other = (row for row, was, now in changes if now and not agree(now, was.now, OUTCOME))
    return [results[index] for index in merge(new, sorted(other))]


def compare(
    matches: QuerySet[Match],
    results: Sequence[Result],
    earlier_ids: Mapping[int, int],
    unplayed: Sequence[Result] = (),
) -> Differences:
    """The results are in order of day."""
    unplayed_days = {each.played_on for each in unplayed}
    days = [*unplayed_days, *(results[end].played_on for end in (0, -1) if results)] or [date.min]
    in_range = matches.filter(played_on__range=(min(days), max(days)))
    left = {each.id: each for each in stored(matches.filter(version__gt=1)) if each.is_revised}
    if not (left or in_range.exists()):
        return Differences(range(len(results)), [])

    unmatched, spare = _match_in_order(in_range, results, left, unplayed_days)
    for some in bulk.in_batches(spare):
        found = stored(Match.objects.filter(pk__in=some).order_by("place"))
        left.update((each.id, each) for each in found)
    sides = {
        signature(result)[:SIDES] for each in left.values() for result in (each.now, each.first)
    }
    rows = {}
    for index in unmatched if left else ():
        either = readings(results[index], earlier_ids)
        if any(signature(each)[:SIDES] in sides for each in either):
            rows[index] = either
    doubtful = set(rows)

    # The closest agreements first, so that a looser one cannot take a game that another row has.
    _pair_off(rows, left, SCORED, lambda each: not each.is_revised and each.now)
    _pair_off(rows, left, SCORED, lambda each: not each.is_revised and each.first)
    same = _pair_off(rows, left, WHOLE, lambda each: not each.is_revised and each.now)
    changes = [each for each in same if each.result and each.stored.lacks_the_score_of(each.result)]
    for width in (WHOLE, OUTCOME):
        _pair_off(rows, left, width, lambda each: not each.follows_its_file and each.first)
        _pair_off(rows, left, width, lambda each: not each.follows_its_file and each.now)
    changes += _pair_off(rows, left, OUTCOME, lambda each: each.now)
    changes += _pair_off(rows, left, SIDES, lambda each: each.follows_its_file and each.now)
    changes += _pair_off(rows, left, SIDES, lambda each: each.is_from_a_file and each.now)
    no_games = {index: readings(each, earlier_ids) for index, each in enumerate(unplayed)}
    voids = _pair_off(no_games, left, SIDES, lambda each: each.follows_its_file and each.now)

    new = array("I", (index for index in unmatched if index in rows or index not in doubtful))
    return Differences(new, [*sorted(changes), *(each._replace(result=None) for each in voids)])


def _match_in_order(
    matches: QuerySet[Match],
    results: Iterable[Result],
    revised: Container[int],
    unplayed_days: Container[date],
) -> tuple[Sequence[int], list[int]]:
    """Compares each pair's games of a day with their rows, keeping one day in memory at a time.

    Returns the rows that differ, and the matches that may yet account for one.
    """
    newest_first = matches.order_by("played_on", "-place").values_list("pk", *COLUMNS)
    games = ((signature(as_result(row[1:])), row[0], False) for row in newest_first.iterator())
    rows = ((signature(result), index, True) for index, result in enumerate(results))
    unmatched, spare = array("I"), []
    # Equal tuples are kept once, to save memory.
    interned = lru_cache(20_000)(lambda outcome: outcome)

    def day_of(item: tuple[Signature, int, bool]) -> date:
        return item[0][0]

    for day, items in groupby(merge(games, rows, key=day_of), day_of):
        waiting: dict[Signature, list[tuple[int, Signature]]] = {}
        passed, so_far = [], len(unmatched)
        for key, number, is_row in items:
            sides, outcome = key[1:SIDES], key[SIDES:]
            if not is_row:
                waiting.setdefault(sides, []).append((number, interned(outcome)))
            elif not waiting.get(sides):
                unmatched.append(number)
            else:
                pk, had = waiting[sides].pop()
                is_same = had == outcome or (*had[:-1], NO_SCORE) == outcome
                if not is_same or pk in revised:
                    unmatched.append(number)
                    passed.append(pk)
        if len(unmatched) > so_far or day in unplayed_days:
            spare += [*passed, *(pk for each in waiting.values() for pk, _ in each)]
    return unmatched, spare


def _pair_off(
    rows: dict[int, list[Result]],
    left: dict[int, Stored],
    width: int,
    form: Callable[[Stored], Any],
) -> list[Change]:
    """Takes out each row that agrees with a stored game, and that game.

    `form` gives the result that a game is compared by, or something false to pass it over.
    """
    waiting = defaultdict(list)
    for each in reversed(left.values()):
        if result := form(each):
            waiting[signature(result)[:width]].append(each.id)
    pairs = []
    for index, either in list(rows.items()) if waiting else ():
        for result in either:
            if ids := waiting.get(signature(result)[:width]):
                pairs.append(Change(index, left.pop(ids.pop()), result))
                del rows[index]
                break
    return pairs
