"""The sheets of an XLSX, XLS or ODS workbook, as rows of text."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ratings.errors import Refused
from ratings.files.formats import unpack
from ratings.files.formats.delimited import Row
from ratings.files.formats.text import MAX_FILE_BYTES, check_rows, check_size
from ratings.translation import gettext as _
from ratings.translation import gettext_lazy

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TIMEOUT = 60
MAX_UNPACKED = 80 * 1024**2
# A workbook that is mostly empty cells with a format may unpack to this much.
_MAX_SPARSE_SIZE, _MAX_SPARSE_VALUES = 500 * 1024**2, 500_000
_FILLED_ROW = re.compile(r"\r\n(?<=[^\n]\r\n)")
_DAMAGED = gettext_lazy(
    "The workbook is damaged, or a sheet is too large to read. "
    "Delete any stray cell far from the table, or save the sheet as CSV."
)
_CAUSES = {
    unpack.TOO_LARGE: gettext_lazy(
        "The workbook's sheets are too large to read. "
        "Delete any stray cell far from the table, or save the sheet as CSV."
    ),
    unpack.LOCKED: gettext_lazy("The workbook has a password. Save a copy without one."),
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def read_workbook(data: bytes) -> tuple[list[tuple[str, Iterator[Row]]], list[str]]:
    """The sheets that can be seen, and the names of the hidden ones."""
    check_size(len(data))
    if data.startswith(_ZIP) and unpacked_size(data) > MAX_UNPACKED and not _is_sparse(data):
        message = _(
            "Unpacked, the workbook is larger than %(limit)s MB. Empty rows count if they hold "
            "formulas or formats, and so do pictures. Delete those, or save the sheet as CSV."
        )
        raise Refused(message % {"limit": MAX_UNPACKED // 1024**2})
    command = [sys.executable, "-P", unpack.__file__, str(MAX_FILE_BYTES)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_TIMEOUT)
    except subprocess.TimeoutExpired:
        raise Refused(_DAMAGED) from None
    if done.returncode:
        raise Refused(_CAUSES.get(done.returncode, _DAMAGED))
    sheets = json.loads(done.stdout)
    visible = {name: table for name, table in sheets if table is not None}
    check_rows(sum(sum(1 for _row in _FILLED_ROW.finditer(each)) - 1 for each in visible.values()))
    hidden = [name for name, table in sheets if table is None]
    return [(name, _rows(table)) for name, table in visible.items()], hidden


def _rows(table: str) -> Iterator[Row]:
    lines = map(bytes.decode, io.BytesIO(table.replace("\0", "").encode()))
    try:
        yield from enumerate(csv.reader(lines), 1)
    except csv.Error:
        raise Refused(_("The workbook has a cell that is far too long.")) from None


def unpacked_size(data: bytes) -> int:
    with _archive(data) as archive:
        return sum(part.file_size for part in archive.infolist())


def _is_sparse(data: bytes) -> bool:
    """Whether its size lies in sheets with few values. Empty cells take no memory to read."""
    with _archive(data) as archive:
        sheets = [part for part in archive.infolist() if part.filename.startswith("xl/worksheets/")]
        size = sum(part.file_size for part in sheets)
        if size > _MAX_SPARSE_SIZE or unpacked_size(data) - size > MAX_UNPACKED:
            return False
        values = 0
        for part in sheets:
            with archive.open(part) as file:
                while values <= _MAX_SPARSE_VALUES and (chunk := file.read(1024**2)):
                    values += chunk.count(b"v>") // 2 + chunk.count(b"is>") // 2
        return values <= _MAX_SPARSE_VALUES


@contextmanager
def _archive(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Refused(
            _("The workbook is damaged or cut short. Save or download it again.")
        ) from None
