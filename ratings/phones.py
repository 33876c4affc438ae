"""Phone numbers, which are stored in their international form, such as +447400123456."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

import phonenumbers
from phonenumbers import PhoneNumberFormat

from ratings import names
from ratings.errors import Refused
from ratings.translation import gettext as _

MAX_STORED_LENGTH = 20
MAX_TYPED_LENGTH = 40

_GAP = r"[\s()./\-‐-―]"
_TYPED = re.compile(rf"[(+\d](?:[+\d]|{_GAP})*")
_FROM_A_SPREADSHEET = re.compile(r"([1-9]\d+)(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?[eE]\+?\d+")


def read(typed: str, time_zone: str) -> str:
    """A number without a country code is one of the time zone's country."""
    text = _visible(typed)
    country = _countries().get(time_zone)
    values = {"number": text[:MAX_TYPED_LENGTH]}
    if _SCIENTIFIC.fullmatch(text):
        why = _(
            "“%(number)s” is a phone number that a spreadsheet has shortened. "
            "Format its column as text, and type it again."
        )
        raise Refused(why % values)
    if len(text) > MAX_TYPED_LENGTH or not _TYPED.fullmatch(text):
        raise Refused(_("“%(number)s” is not one phone number.") % values)
    digits = _FROM_A_SPREADSHEET.fullmatch(text)
    readings = _unstripped(digits[1], country) if digits and country else _valid(country, text)
    if len(readings) > 1:
        why = _("“%(number)s” may have lost a 0 or a +. Write it as %(one)s or as %(other)s.")
        raise Refused(why % (values | {"one": shown(readings[0]), "other": shown(readings[1])}))
    if not readings:
        why = _(
            "“%(number)s” is not a phone number. Check its digits, "
            "or begin it with + and its country code."
        )
        raise Refused(why % values)
    return readings[0]


def was_stripped(typed: str, stored: str) -> bool:
    """Whether reading it put back a leading 0 or +."""
    digits = _FROM_A_SPREADSHEET.fullmatch(_visible(typed))
    return bool(digits and digits[1] != _dialled_at_home(stored))


def shown(stored: str) -> str:
    return stored and _written(stored, PhoneNumberFormat.INTERNATIONAL)


def whatsapp_address(stored: str) -> str:
    return f"https://wa.me/{stored.removeprefix('+')}"


def pattern(stored: str) -> str:
    """Finds the number in text, however it is spaced, with or without its country code."""
    number = phonenumbers.parse(stored)
    own = phonenumbers.national_significant_number(number)
    starts = [f"00{number.country_code}", str(number.country_code)]
    starts += [start + "0" for start in starts]  # as in +44 (0)7400
    ways = {_dialled_at_home(stored), own, *(start + own for start in starts)}
    either = "|".join(f"{_GAP}{{0,3}}".join(way) for way in sorted(ways, key=len, reverse=True))
    return rf"(?<!\d)\(?\+?(?:{either})(?!\d)"


def _visible(typed: str) -> str:
    """Phones put direction marks round a copied number, and spreadsheets an apostrophe before."""
    text = unicodedata.normalize("NFKC", typed[: MAX_TYPED_LENGTH * 2])
    return names.DIRECTION_MARKS.sub("", text).strip().lstrip("'")


def _unstripped(digits: str, country: str) -> list[str]:
    """What bare digits may have been before a spreadsheet took them for a quantity."""
    whole = [each for each in _valid(country, digits) if _dialled_at_home(each) == digits]
    return whole or _valid(country, digits, f"0{digits}", f"+{digits}")


def _valid(country: str | None, *texts: str) -> list[str]:
    found = set()
    for text in texts:
        try:
            number = phonenumbers.parse(text, country)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(number):
            found.add(phonenumbers.format_number(number, PhoneNumberFormat.E164))
    return sorted(found)


def _dialled_at_home(stored: str) -> str:
    return phonenumbers.normalize_digits_only(_written(stored, PhoneNumberFormat.NATIONAL))


def _written(stored: str, form: int) -> str:
    return phonenumbers.format_number(phonenumbers.parse(stored), form)


@cache
def _countries() -> dict[str, str]:
    """By time zone. UTC, and the old names of zones, have none."""
    lines = (files("tzdata.zoneinfo") / "zone.tab").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {zone: country for country, _place, zone, *_remark in rows}
