"""What the two commands that import a file share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.template.defaultfilters import pluralize

from ratings.elo.rules import PRESETS
from ratings.errors import Refused
from ratings.files import imports
from ratings.files.formats.options import BadRows, NeedsOption, ReadOptions, WrongSubject
from ratings.files.imports.elsewhere import ImportedAsSingles
from ratings.files.imports.options import Choice
from ratings.ledger.actors import HOST
from ratings.management import base
from ratings.management.commands.standings import print_standings
from ratings.models import Ladder
from ratings.scores.sports import SPORTS

MAX_NAMES_SHOWN = 50

_HINTS = {
    "date": "--date YYYY-MM-DD --oldest first|last",
    "date_order": "--date-order dmy|mdy|ymd",
    "oldest": "--oldest first|last",
    "encoding": "--encoding NAME",
    "as_of": "--as-of YYYY-MM-DD, or --starting-points",
    "pairs": "--pairs yes|no",
    "sheets": "--sheet NAME for each sheet to read",
    "changed": (
        "--changed correct to take the file’s word, add where they are other games, or skip to "
        "leave the ladder’s as they are"
    ),
}
_COMMANDS = {"results": "import_results", "members": "import_members", "trf": "import_event"}


class ImportCommand(base.ClubCommand):
    subject: str
    roles: Mapping[str, object]

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--ladder", metavar="SLUG", help="needed where the club has several; may be a new one")
        add(
            "--sport",
            metavar="NAME",
            help=f"of a ladder that has to be created: {', '.join(SPORTS)}",
        )
        add("--rules", choices=list(PRESETS), help="for such a ladder")
        add("--start", type=int, metavar="N", help="the starting rating of such a ladder")
        add("--dry-run", action="store_true", help="show what would happen, and change nothing")
        add("--skip-bad-rows", action="store_true", help="import the rows that can be read")
        add(
            "--columns",
            type=lambda text: text.split(","),
            metavar="ROLE,…",
            help=f"what each column holds, from: {', '.join(self.roles)}",
        )
        add("--header", choices=["yes", "no"], help="whether the first row names the columns")
        add("--encoding", metavar="NAME", help="unless it is UTF-8, UTF-16 or Windows-1252")
        add("--sheet", action="append", metavar="NAME", help="a sheet to read; may be repeated")
        add(
            "--changed",
            choices=[each.value for each in Choice],
            help="what to do with the rows and names that differ from an earlier import",
        )
        add(
            "--same",
            type=_two_names,
            action="append",
            default=[],
            metavar="NAME=MEMBER",
            help="a name in the file is this member; may be given several times",
        )

    def run_import(
        self, options: dict[str, Any], read_fields: dict[str, Any], **import_fields: Any
    ) -> None:
        """Takes the fields of `ReadOptions` and `ImportOptions` that only this command has."""
        path: Path = options["file"]
        header = options["header"] and options["header"] == "yes"
        read_fields |= {"encoding": options["encoding"], "sheets": options["sheet"]}
        read_options = ReadOptions(options["columns"], header, **read_fields)
        import_options = imports.ImportOptions(
            path.name,
            options["ladder"] or _only_ladder(),
            same=dict(options["same"]),
            by=HOST,
            **{
                name: options[name]
                for name in ("sport", "rules", "start", "skip_bad_rows", "changed")
            },
            **import_fields,
        )
        try:
            file = imports.read(base.contents(path), path.name, self.subject, read_options)
            summary = imports.run_import(
                file, import_options, dry_run=options["dry_run"], progress=base.progress
            )
        except BadRows as rows:
            advice = "Nothing was imported. Mend those rows, or give --skip-bad-rows."
            raise Refused(f"{rows}\n{advice}") from None
        except WrongSubject as wrong:
            command = f"clubladder {_COMMANDS[wrong.looks_like]}"
            raise Refused(f"{wrong} Use `{command}`, or give --columns if it is not.") from None
        except ImportedAsSingles as singles:
            raise Refused(
                f"{singles} Run `clubladder undo_import {singles.imported.pk}`."
            ) from None
        except NeedsOption as need:
            hint = _HINTS.get(need.option) or f"--columns, a role for each: {','.join(self.roles)}"
            raise Refused(f"{need} Give {hint}.") from None
        self._print(summary, options["dry_run"])

    def _print(self, summary: imports.Summary, dry_run: bool) -> None:
        say = self.stdout.write
        say(f"{summary.ladder.slug}: {summary.headline}.")
        used = (
            f"{column.header or f'column {number}'} as {column.role}"
            for number, column in enumerate(summary.columns, 1)
            if column.role != "-"
        )
        say(f"Read {', '.join(used)}.")
        for note in (*summary.notes, *summary.warnings):
            say(note)
        if summary.suited_start:
            say(f"{summary.suited_start} Change it in the admin, or give a new ladder --start.")
        for pair in summary.duplicates:
            say(f"{pair.text} If they are one person, merge them in the admin.")
        self._list("New games:", summary.new_games, summary.more_new_games)
        more = summary.offered - len(summary.offers)
        self._list("The file differs from an earlier import:", summary.offers, more)
        if summary.unanswered:
            say(f"To import it, give {_HINTS['changed']}.")
        skipped = len(summary.bad_rows)
        self._list(f"Skipped {skipped:,} row{pluralize(skipped)}:", summary.bad_rows)
        if new := summary.new_members:
            shown = new if dry_run else new[:MAX_NAMES_SHOWN]
            rest = f"; and {len(new) - len(shown):,} more" if len(shown) < len(new) else ""
            say(f"{len(new):,} new member{pluralize(new)}: {'; '.join(shown)}{rest}")
        added = set(new)
        if near := [(name, like) for name, like in summary.near.items() if name in added]:
            advice = "give --same NAME=MEMBER" if dry_run else "merge them in the admin"
            say(f"Names that look alike. Where they are one person, {advice}:")
            for name, like in near if dry_run else near[:MAX_NAMES_SHOWN]:
                say(f"  {name}: like {'; '.join(like)}")
        if dry_run:
            say("")
            print_standings(self, summary.standings)
            say("\nThis was a dry run: nothing has changed.")

    def _list(self, heading: str, lines: Sequence[object], more: int = 0) -> None:
        if lines:
            rest = [f"And {more:,} more."] if more else []
            self.stdout.write("\n  ".join(map(str, [heading, *lines, *rest])))


def _only_ladder() -> str:
    return base.chosen_ladder(None).slug if Ladder.objects.exists() else Ladder.FIRST_SLUG


def _two_names(text: str) -> tuple[str, str]:
    written, _, meant = text.partition("=")
    if not (written.strip() and meant.strip()):
        raise ArgumentTypeError(f"“{text}” is not two names such as “Jon Smith=John Smith”")
    return written.strip(), meant.strip()
