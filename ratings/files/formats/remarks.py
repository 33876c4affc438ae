"""Notes on the rows that were left out or reinterpreted, with their line numbers."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby, islice

from ratings.figures import grouped
from ratings.translation import gettext as _
from ratings.translation import ngettext

MAX_SPANS_LISTED = 100

# Gives the wording for a number of rows. A row only points to it, so nothing is translated per row.
Remark = Callable[[int], str]


class Remarks:
    def __init__(self) -> None:
        self._lines: defaultdict[Remark, array[int]] = defaultdict(lambda: array("i"))

    def add(self, remark: Remark, line: int) -> None:
        self._lines[remark].append(line)

    def notes(self, day: str = "") -> list[str]:
        """`day` is the date given in the options, which some remarks name."""
        return [
            _with_lines(remark(len(lines)) % {"count": grouped(len(lines)), "day": day}, lines)
            for remark, lines in self._lines.items()
        ]


def _with_lines(remark: str, lines: Sequence[int]) -> str:
    spans = []
    # Consecutive lines are all the same distance from their index.
    runs = groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0])
    for _distance, run in islice(runs, MAX_SPANS_LISTED):
        first = next(run)[1]
        last = first + sum(1 for _line in run)
        spans.append(str(first) if first == last else f"{first}–{last}")
    if next(runs, None):
        note = _("%(remark)s (lines %(lines)s and more).")
    else:
        # Translators: the remark is a whole sentence without its full stop.
        note = ngettext("%(remark)s (line %(lines)s).", "%(remark)s (lines %(lines)s).", len(lines))
    return note % {"remark": remark, "lines": ", ".join(spans)}


def totals(count: int) -> str:
    return ngettext(
        "Left out %(count)s row holding a heading or a total",
        "Left out %(count)s rows holding a heading or a total",
        count,
    )


def byes(count: int) -> str:
    return ngettext("Left out %(count)s bye", "Left out %(count)s byes", count)


def not_played(count: int) -> str:
    return ngettext(
        "Left out %(count)s game marked as not played",
        "Left out %(count)s games marked as not played",
        count,
    )


def friendlies(count: int) -> str:
    return ngettext(
        "Not rated: %(count)s game marked as friendly",
        "Not rated: %(count)s games marked as friendly",
        count,
    )


def forfeits(count: int) -> str:
    return ngettext(
        "Not rated: %(count)s game marked as a forfeit or a walkover",
        "Not rated: %(count)s games marked as a forfeit or a walkover",
        count,
    )


def retirements(count: int) -> str:
    return ngettext(
        "Counted as won by retirement: %(count)s game",
        "Counted as won by retirement: %(count)s games",
        count,
    )


def level_sets(count: int) -> str:
    return ngettext(
        "Counted as drawn: %(count)s game level in sets",
        "Counted as drawn: %(count)s games level in sets",
        count,
    )


def level_scores(count: int) -> str:
    return ngettext(
        "Counted as drawn: %(count)s game with a winner but a level score",
        "Counted as drawn: %(count)s games with a winner but a level score",
        count,
    )


def joined_scores(count: int) -> str:
    return ngettext(
        "Put a score together from several cells in %(count)s row",
        "Put a score together from several cells in %(count)s rows",
        count,
    )


def partial_dates(count: int) -> str:
    return ngettext(
        "Put on the first day of the month or year: %(count)s game with a partial date",
        "Put on the first day of the month or year: %(count)s games with a partial date",
        count,
    )


def date_given(count: int) -> str:
    return ngettext(
        "Put on %(day)s: %(count)s game without a date",
        "Put on %(day)s: %(count)s games without a date",
        count,
    )


def date_from_above(count: int) -> str:
    return ngettext(
        "Given the date of the row above: %(count)s game without a date",
        "Given the date of the row above: %(count)s games without a date",
        count,
    )


def year_from_beside(count: int) -> str:
    return ngettext(
        "Given a year from the dates beside it: %(count)s game without one",
        "Given a year from the dates beside it: %(count)s games without one",
        count,
    )


def year_given(count: int) -> str:
    return ngettext(
        "Given a year from the twelve months up to %(day)s: %(count)s game without one",
        "Given a year from the twelve months up to %(day)s: %(count)s games without one",
        count,
    )


def thousands_marks(count: int) -> str:
    return ngettext(
        "Read a rating such as 1.612 as 1612 in %(count)s row",
        "Read a rating such as 1.612 as 1612 in %(count)s rows",
        count,
    )


def joined_members(count: int) -> str:
    return ngettext(
        "Joined %(count)s row to an earlier one with the same name",
        "Joined %(count)s rows to an earlier one with the same name",
        count,
    )
