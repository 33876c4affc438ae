"""Dates as people write them, with one order of day and month for a whole file."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from ratings.files.formats.options import DateOrder, NeedsOption, quoted
from ratings.names import search_key
from ratings.translation import date_format, gettext_lazy, pgettext
from ratings.translation import gettext as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

ORDERS: "dict[DateOrder, StrOrPromise]" = {
    "dmy": gettext_lazy("Day first"),
    "mdy": gettext_lazy("Month first"),
    "ymd": gettext_lazy("Year first"),
}

_MONTH_NAMES = (  # no-translate
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mars marzo maart marco mrz mrt",
    "april avril abril aprile",
    "may mai mayo maggio mei maio maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro desember",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_FILLER = re.compile(r"(mon|tue|wed|thu|fri|sat|sun)[a-z]*|st|nd|rd|th|of|the|at|de|er")
_TIME = re.compile(
    r"(?:T|[\s,]+)(\d\d?)(?:[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?|\.(\d\d)(?:\.\d\d)?|(?= ?[ap]m))"
    r"\s*([ap]\.?m\.?)?\s*(?:[a-z]{1,4})?\s*(?:[+-]\d\d?:?\d{0,2})?$",
    re.IGNORECASE,
)
_EXCEL_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_SERIAL = re.compile(r"[1-7]\d{4}([.,]\d+)?")
_UNIX_TIME = re.compile(r"1\d{9}(\d{3}|\.\d+)?")
_DAY = 24 * 60 * 60
NO_TIME = -1
_MAX_LENGTH = 60
_MONTH_AND_YEAR = re.compile(r"[^\W\d]{3}-\d\d")  # How a spreadsheet writes one: Dec-26.
ANY_YEAR = 2000  # a leap year, which stands in for a year that is not written


class Reading(NamedTuple):
    day: date
    partial: bool = False
    has_year: bool = True

    def __str__(self) -> str:
        if self.has_year:
            # Translators: a format for Django's `date` filter, here for “3 December 2025”.
            return date_format(self.day, pgettext("date format", "j F Y"))
        return date_format(self.day, "MONTH_DAY_FORMAT")


def split_time(text: str) -> tuple[str, int]:
    """The date without its time of day, and that time in seconds, or NO_TIME."""
    text = text.strip()
    if len(text) > _MAX_LENGTH:
        return text, NO_TIME
    if _SERIAL.fullmatch(text):
        return text[:5], round(float(text.replace(",", ".")) % 1 * _DAY) or NO_TIME
    if _UNIX_TIME.fullmatch(text):
        days, seconds = divmod(int(text[:10]), _DAY)
        return str(_UNIX_EPOCH + timedelta(days)), seconds
    if not (time := _TIME.search(text, 6)):
        return text, NO_TIME
    hour = int(time[1])
    if time[5]:
        hour = hour % 12 + (12 if time[5][0] in "pP" else 0)
    return text[: time.start()], (hour * 60 + int(time[2] or time[4] or 0)) * 60 + int(time[3] or 0)


def is_date(text: str) -> bool:
    """Whether it reads as a date in some order. The century does not matter to that."""
    return any(read_date(split_time(text)[0], order, ANY_YEAR) for order in ORDERS)


def possible_days(text: str, orders: Iterable[DateOrder]) -> list[date]:
    """The whole dates that one text can mean, in these orders of day, month and year."""
    readings = (read_date(split_time(text)[0], order, date.today().year) for order in orders)
    return list(dict.fromkeys(each.day for each in readings if each and not each.partial))


def read_date(text: str, order: DateOrder, this_year: int) -> Reading | None:
    if len(text) > _MAX_LENGTH:
        return None
    try:
        return _from_number(text) or _from_parts(text, order, this_year)
    except (ValueError, OverflowError):
        return None


def _read_without_year(text: str, order: DateOrder) -> Reading | None:
    if _MONTH_AND_YEAR.fullmatch(text) or not text:
        return None
    found = read_date(f"{text} {ANY_YEAR}", "dmy" if order == "dmy" else "mdy", ANY_YEAR)
    return None if not found or found.partial else found._replace(has_year=False)


def _from_number(text: str) -> Reading | None:
    if _SERIAL.fullmatch(text):
        return Reading(_EXCEL_EPOCH + timedelta(int(text[:5])))
    if re.fullmatch(r"\d{8}", text) and text[:2] in ("18", "19", "20"):
        return Reading(date.fromisoformat(text))
    return None


def _from_parts(text: str, order: DateOrder, this_year: int) -> Reading | None:
    numbers = re.findall(r"\d+|\?+", text)
    words = [search_key(word) for word in re.findall(r"[^\W\d_]+", text)]
    words = [word for word in words if not _FILLER.fullmatch(word)]
    if not numbers or len(words) > 1 or (words and words[0] not in _MONTHS):
        return None
    year_first = len(numbers[0]) == 4 or (order == "ymd" and len(numbers[-1]) != 4)
    year = numbers.pop(0 if year_first else -1)
    if words:
        numbers.insert(0, str(_MONTHS[words[0]]))
    elif not year_first and order != "mdy":
        numbers.reverse()
    if len(numbers) > 2 or len(year) not in ((2, 4) if len(numbers) == 2 else (4,)):
        return None
    month, day = [*numbers, "?", "?"][:2]
    if "?" in month:
        day = "?"
    start = [1 if "?" in part else int(part) for part in (month, day)]
    full_year = int(year)
    if len(year) == 2:
        # A mistyped year just ahead should be refused as future, not read as last century's.
        full_year += 2000 if 2000 + full_year <= this_year + 10 else 1900
    return Reading(date(full_year, *start), "?" in day) if full_year >= 1400 else None


def read_dates(texts: Iterable[str], order: DateOrder | None, this_year: int) -> dict[str, Reading]:
    """Reads dates, given without their times, in the one order that fits them all."""
    distinct = dict.fromkeys(texts)
    if order and order not in ORDERS:
        message = _("The date order is one of %(orders)s.") % {"orders": ", ".join(ORDERS)}
        raise NeedsOption(message, "date_order")
    all_start_with_year = all(re.match(r"\d{4}|$", text) for text in distinct)
    fits = {
        each: {text: day for text in distinct if (day := read_date(text, each, this_year))}
        for each in ([order or "ymd"] if order or all_start_with_year else ORDERS)
    }
    rest = [text for text in distinct if not any(text in found for found in fits.values())]
    for each, found in fits.items():
        found.update({text: day for text in rest if (day := _read_without_year(text, each))})
    return _choose(fits) if len(fits) > 1 else fits.popitem()[1]


def _choose(fits: dict[DateOrder, dict[str, Reading]]) -> dict[str, Reading]:
    day_first, month_first, year_first = fits["dmy"], fits["mdy"], fits["ymd"]
    only_day = [text for text in day_first if text not in month_first]
    only_month = [text for text in month_first if text not in day_first]
    if only_day and only_month:
        raise NeedsOption(
            _(
                "%(one)s has the day first, but %(other)s has the month first. "
                "Say which order the dates are in."
            )
            % {"one": quoted(only_day[0]), "other": quoted(only_month[0])},
            "date_order",
        )
    best = month_first if only_month else day_first
    rivals = [] if only_day or only_month else [month_first]
    # 24-03-15 could be year first. That is worth a question only if it makes a likelier season.
    if best and year_first.keys() >= best.keys() and _span(year_first) < _span(best):
        rivals.append(year_first)
    for rival in rivals:
        for text, reading in best.items():
            if reading != rival[text]:
                raise NeedsOption(
                    _(
                        "%(cell)s could be %(day)s or %(other_day)s. "
                        "Say which order the dates are in."
                    )
                    % {"cell": quoted(text), "day": reading, "other_day": rival[text]},
                    "date_order",
                )
    return best


def _span(readings: dict[str, Reading]) -> timedelta:
    days = [each.day for each in readings.values() if each.has_year] or [date.min]
    return max(days) - min(days)
