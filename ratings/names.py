"""When two spellings are the same name."""

import unicodedata

from ratings.errors import Refused

LONGEST_NAME = 100

# Letters that Unicode does not take apart, but that people type without their stroke.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_APOSTROPHES = "`´ʼʻ"


def tidy(name: str) -> str:
    """The name as it is stored and shown."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name has at most {LONGEST_NAME} characters; “{name[:20]}…” is longer.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refused(f"The name {name!r} holds a control character.")
    if not key(name):
        raise Refused(f"“{name}” is not a name." if name else "The name is missing.")
    return name


def key(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or punctuation."""
    bare = "".join(letter for letter in name if letter not in _APOSTROPHES)
    folded = unicodedata.normalize("NFKC", bare).casefold()
    return "".join(letter for letter in folded if unicodedata.category(letter)[0] in "LMNS")


def search_key(name: str) -> str:
    """The key without accents, which tell members apart but which a search ignores."""
    letters = unicodedata.normalize("NFKD", key(name)).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
