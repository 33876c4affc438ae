"""The day of each game in a table, and which way the table runs."""

from array import array
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from ratings.files.formats import remarks
from ratings.files.formats.dates import NO_TIME, Reading
from ratings.files.formats.entries import Entries
from ratings.files.formats.games import GameRow
from ratings.files.formats.options import BadRow, NeedsOption, ReadOptions, add_bad_row, quoted
from ratings.translation import gettext as _

MAX_GAP = timedelta(100)  # how far a date without a year may lie from the date beside it


class Chronology:
    """Gives one table's games their days, and turns the table round if it runs newest first."""

    def __init__(
        self,
        entries: Entries,
        readings: dict[str, Reading],
        options: ReadOptions,
        today: date,
        bad_rows: list[BadRow],
    ) -> None:
        self.entries, self.readings, self.options, self.today = entries, readings, options, today
        self.bad_rows, self.lines, self.remark = bad_rows, entries.games.lines, entries.remarks.add

    def put_in_order(self) -> Sequence[int]:
        """Fills in the days. Returns the places of the games that have one, oldest end first."""
        games, dates = self.entries.games, self._carry_dates_down()
        valid_days = {
            text: day
            for text, (day, partial, has_year) in self.readings.items()
            if has_year and not partial and day <= self.today
        }
        places: Sequence[int] = range(len(dates))
        if valid_days.keys() >= set(dates):
            games.days = days = list(map(valid_days.__getitem__, dates))
        else:
            places = self._date_one_by_one(dates)
            days = [games.days[place] for place in places]
        if not self._runs_newest_first(days):
            return places
        note = _("The newest game comes first, so the rows were read bottom up.")
        self.entries.notes.append(note)
        return places[::-1]

    def _date_one_by_one(self, dates: list[str]) -> Sequence[int]:
        days, today = self.entries.games.days, self.today
        readings = self._with_years(list(map(self.readings.get, dates)))
        given = self.options.date and Reading(self.options.date)
        places = array("i")
        for place, reading in enumerate(readings):
            if not reading and given and not dates[place]:
                reading = given
                self.remark(remarks.date_given, self.lines[place])
            if not (reading and reading.has_year and reading.day <= today):
                cause = _date_error(dates[place], reading)
                add_bad_row(self.bad_rows, BadRow(self.lines[place], cause, self.entries.sheet))
                days.append(date.min)
                continue
            days.append(reading.day)
            places.append(place)
            if reading.partial:
                self.remark(remarks.partial_dates, self.lines[place])
        return places

    def unplayed(self) -> Iterator[GameRow]:
        """The rows marked as no game, where their day is known."""
        for line, written, side1, side2 in self.entries.unplayed:
            reading, above = self.readings.get(written), bisect(self.lines, line) - 1
            if reading and reading.has_year:
                yield GameRow(line, reading.day, side1, side2, 0.0)
            elif not written and above >= 0:
                yield GameRow(line, self.entries.games.days[above], side1, side2, 0.0)
            elif not written and self.options.date:
                yield GameRow(line, self.options.date, side1, side2, 0.0)

    def _with_years(self, readings: list[Reading | None]) -> list[Reading | None]:
        """A date without a year takes it from the row above, or else from the day given."""
        if all(each.has_year for each in self.readings.values()):
            return readings
        beside = next((each.day for each in readings if each and each.has_year), None)
        last, found = self.options.date, []
        year_remark = remarks.year_from_beside if beside else remarks.year_given
        for line, reading in zip(self.lines, readings, strict=True):
            if reading and not reading.has_year:
                if beside:
                    reading = _between(reading, beside - MAX_GAP, beside + MAX_GAP)
                elif last:
                    reading = _between(reading, last - timedelta(365), last)
                else:
                    raise NeedsOption(
                        _(
                            "The dates have no year. If they all fall within twelve months, give "
                            "the last day of those months. "
                            "Otherwise add the year to the first date."
                        ),
                        "date",
                    )
                if reading.has_year:
                    self.remark(year_remark, line)
            if beside and reading and reading.has_year:
                beside = reading.day
            found.append(reading)
        return found

    def _carry_dates_down(self) -> list[str]:
        """For a table in order of date, which may give a date only beside a day's first game."""
        dates = self.entries.dates
        blanks = dates.count("")
        is_day_given = self.options.date and any(each.has_year for each in self.readings.values())
        if not blanks or is_day_given or not dates[0]:
            return dates
        written = list(filter(None, dates))
        is_once_a_day = blanks >= max(len(written), 2) and len(set(written)) == len(written)
        if is_once_a_day or _is_in_order(map(self.readings.get, written)):
            for place, line in enumerate(self.lines):
                if not dates[place]:
                    dates[place] = dates[place - 1]
                    self.remark(remarks.date_from_above, line)
        return dates

    def _runs_newest_first(self, days: list[date]) -> bool:
        steps = [1 if below < above else -1 for above, below in pairwise(days) if below != above]
        if net_backward := sum(steps):
            # A small majority of backward steps counts only if the first day is after the last.
            return net_backward > 0 and (days[0] > days[-1] or net_backward > len(steps) / 3)
        if self.options.oldest or steps:
            return self.options.oldest == "last"
        times = [time for time in self.entries.times if time != NO_TIME]
        return len(set(times)) > 1 and times == sorted(times, reverse=True)


@lru_cache(4096)  # so that a day's games share one reading
def _between(reading: Reading, first: date, last: date) -> Reading:
    """In the year that puts it between these days, if one does."""
    for year in (last.year, first.year):
        with suppress(ValueError):  # 29 February
            if first <= (day := reading.day.replace(year=year)) <= last:
                return Reading(day)
    return reading


def _is_in_order(readings: Iterable[Reading | None]) -> bool:
    days = [each.day for each in readings if each and each.has_year]
    return sorted(days) in (days, days[::-1])


def _date_error(written: str, reading: Reading | None) -> str:
    if reading and not reading.has_year:
        return _("%(cell)s has no year, and the dates beside it do not tell which it is.") % {
            "cell": quoted(written)
        }
    if reading:
        return _("The date, %(day)s, is in the future.") % {"day": reading}
    if written:
        return _("%(cell)s is not a date, in the order of the other dates.") % {
            "cell": quoted(written)
        }
    return _("The date is missing.")
