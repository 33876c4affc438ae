"""A file's bytes as text, and the limits that every reader keeps to."""

import re
from collections.abc import Iterable

from ratings.errors import Refused
from ratings.figures import grouped
from ratings.files.formats.options import NeedsOption, quoted
from ratings.translation import gettext as _
from ratings.translation import gettext_lazy

MAX_FILE_BYTES = 50 * 1024 * 1024
MAX_ROWS = 1_000_000
MAX_NAMES = 50_000
MAX_NAMES_LISTED = 30

# Left to choose among all code pages, charset_normalizer garbles short lists of names.
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_NOT_TEXT = gettext_lazy(
    "The file is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252. "
    "Name its encoding, or save it again as CSV UTF-8."
)
# What no Western name holds, but other text turns into when it is taken for Windows-1252.
_GARBLED = re.compile(
    r"[€‚ƒ„…†‡ˆ‰‹•˜™›¡-©¬®-³µ¶¸¹¼-¿×÷]"  # a sign
    r"|[ÂÃÄÅ][ŠŒŽšœžŸ‘’“”–—ªº«»´·]"  # the two bytes of a letter in UTF-8
    r"|[À-ÿ]{4}|\b[À-ÿ]{3}\b"  # a word in another alphabet
    r"|[a-z][ŠŒŽŸ]"  # a capital inside a word
)


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        message = _("The file is larger than %(limit)s MB. Split it into parts.")
        raise Refused(message % {"limit": MAX_FILE_BYTES // 1024**2})


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        message = _("The file has more than %(limit)s rows. Split it into parts.")
        raise Refused(message % {"limit": grouped(MAX_ROWS)})


def check_names(count: int) -> None:
    if count > MAX_NAMES:
        message = _("The file has more than %(limit)s different names.")
        raise Refused(message % {"limit": grouped(MAX_NAMES)})


def decode(data: bytes, encoding: str | None = None) -> str:
    return decode_with_name(data, encoding)[0]


def decode_with_name(data: bytes, encoding: str | None) -> tuple[str, str]:
    """UTF-8, UTF-16 and Windows-1252 are recognised. Any other encoding has to be named."""
    check_size(len(data))
    encoding = encoding or _recognise(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        before = data[max(0, error.start - 20) : error.start].decode(encoding, "ignore")
        place = quoted(before.rpartition("\n")[2])
        raise NeedsOption(
            _(
                "Line %(line)s is not %(encoding)s text after %(text)s. Type the next character "
                "again, or name another encoding."
            )
            % {"line": line, "encoding": encoding, "text": place},
            "encoding",
        ) from None
    except (LookupError, ValueError):
        message = _("“%(encoding)s” is not the name of an encoding, such as cp1250.")
        raise NeedsOption(message % {"encoding": encoding}, "encoding") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        cause = _("Line %(line)s holds a zero byte.") % {"line": line}
        raise NeedsOption(f"{cause} {_NOT_TEXT}", "encoding")
    return text, encoding


def encoding_notes(names: Iterable[str], assumed: str) -> list[str]:
    """Shows the names that depend on an assumed encoding, and refuses those that disprove it."""
    accented = [name for name in names if not name.isascii()]
    if assumed == "cp1252" and (wrong := next(filter(_GARBLED.search, accented), None)):
        raise NeedsOption(
            _(
                "The file is not all UTF-8, and in Windows-1252 a name reads %(name)s. Name its "
                "encoding, such as cp1250 for Central Europe, or save it again as CSV UTF-8."
            )
            % {"name": quoted(wrong)},
            "encoding",
        )
    shown = "; ".join(accented[:MAX_NAMES_LISTED]) + ("; …" if accented[MAX_NAMES_LISTED:] else "")
    if accented:
        note = _("The text was read as %(encoding)s. Check the accented names: %(names)s")
    else:
        note = _("The text was read as %(encoding)s.")
    return [note % {"encoding": _ENCODINGS[assumed], "names": shown}]


def _recognise(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The library's measure of mess is made for prose, so it neither rejects nor ranks here.
    matches = from_bytes(
        data, cp_isolation=[*_ENCODINGS], threshold=100, preemptive_behaviour=False
    )
    fitting = {name for match in matches for name in match.could_be_from_charset}
    if not fitting:
        raise NeedsOption(str(_NOT_TEXT), "encoding")
    return min(fitting, key=[*_ENCODINGS].index)
