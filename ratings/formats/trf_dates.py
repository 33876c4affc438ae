"""The dates of a TRF file, which programs write in many ways besides FIDE's."""

import re
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser

from ratings.errors import Refused

_NUMBERS = re.compile(r"([0-9]{1,4}) ?([-/.]) ?([0-9]{1,2}) ?[-/.] ?([0-9]{1,4})\.?(?:[ T].*)?")
_FIRST_ROUND, _ROUND_WIDTH = 86, 10  # Counted from the end of the line's code.


def read_date(text: str) -> date | None:
    """None where the day is left open, as in 2005/07/??."""
    if not text or "?" in text or re.fullmatch(r"[0-9]{4}|[0/. -]+", text):
        return None
    readings = _readings(text)
    if len(set(readings)) > 1:
        raise Refused(
            f"“{text}” could be {readings[0]:%d %B %Y} or {readings[1]:%d %B %Y}. "
            f"Write it year first, as in {readings[0]:%Y/%m/%d}."
        )
    return readings[0]


def read_round_dates(line: str, count: int, near: date | None) -> list[date | None]:
    """Each date stands above its round. It is YY/MM/DD unless another order is nearer the event."""
    words = list(re.finditer(r"\S+", line))
    in_columns = bool(words) and words[0].start() >= _FIRST_ROUND
    days: dict[int, date] = {}
    for place, word in enumerate(words[:count]):
        if re.search("[1-9]", word[0]) and "?" not in word[0]:
            column = (word.start() - _FIRST_ROUND) // _ROUND_WIDTH if in_columns else place
            days[column] = min(_readings(word[0]), key=lambda day: abs(day - (near or day)))
    return [days.get(place) for place in range(count)]


def _readings(text: str) -> list[date]:
    """Every day that the text can mean, FIDE's order first."""
    readings = []
    if numbers := _NUMBERS.fullmatch(text):
        a, mark, b, c = numbers.groups()
        orders = [(a, b, c), (c, b, a)] + ([] if mark == "." else [(c, a, b)])
        for year, month, day in orders:
            with suppress(ValueError):
                spelling = "%y %m %d" if len(year) == 2 else "%Y %m %d"
                readings.append(datetime.strptime(f"{year} {month} {day}", spelling).date())
    else:
        with suppress(ValueError, ArithmeticError):
            # The parser fills what is missing from a default, so two defaults show a gap.
            one, other = (
                parser.parse(text[:60], default=datetime(2000 + n, n, n), ignoretz=True).date()
                for n in (1, 3)
            )
            readings = [one] if one == other else []
    if not readings:
        raise Refused(f"“{text[:60]}” is not a date. Write it year first, as in 2026/03/31.")
    return readings
