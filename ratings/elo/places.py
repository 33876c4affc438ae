"""A place is where an entry stands in a ladder's ledger: its day, then its order of entry.

Both are packed in one integer, so that places sort and compare as numbers, in Python and in SQL.
"""

from datetime import date

PER_DAY = 10**9
BEGINNING = 0


def on(day: date, number: int = 0) -> int:
    """The place of the ladder's entry with this number; without one, the start of the day."""
    return day.toordinal() * PER_DAY + number


def after(day: date) -> int:
    return on(day) + PER_DAY


def moved(place: int, day: date) -> int:
    """The same entry on another day, keeping its order of entry."""
    return on(day, place % PER_DAY)


def day_of(place: int) -> date:
    return date.fromordinal(place // PER_DAY)
