"""When two spellings are the same name."""

import re
import unicodedata

from ratings.errors import Refused
from ratings.translation import gettext as _

MAX_NAME_LENGTH = 100

# Letters that Unicode does not take apart, but that people type without their stroke.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_APOSTROPHES = "`´ʼʻ"

# They draw nothing, but can reorder the rest of a line.
DIRECTION_MARKS = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Letters and symbols that are drawn as an empty space.
_BLANKS = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
# Selectors and joiners. Scripts and emoji need them to display, so a name keeps them.
_SHAPING = re.compile(
    r"[\u034f\u17b4\u17b5\u180b-\u180f\u200b-\u200d\u2060\ufe00-\ufe0f\ufeff"
    r"\U00016fe4\U000e0100-\U000e01ef]"
)


def tidy(name: str) -> str:
    """A name that was typed or read from a file, checked. It still has all of its `keys_ever`."""
    name = " ".join(unicodedata.normalize("NFC", DIRECTION_MARKS.sub("", name)).split())
    if len(name) > MAX_NAME_LENGTH:
        why = _("A name has at most %(limit)d characters; “%(start)s…” is longer.")
        raise Refused(why % {"limit": MAX_NAME_LENGTH, "start": name[:20]})
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):  # no-translate
        raise Refused(_("The name %(name)s holds a control character.") % {"name": repr(name)})
    if not key(name):
        is_visible = _without_invisibles(name).strip()
        why = _("“%(name)s” is not a name.") if is_visible else _("The name is missing.")
        raise Refused(why % {"name": name})
    return name


def shown(name: str) -> str:
    """The name as a member's is stored and shown."""
    return tidy(_BLANKS.sub(" ", name))


def key(name: str) -> str:
    """Equal for names that differ only in case, spacing, form, punctuation or what is invisible."""
    return _folded(_without_invisibles(name))


def keys_ever(name: str) -> list[str]:
    """The key, then the one that counts invisible characters, of which 1.0 stored digests."""
    return list(dict.fromkeys([key(name), _folded(name)]))


def _without_invisibles(name: str) -> str:
    return name if name.isascii() else _SHAPING.sub("", _BLANKS.sub("", name))


def _folded(name: str) -> str:
    bare = "".join(letter for letter in name if letter not in _APOSTROPHES)
    folded = unicodedata.normalize("NFKC", bare).casefold()
    return "".join(letter for letter in folded if unicodedata.category(letter)[0] in "LMNS")


def search_key(name: str) -> str:
    """The key without accents, which tell members apart but which a search ignores."""
    letters = unicodedata.normalize("NFKD", key(name)).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
