"""The day of each game in a table, and which way the table runs."""

from datetime import date
from itertools import pairwise
from operator import attrgetter

from ratings.figures import count
from ratings.formats.dates import Reading, time_of_day
from ratings.formats.entries import Entry
from ratings.formats.games import Game
from ratings.formats.options import BadRow, ReadOptions, quoted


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
        readings, today = self.readings, self.today
        games, level, partial, undated = [], 0, 0, 0
        for line, written, side1, side2, (points, score, kind, was_level), note in entries:
            reading = readings.get(written)
            if not reading and self.options.date and not written.strip():
                reading = Reading(self.options.date)
                undated += 1
            if not reading or reading.day > today:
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

    def _carry_dates_down(self, entries: list[Entry]) -> list[Entry]:
        """For a table that plainly gives each date once, beside the first game of that day."""
        written = [entry[1] for entry in entries if entry[1].strip()]
        blanks = len(entries) - len(written)
        if blanks < max(len(written), 2) or self.options.date or not entries[0][1].strip():
            return entries
        if len(set(written)) < len(written):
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


def _date_fault(written: str, reading: Reading | None) -> str:
    if reading:
        return f"The date, {reading.day}, is in the future."
    if written.strip():
        return f"{quoted(written)} is not a date with a year, in the order of the other dates."
    return "The date is missing."
