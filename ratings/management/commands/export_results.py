from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.template.defaultfilters import pluralize

from ratings.errors import Refused
from ratings.files import queries as exports
from ratings.files.formats.text import MAX_FILE_BYTES
from ratings.files.formats.workbooks import MAX_UNPACKED, unpacked_size
from ratings.files.formats.writers import RESULT_FORMATS, write_results
from ratings.management import base
from ratings.models import Club


class Command(base.ClubCommand):
    help = "Write a ladder's results as CSV, TSV, XLSX or PGN."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="its extension gives the format")
        base.add_ladder_option(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        format = file.suffix.removeprefix(".").lower()
        if format not in RESULT_FORMATS:
            raise Refused(f"End the file’s name with one of: .{', .'.join(RESULT_FORMATS)}.")
        ladder = base.chosen_ladder(options["ladder"])
        games = list(exports.results(ladder, exports.english_roster(Club.current())))
        try:
            # Beside the file, so that an earlier export is replaced whole or not at all.
            with TemporaryDirectory(prefix=".", dir=file.parent) as folder:
                with (unfinished := Path(folder, file.name)).open("wb") as to:
                    write_results(
                        to,
                        format,
                        base.progress(games, "Writing"),
                        doubles=ladder.doubles,
                        event=ladder.name,
                    )
                data = unfinished.read_bytes()
                unfinished.replace(file)
        except OSError as error:
            raise Refused(f"{file} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Wrote {len(games):,} game{pluralize(games)} to {file}.")
        if more := exports.beyond_games(ladder):
            self.stdout.write(
                f"The ratings also depend on {' and '.join(more)}, which this file does not hold. "
                "`clubladder backup` keeps everything."
            )
        if len(data) > MAX_FILE_BYTES or (format == "xlsx" and unpacked_size(data) > MAX_UNPACKED):
            self.stdout.write(
                "This file is too large to be imported again. CSV is the smallest format, and "
                "`clubladder backup` moves a club of any size."
            )
