"""The sheets of an XLSX, XLS or ODS workbook, as rows of text."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator

from ratings.errors import Refused
from ratings.formats import unpack
from ratings.formats.delimited import Row
from ratings.formats.text import LARGEST_FILE, check_rows, check_size

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SECONDS = 60
_FAR_CELL = "Delete any stray cell far from the table, or save the sheet as CSV."
_DAMAGED = f"The workbook is damaged, or a sheet is too large to read. {_FAR_CELL}"
_CAUSES = {
    unpack.TOO_LARGE: f"The workbook's sheets are too large to read. {_FAR_CELL}",
    unpack.LOCKED: "The workbook has a password. Save a copy without one.",
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def read_workbook(data: bytes) -> list[tuple[str, Iterator[Row]]]:
    check_size(len(data))
    if data.startswith(_ZIP):
        check_size(unpacked_size(data), "Unpacked, the workbook")
    command = [sys.executable, "-P", unpack.__file__, str(LARGEST_FILE)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refused(_DAMAGED) from None
    if done.returncode:
        raise Refused(_CAUSES.get(done.returncode, _DAMAGED))
    sheets = json.loads(done.stdout)
    check_rows(sum(table.count("\r\n") - 1 for _, table in sheets))
    return [(name, _rows(table)) for name, table in sheets]


def _rows(table: str) -> Iterator[Row]:
    lines = map(bytes.decode, io.BytesIO(table.replace("\0", "").encode()))
    try:
        yield from enumerate(csv.reader(lines), 1)
    except csv.Error:
        raise Refused("The workbook has a cell that is far too long.") from None


def unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise Refused("The workbook is damaged or cut short. Save or download it again.") from None
