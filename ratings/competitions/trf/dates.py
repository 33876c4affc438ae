"""The dates of a TRF file, which programs write in many ways besides FIDE's."""

import re
from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.files.formats.dates import DateOrder, possible_days
from ratings.ledger.describe import full_day

_FIRST_ROUND, _ROUND_WIDTH = 86, 10  # Counted from the end of the line's code.


Readings = dict[str, date]  # By the order of the parts, such as "dmy". FIDE's comes first.


def read_date(text: str) -> Readings:
    """Empty where the day is left open, as in 2005/07/??."""
    if not text or "?" in text or re.fullmatch(r"[0-9]{4}|[0/. -]+", text):
        return {}
    return _readings(text)


def settle(start: Readings, end: Readings) -> tuple[list[date], list[date]]:
    """The days that each can still be: a file keeps to one order, and ends after it starts."""
    spans = [(start[order], end[order]) for order in start if order in end]
    spans = spans or [(first, last) for first in start.values() for last in end.values()]
    spans = [(first, last) for first, last in spans if first <= last] or spans
    firsts, lasts = zip(*spans, strict=True) if spans else (start.values(), end.values())
    return list(dict.fromkeys(firsts)), list(dict.fromkeys(lasts))


def only_day(days: Sequence[date], text: str) -> date | None:
    if len(days) > 1:
        raise Refused(
            _(
                "“%(text)s” could be %(one)s or %(other)s. "
                "Write it year first, as in %(example)s, or give the event’s date."
            )
            % {
                "text": text,
                "one": full_day(days[0]),
                "other": full_day(days[1]),
                "example": f"{days[0]:%Y/%m/%d}",
            }
        )
    return next(iter(days), None)


def read_round_dates(line: str, count: int, near: date | None) -> list[date | None]:
    """Each date stands above its round. It is YY/MM/DD unless another order is nearer the event."""
    words = list(re.finditer(r"\S+", line))
    in_columns = bool(words) and words[0].start() >= _FIRST_ROUND
    days: dict[int, date] = {}
    for place, word in enumerate(words[:count]):
        if re.search("[1-9]", word[0]) and "?" not in word[0]:
            column = (word.start() - _FIRST_ROUND) // _ROUND_WIDTH if in_columns else place
            readings = list(_readings(word[0]).values())
            if not re.search("[0-9]{4}", word[0]):  # The century, too, is the nearer one.
                readings += [d.replace(year=d.year + 100) for d in readings if d.year < 2000]
            days[column] = min(readings, key=lambda day: abs(day - (near or day)))
    return [days.get(place) for place in range(count)]


def _readings(text: str) -> Readings:
    orders: list[DateOrder] = ["ymd", "dmy"] if "." in text else ["ymd", "dmy", "mdy"]
    readings: Readings = {order: day for order in orders for day in possible_days(text, [order])}
    if not readings:
        raise Refused(
            _("“%(text)s” is not a date. Write it year first, as in 2026/03/31.")
            % {"text": text[:60]}
        )
    return readings
