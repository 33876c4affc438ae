"""What our commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable, Sequence
from datetime import date
from io import StringIO
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError
from django.utils import translation

from ratings.backups import integrity
from ratings.errors import Refused
from ratings.files.formats.text import MAX_FILE_BYTES, check_size
from ratings.management import startup
from ratings.models import Ladder

T = TypeVar("T")

LONG_WORK = 20_000  # rows; anything shorter is over before a bar could be read


class ClubCommand(BaseCommand):
    """Brings the database up to date first, speaks English, and turns a refusal into one line."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color",
        "--force-color",
    }  # fmt: skip

    def execute(self, *args: Any, **options: Any) -> str | None:
        with translation.override("en-gb"):
            try:
                startup.prepare()
                with integrity.telling_damage():
                    return super().execute(*args, **options)
            except Refused as error:
                raise CommandError(str(error)) from None
            except OperationalError as error:
                cause = f"The database cannot be used: {error}".splitlines()[0]
                raise CommandError(cause) from None


def add_ladder_option(parser: ArgumentParser) -> None:
    parser.add_argument("--ladder", metavar="SLUG", help="needed where the club has several")


def chosen_ladder(slug: str | None) -> Ladder:
    ladders = {ladder.slug: ladder for ladder in Ladder.objects.all()}
    if not ladders:
        raise Refused("This club has no ladder yet. Run `clubladder serve`, or import results.")
    if slug is None and len(ladders) == 1:
        return next(iter(ladders.values()))
    if slug not in ladders:
        cause = f"There is no ladder “{slug}”." if slug else "The club has several ladders."
        raise Refused(f"{cause} Give --ladder one of: {', '.join(ladders)}.")
    return ladders[slug]


def day_option(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"“{text}” is not a date such as 2026-03-01") from None


def contents(path: Path) -> bytes:
    """A file to import."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    check_size(len(data))
    return data


def progress(items: Sequence[T], doing: str = "Rating", rows_each: int = 1) -> Iterable[T]:
    """The items, with a bar on standard error if they are many."""
    if len(items) * rows_each < LONG_WORK:
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True))


def print_table(
    command: BaseCommand, header: Sequence[str], rows: Iterable[Sequence[str]], *, text: int
) -> None:
    """Lines up the columns. The one numbered `text` is set left, and the figures right."""
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for number, title in enumerate(header):
        table.add_column(title, justify="left" if number == text else "right")
    for row in rows:
        table.add_row(*row)
    drawn = StringIO()
    # Wide enough that no name is wrapped, and with no markup, so that each is printed as typed.
    Console(file=drawn, width=1000, color_system=None, markup=False, emoji=False).print(table)
    command.stdout.write(drawn.getvalue())
