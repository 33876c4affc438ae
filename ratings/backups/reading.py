"""Opening a backup, and checking every row of it."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.backups import cells, schema, scores, tables
from ratings.backups.making import FORMAT, FORMAT_VERSION, MANIFEST
from ratings.errors import Refused
from ratings.figures import grouped

MAX_BYTES = 2 * 10**9  # unpacked
MAX_ROWS = 10_000_000
MAX_ROW_LENGTH = 5 * 10**6  # bytes
BLOCK = 500_000  # bytes read at a time

Columns = dict[str, Sequence[Any]]


class Damaged(Refused):
    def __init__(self, cause: str) -> None:
        # Translators: The cause is a whole clause, such as "club.jsonl cannot be read".
        message = _("This backup is damaged: %(cause)s. Nothing was changed.")
        super().__init__(message % {"cause": cause})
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
            message = _("This backup has more than %(limit)s rows, which is the limit.")
            raise Refused(message % {"limit": grouped(MAX_ROWS)})
        self.models = schema.models_at(self.migration)
        self.tables = tables.kept(self.models)
        for name, table in self.tables.items():
            if sorted(self._columns.get(name, ())) != sorted(tables.columns(table)):
                cause = _("the table “%(table)s” is missing or has the wrong columns")
                raise Damaged(cause % {"table": name})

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
                    cause = _("two rows of %(file)s have the same id")
                    raise Damaged(cause % {"file": f"{name}.jsonl"})
                if fault := scores.first_fault(block):
                    cause = _("%(file)s has an impossible “%(column)s” in the row with id %(id)s")
                    what, pk = fault
                    raise Damaged(cause % {"file": f"{name}.jsonl", "column": what, "id": pk})
                for field in tables.references(table):
                    wanted[name, field].update(block[field.attname])
        for (name, field), values in wanted.items():
            if field.db_constraint and (missing := values - ids[field.related_model] - {None}):
                target = f"{field.related_model._meta.model_name} {min(missing)}"
                cause = _("%(file)s refers to %(row)s, which is not in the backup")
                raise Damaged(cause % {"file": f"{name}.jsonl", "row": target})

    def blocks(self, name: str) -> Iterator[Columns]:
        """A table, some rows at a time, by column and ready for the database."""
        file, left = f"{name}.jsonl", self._counts[name]
        with _reading(file), self._archive.open(file) as lines:
            while left >= 0 and (text := lines.read(BLOCK) + lines.readline(MAX_ROW_LENGTH)):
                rows = json.loads(b"[%b]" % text.removesuffix(b"\n").replace(b"\n", b","))
                left -= len(rows)
                yield self._by_column(name, rows)
        if left:
            count = self._counts[name]
            cause = ngettext(
                "%(file)s should have %(num)s row, and has not",
                "%(file)s should have %(num)s rows, and has not",
                count,
            )
            raise Damaged(cause % {"file": file, "num": grouped(count)})

    def _by_column(self, name: str, rows: list[Any]) -> Columns:
        fields = tables.columns(self.tables[name])
        block = {}
        for column, values in zip(self._columns[name], zip(*rows, strict=True), strict=True):
            try:
                block[column] = cells.decode(fields[column], values)
            except ValueError:
                cause = _("%(file)s has an impossible “%(column)s”")
                raise Damaged(cause % {"file": f"{name}.jsonl", "column": column}) from None
        return block


def _open(file: IO[bytes]) -> ZipFile:
    try:
        archive = ZipFile(file)
    except (BadZipFile, ValueError, OSError, NotImplementedError):
        raise Refused(
            _("This file is not a Club Ladder backup, or only a part of one. Nothing was changed.")
        ) from None
    if MANIFEST not in archive.namelist():
        raise Refused(
            _(
                "This file is not a Club Ladder backup."
                " To bring in a spreadsheet, import it instead."
            )
        )
    if sum(each.file_size for each in archive.infolist()) > MAX_BYTES:
        message = _("This backup unpacks to more than %(limit)d GB, the limit.")
        raise Refused(message % {"limit": MAX_BYTES // 10**9})
    # Python bounds the memory that it takes to unpack only these.
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in archive.infolist()):
        raise Damaged(_("it is packed in a way that no backup is"))
    return archive


def _check_origin(manifest: Any) -> None:
    if manifest.get("format") != FORMAT:
        raise Refused(_("This file is not a Club Ladder backup."))
    if manifest["version"] > FORMAT_VERSION or manifest["migration"] not in schema.migrations():
        raise Refused(
            _("This backup is from a newer release of Club Ladder. Upgrade, and then restore it.")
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
        raise Damaged(_("%(file)s cannot be read") % {"file": file}) from None
