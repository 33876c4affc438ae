"""Other ways in which the club may have stored a name."""

from contextlib import suppress

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "mac_roman": "Old Macintosh",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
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
