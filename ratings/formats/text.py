"""A file's bytes as text, and the limits that every reader keeps to."""

from ratings.errors import Refused
from ratings.formats.options import NeedsOption

LARGEST_FILE = 50 * 1024 * 1024
MOST_ROWS = 1_000_000
MOST_NAMES = 50_000

# Left to choose among all code pages, charset_normalizer garbles short lists of names.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = (
    "The file is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252. "
    "Name its encoding, or save it again as CSV UTF-8."
)


def check_size(size: int, what: str = "The file") -> None:
    if size > LARGEST_FILE:
        raise Refused(f"{what} is larger than {LARGEST_FILE // 1024**2} MB. Split it into parts.")


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise Refused(f"The file has more than {MOST_ROWS:,} rows. Split it into parts.")


def check_names(count: int) -> None:
    if count > MOST_NAMES:
        raise Refused(f"The file has more than {MOST_NAMES:,} different names.")


def decode(data: bytes, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 and Windows-1252 are recognised. Any other encoding has to be named."""
    check_size(len(data))
    encoding = encoding or _recognise(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise NeedsOption(f"Line {line} is not {encoding} text.", "encoding") from None
    except (LookupError, ValueError):
        message = f"“{encoding}” is not the name of an encoding, such as cp1250."
        raise NeedsOption(message, "encoding") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise NeedsOption(f"Line {line} holds a zero byte. {_NOT_TEXT}", "encoding")
    return text


def garbled(name: str, encoding: str) -> list[str]:
    """The name as it was stored if its file was ever taken for Windows-1252, where that differs."""
    misread = name.encode(encoding or "utf_8", "replace").decode("cp1252", "replace")
    return [] if misread == name else [misread]


def _recognise(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The library's measure of mess is made for prose, so it neither rejects nor ranks here.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    fitting = {name for match in matches for name in match.could_be_from_charset}
    if not fitting:
        raise NeedsOption(_NOT_TEXT, "encoding")
    return min(fitting, key=_ENCODINGS.index)
