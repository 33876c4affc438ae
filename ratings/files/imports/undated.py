"""Which games the ladder has of a file that came without dates: it is known by its leading rows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.errors import Refused
from ratings.figures import grouped
from ratings.files.imports import known
from ratings.files.imports.known import OUTCOME, SIDES, WHOLE, Change, Differences, Stored
from ratings.models import Import, Ladder, Match, Result

_SURELY_THE_SAME_FILE = 10  # This many leading rows do not agree by chance.


@dataclass
class _Run:
    """How far the games of one import agree with the file's rows."""

    imported: Import
    end: int
    agreeing: int = 0  # before the first difference
    is_whole: bool = True
    no_games: int = 0
    changes: list[Change] = field(default_factory=list)


def compare(
    ladder: Ladder,
    results: Sequence[Result],
    earlier_ids: Mapping[int, int],
    unplayed: Sequence[Result] = (),
    is_another_game: Callable[[Change], bool] = lambda change: False,
) -> Differences:
    """The new rows are those after the leading rows that earlier undated imports brought."""
    done, no_games, changes = 0, 0, []
    voidable = defaultdict(list)
    for index, result in enumerate(unplayed):
        voidable[known.signature(result)[1:SIDES]].append(index)
    for start, imports in groupby(_undated(ladder), attrgetter("leading_rows")):
        # An earlier import may have counted rows that are no games.
        if start > done + no_games:
            break
        runs = [_follow(each, results, min(start, done), earlier_ids, voidable) for each in imports]
        whole = (run for run in runs if run.is_whole and (start >= done or not run.changes))
        best = max(whole, key=lambda run: (not run.changes, run.end), default=None)
        others = [each for each in best.changes if is_another_game(each)] if best else []
        if best and not others:
            done, no_games = max(done, best.end), no_games + best.no_games
            changes += best.changes
            continue
        changes += others
        if (run := max(runs, key=attrgetter("agreeing"))).agreeing >= _SURELY_THE_SAME_FILE:
            games = start + run.agreeing
            cause = ngettext(
                "The file has no dates, and agrees with “%(file)s”, imported earlier, only "
                "for its oldest %(count)s game.",
                "The file has no dates, and agrees with “%(file)s”, imported earlier, only "
                "for its oldest %(count)s games.",
                games,
            ) % {"file": run.imported, "count": grouped(games)}
            advice = _(
                "Undo that import first, or put the next game back as it was and correct it on "
                "the site."
            )
            raise Refused(f"{cause} {advice}")
    return Differences(range(done, len(results)), changes)


def with_dates(
    ladder: Ladder, results: Sequence[Result], earlier_ids: Mapping[int, int], dated: Differences
) -> Differences:
    """For a file with dates: its new rows may have come in before, when the dates were not read."""
    same: dict[int, Change] = {}
    for imported in _undated(ladder) if dated.new else ():
        start = imported.leading_rows or 0
        if start + imported.rows > len(results):
            continue
        run = []
        for index, game in enumerate(_games(imported), start):
            if not (result := _reading(results[index], game, earlier_ids, OUTCOME)):
                break
            day = results[index].played_on
            run.append(Change(index, game, result._replace(played_on=day)))
        else:
            same.update((change.row, change) for change in run)
    if not same:
        return dated
    changes = [same[index] for index in dated.new if index in same]
    return Differences([each for each in dated.new if each not in same], dated.changes + changes)


def _undated(ladder: Ladder) -> list[Import]:
    return list(ladder.imports.exclude(leading_rows=None).order_by("leading_rows", "pk"))


def _games(imported: Import) -> Iterator[Stored]:
    return known.stored(Match.objects.filter(imported=imported).order_by("pk"))


def _follow(
    imported: Import,
    results: Sequence[Result],
    start: int,
    earlier_ids: Mapping[int, int],
    voidable: Mapping[known.Signature, list[int]],
) -> _Run:
    run = _Run(imported, start)
    used: defaultdict[known.Signature, int] = defaultdict(int)
    for game in _games(imported):
        row = results[run.end] if run.end < len(results) else None
        sides = known.signature(game.now)[1:SIDES]
        width = WHOLE if game.follows_its_file else OUTCOME
        if row and (result := _reading(row, game, earlier_ids, width)):
            if game.lacks_the_score_of(result):
                run.changes.append(Change(run.end, game, result))
            run.agreeing += not run.changes
            run.end += 1
        elif used[sides] < len(voidable.get(sides, ())):
            if game.follows_its_file:
                run.changes.append(Change(voidable[sides][used[sides]], game, None))
            used[sides] += 1
            run.no_games += 1
        elif row and (result := _reading(row, game, earlier_ids, SIDES)):
            run.changes.append(Change(run.end, game, result))
            run.end += 1
        else:
            run.is_whole = row is None
            break
    return run


def _reading(
    row: Result, game: Stored, earlier_ids: Mapping[int, int], width: int
) -> Result | None:
    """The row on the game's day, if it agrees with the game as it is or was."""
    either = known.signature(game.now)[1:width], known.signature(game.first)[1:width]
    for result in known.readings(row, earlier_ids):
        if known.signature(result)[1:width] in either:
            return result._replace(played_on=game.now.played_on)
    return None
