"""Other ways in which the club may have stored a name."""

from contextlib import suppress
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

ENCODINGS: "dict[str, StrOrPromise]" = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": gettext_lazy("Western European"),
    "cp1250": gettext_lazy("Central European"),
    "cp1257": gettext_lazy("Baltic"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1253": gettext_lazy("Greek"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1256": gettext_lazy("Arabic"),
    "mac_roman": gettext_lazy("Old Macintosh"),
    "cp932": gettext_lazy("Japanese"),
    "gb18030": gettext_lazy("Chinese, simplified"),
    "cp950": gettext_lazy("Chinese, traditional"),
    "cp949": gettext_lazy("Korean"),
}


def turned(name: str) -> str:
    """Chess files write "Archer, Ann" for Ann Archer. Empty for a name without a comma."""
    surname, _, given = name.partition(",")
    return f"{given.strip()} {surname.strip()}" if given.strip() else ""


def garbled(name: str) -> list[str]:
    """What the name becomes when a file in another encoding is taken for Windows-1252."""
    found = []
    for encoding in () if name.isascii() else ENCODINGS:
        with suppress(UnicodeError):
            found.append(" ".join(name.encode(encoding).decode("cp1252").split()))
    return [each for each in dict.fromkeys(found) if each != name]
