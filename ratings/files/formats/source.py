"""A file opened as sheets of rows, with what had to be assumed to open it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ratings.files.formats import delimited, pgn, workbooks
from ratings.files.formats.delimited import Row
from ratings.files.formats.options import ReadOptions, WrongSubject, quoted
from ratings.files.formats.text import decode_with_name, encoding_notes
from ratings.translation import gettext as _

_TRF_PLAYER = re.compile(r"^001 [ \d]{3}\d [^,;\t\r\n]{6}.{60}", re.MULTILINE)


@dataclass
class OpenFile:
    sheets: list[tuple[str, Iterator[Row]]]
    notes: list[str] = field(default_factory=list)
    assumed_encoding: str = ""

    def notes_on(self, names: Iterable[str]) -> list[str]:
        """Refuses names that show the encoding to be the wrong one."""
        return encoding_notes(names, self.assumed_encoding) if self.assumed_encoding else []


def open_file(data: bytes, filename: str, options: ReadOptions) -> OpenFile:
    if workbooks.is_workbook(data):
        sheets, hidden = workbooks.read_workbook(data)
        note = _("Left out the hidden sheet %(sheet)s.")
        return OpenFile(sheets, [note % {"sheet": quoted(name)} for name in hidden])
    text, encoding = decode_with_name(data, options.encoding)
    if _TRF_PLAYER.search(text, 0, 20_000):
        raise WrongSubject(_("The file looks like a tournament report (TRF)."), "trf")
    rows = pgn.read_rows(text) if pgn.is_pgn(text, filename) else delimited.read_rows(text)
    is_assumed = not options.encoding and not data.isascii()
    return OpenFile([("", rows)], assumed_encoding=encoding if is_assumed else "")
