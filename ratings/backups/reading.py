"""Opening a backup, and checking every row of it."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ratings.backups import cells, schema, tables
from ratings.backups.making import FORMAT, FORMAT_VERSION, MANIFEST
from ratings.errors import Refused

MAX_BYTES = 2 * 10**9  # unpacked
MAX_ROWS = 10_000_000
MAX_ROW_LENGTH = 5 * 10**6  # bytes
BLOCK = 500_000  # bytes read at a time

Columns = dict[str, Sequence[Any]]


class Damaged(Refused):
    def __init__(self, cause: str) -> None:
        super().__init__(f"This backup is damaged: {cause}. Nothing was changed.")
        self.cause = cause


class Backup:
    """A file whose manifest this release understands. Only `check` vouches for its rows."""

    def __init__(self, file: IO[bytes]) -> None:
        self._archive = _open(file)
        with _reading(MANIFEST):
            with self._archive.open(MANIFEST) as text:
                manifest = json.loads(text.read(MAX_ROW_LENGTH))
            _check_origin(manifest)
            self.migration: str = manifest["migration"]
            self.made_at = datetime.fromisoformat(manifest["made_at"]).astimezone(UTC)
            listed = manifest["tables"].items()
            self._columns = {name: list(map(str, each["columns"])) for name, each in listed}
            self._counts = {name: int(each["rows"]) for name, each in listed}
        if sum(map(abs, self._counts.values())) > MAX_ROWS:
            raise Refused(f"This backup has more than {MAX_ROWS:,} rows, which is the limit.")
        self.models = schema.models_at(self.migration)
        self.tables = tables.kept(self.models)
        for name, table in self.tables.items():
            if sorted(self._columns.get(name, ())) != sorted(tables.columns(table)):
                raise Damaged(f"the table “{name}” is missing or has the wrong columns")

    def check(self) -> None:
        ids: dict[tables.Table, set[Any]] = defaultdict(set)
        wanted: dict[tuple[str, Any], set[Any]] = defaultdict(set)
        for name, table in self.tables.items():
            count = 0
            for block in self.blocks(name):
                own = block[table._meta.pk.attname]
                ids[table].update(own)
                count += len(own)
                if len(ids[table]) < count:
                    raise Damaged(f"two rows of {name}.jsonl have the same id")
                for field in tables.references(table):
                    wanted[name, field].update(block[field.attname])
        for (name, field), values in wanted.items():
            if field.db_constraint and (missing := values - ids[field.related_model] - {None}):
                target = f"{field.related_model._meta.model_name} {min(missing)}"
                raise Damaged(f"{name}.jsonl refers to {target}, which is not in the backup")

    def blocks(self, name: str) -> Iterator[Columns]:
        """A table, some rows at a time, by column and ready for the database."""
        file, left = f"{name}.jsonl", self._counts[name]
        with _reading(file), self._archive.open(file) as lines:
            while left >= 0 and (text := lines.read(BLOCK) + lines.readline(MAX_ROW_LENGTH)):
                rows = json.loads(b"[%b]" % text.removesuffix(b"\n").replace(b"\n", b","))
                left -= len(rows)
                yield self._by_column(name, rows)
        if left:
            raise Damaged(f"{file} should have {self._counts[name]:,} rows, and has not")

    def _by_column(self, name: str, rows: list[Any]) -> Columns:
        fields = tables.columns(self.tables[name])
        block = {}
        for column, values in zip(self._columns[name], zip(*rows, strict=True), strict=True):
            try:
                block[column] = cells.decode(fields[column], values)
            except ValueError:
                raise Damaged(f"{name}.jsonl has an impossible “{column}”") from None
        return block


def _open(file: IO[bytes]) -> ZipFile:
    not_ours = "This file is not a Club Ladder backup"
    try:
        archive = ZipFile(file)
    except (BadZipFile, ValueError, OSError, NotImplementedError):
        raise Refused(f"{not_ours}, or only a part of one. Nothing was changed.") from None
    if MANIFEST not in archive.namelist():
        raise Refused(f"{not_ours}. To bring in a spreadsheet, import it instead.")
    if sum(each.file_size for each in archive.infolist()) > MAX_BYTES:
        raise Refused(f"This backup unpacks to more than {MAX_BYTES // 10**9} GB, the limit.")
    # Python bounds the memory that it takes to unpack only these.
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in archive.infolist()):
        raise Damaged("it is packed in a way that no backup is")
    return archive


def _check_origin(manifest: Any) -> None:
    if manifest.get("format") != FORMAT:
        raise Refused("This file is not a Club Ladder backup.")
    if manifest["version"] > FORMAT_VERSION or manifest["migration"] not in schema.migrations():
        raise Refused(
            "This backup is from a newer release of Club Ladder. Upgrade, and then restore it."
        )


@contextmanager
def _reading(file: str) -> Iterator[None]:
    try:
        yield
    # What zipfile and json raise, and then what JSON of another shape leads to.
    except (
        BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError,
        KeyError, TypeError, AttributeError, OverflowError,
    ):  # fmt: skip
        raise Damaged(f"{file} cannot be read") from None
