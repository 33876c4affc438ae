"""How numbers are shown, in the reader's form."""

from math import floor
from typing import NamedTuple

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

MINUS = "−"


def whole(rating: float) -> int:
    """Halves round up, where Python's `round` would take the even neighbour."""
    return floor(rating + 0.5)


def _rounded(number: float, digits: int) -> float:
    size = whole(abs(number) * 10**digits) / 10**digits
    return -size if number < 0 else size


def decimal(number: float, digits: int = 1) -> str:
    rounded = _rounded(number, digits)
    return _localized(f"{MINUS if rounded < 0 else ''}{abs(rounded):.{digits}f}")


def short(number: float) -> str:
    """With no more digits than it needs, such as 32 or 0.5."""
    return _localized(f"{number:.10g}".replace("-", MINUS))


def grouped(number: int) -> str:
    """Such as 20,000."""
    return f"{number:,}".replace(",", get_format("THOUSAND_SEPARATOR"))


def _localized(text: str) -> str:
    return text.replace(".", get_format("DECIMAL_SEPARATOR")) if "." in text else text


def signed(number: float, digits: int = 1) -> str:
    """With its sign, and with more digits where these would show a change as none."""
    while digits < 3 and abs(number) >= 0.0005 and not whole(abs(number) * 10**digits):
        digits += 1
    text = decimal(number, digits)
    return "+" + text if number >= 0.0005 else text


class Movement(NamedTuple):
    """Two ratings and the change between them, as texts that add up."""

    before: str
    after: str
    change: str


def movement(before: float, after: float) -> Movement:
    """To one decimal, or to more where one would not add up or would hide the change."""
    for digits in (1, 2, 3):
        shown = _rounded(after, digits) - _rounded(before, digits)
        is_clear = signed(shown) == signed(after - before) if digits == 1 else shown != 0
        if is_clear:
            break
    return Movement(decimal(before, digits), decimal(after, digits), signed(shown, digits))


def listed_movement(before: float, after: float) -> Movement:
    """In whole points, so that a column of changes adds up, unless that would hide the change."""
    start, end = whole(before), whole(after)
    if start == end and before != after:
        return movement(before, after)
    return Movement(decimal(start, 0), decimal(end, 0), signed(end - start, 0))


def listed_change(before: float, after: float) -> str:
    if points := whole(after) - whole(before):
        return f"{points:+}".replace("-", MINUS)
    return listed_movement(before, after).change


def direction(change: float) -> str:
    return "up" if change > 0 else "down" if change < 0 else "level"


def percent(share: float) -> str:
    return _("%(number)s%%") % {"number": whole(share * 100)}


def points(total: float) -> str:
    """In halves, as players quote them: ½, 3, 5½."""
    full, half = divmod(whole(total * 2), 2)
    return f"{full or ''}½" if half else str(full)


def ordinal(rank: int) -> str:
    match 0 if 10 < rank % 100 < 14 else rank % 10:
        case _ if rank == 1:
            form = pgettext("ordinal 1", "%(number)sst")
        case 1:
            form = pgettext("ordinal 21, 31", "%(number)sst")
        case 2:
            form = pgettext("ordinal 2, 22", "%(number)snd")
        case 3:
            form = pgettext("ordinal 3, 23", "%(number)srd")
        case _:
            form = pgettext("ordinal 4, 11", "%(number)sth")
    return form % {"number": rank}
