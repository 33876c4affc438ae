"""The day of each game in a table, and which way the table runs."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise
from operator import attrgetter

from ratings.figures import count
from ratings.formats.dates import Reading, time_of_day
from ratings.formats.entries import Entry
from ratings.formats.games import Game
from ratings.formats.options import BadRow, NeedsOption, ReadOptions, quoted

NEARBY = timedelta(100)  # how far a date without a year may lie from the date beside it


class Calendar:
    """Gives one table's games their days, and turns the table round if it runs newest first."""

    def __init__(
        self, sheet: str, readings: dict[str, Reading], options: ReadOptions, today: date
    ) -> None:
        self.sheet, self.readings, self.options, self.today = sheet, readings, options, today
        self.bad_rows: list[BadRow] = []
        self.notes: list[str] = []

    def games(self, entries: list[Entry]) -> list[Game]:
        entries = self._carry_dates_down(entries)
        readings, today = (
            self._with_years([self.readings.get(row[1]) for row in entries]),
            self.today,
        )
        games, level, partial, undated = [], 0, 0, 0
        for entry, reading in zip(entries, readings, strict=True):
            line, written, side1, side2, (points, score, kind, was_level), note = entry
            if not reading and self.options.date and not written.strip():
                reading = Reading(self.options.date)
                undated += 1
            if not (reading and reading.has_year and reading.day <= today):
                self.bad_rows.append(BadRow(line, _date_fault(written, reading), self.sheet))
                continue
            games.append(Game(line, reading.day, side1, side2, points or 0.0, score, note, kind))
            level += was_level
            partial += reading.partial
        self._note(level, "Counted as drawn: {} with a winner but a level score.")
        self._note(partial, "Put on the first day of the month or year: {} with a partial date.")
        self._note(undated, f"Put on {self.options.date}: {{}} without a date.")
        if self._runs_newest_first(games, entries):
            self.notes.append("The newest game comes first, so the rows were read bottom up.")
            games.reverse()
        return games

    def _note(self, games: int, wording: str) -> None:
        if games:
            self.notes.append(wording.format(count(games, "game")))

    def _with_years(self, readings: list[Reading | None]) -> list[Reading | None]:
        """A date without a year takes it from the row above, or else from the day given."""
        if all(each.has_year for each in self.readings.values()):
            return readings
        beside = next((each.day for each in readings if each and each.has_year), None)
        last, found, given = self.options.date, [], 0
        for reading in readings:
            if reading and not reading.has_year:
                if beside:
                    reading = _between(reading, beside - NEARBY, beside + NEARBY)
                elif last:
                    reading = _between(reading, last - timedelta(365), last)
                else:
                    raise NeedsOption(
                        "The dates have no year. If they all fall within twelve months, give the "
                        "last day of those months. Otherwise add the year to the first date.",
                        "date",
                    )
                given += reading.has_year
            if beside and reading and reading.has_year:
                beside = reading.day
            found.append(reading)
        source = "the dates beside it" if beside else f"the twelve months up to {last}"
        self._note(given, f"Given a year from {source}: {{}} without one.")
        return found

    def _carry_dates_down(self, entries: list[Entry]) -> list[Entry]:
        """For a table in order of date, which may give a date only beside a day's first game."""
        written = [entry[1] for entry in entries if entry[1].strip()]
        blanks = len(entries) - len(written)
        is_day_given = self.options.date and any(each.has_year for each in self.readings.values())
        if not blanks or is_day_given or not entries[0][1].strip():
            return entries
        is_once_a_day = blanks >= max(len(written), 2) and len(set(written)) == len(written)
        if not (is_once_a_day or _is_in_order(map(self.readings.get, written))):
            return entries
        self._note(blanks, "Given the date of the row above: {} without a date.")
        day = ""
        return [(row[0], day := row[1] if row[1].strip() else day, *row[2:]) for row in entries]

    def _runs_newest_first(self, games: list[Game], entries: list[Entry]) -> bool:
        steps = [
            1 if below < above else -1
            for above, below in pairwise(map(attrgetter("day"), games))
            if below != above
        ]
        if lead := sum(steps):
            # Dates that jump about say little, unless the two ends agree with them.
            return lead > 0 and (games[0].day > games[-1].day or lead > len(steps) / 3)
        if self.options.oldest or steps:
            return self.options.oldest == "last"
        times = [time for entry in entries if (time := time_of_day(entry[1]))]
        return len(set(times)) > 1 and times == sorted(times, reverse=True)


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


def _date_fault(written: str, reading: Reading | None) -> str:
    if reading and not reading.has_year:
        return f"{quoted(written)} has no year, and the dates beside it do not tell which it is."
    if reading:
        return f"The date, {reading.day}, is in the future."
    if written.strip():
        return f"{quoted(written)} is not a date, in the order of the other dates."
    return "The date is missing."
