"""Bringing a club's files in. The command and the admin both read here, and import here."""

from contextlib import nullcontext
from dataclasses import replace

from ratings.files.formats.members import MembersFile, read_members
from ratings.files.formats.options import ReadOptions
from ratings.files.formats.results import ResultsFile, read_results
from ratings.files.imports import members, results
from ratings.files.imports.options import ImportOptions, Summary, latest_today
from ratings.ladders.queries.standings import standings
from ratings.ladders.queries.starts import suited_start
from ratings.ledger import actors, writing
from ratings.ledger import services as ledger
from ratings.ledger.roster import roster
from ratings.models import Club, Import, Ladder, Member

File = ResultsFile | MembersFile

__all__ = ["File", "ImportOptions", "Summary", "read", "run_import"]


def read(data: bytes, filename: str, subject: str, options: ReadOptions) -> File:
    """Takes no lock. Bad rows are kept, to be listed with those that the ladder refuses."""
    options = replace(options, skip_bad_rows=True)
    if subject == Import.Subject.MEMBERS:
        return read_members(data, filename, options)
    has_bye = bool(Member.objects.named("Bye"))  # no-translate
    options = replace(options, bye_is_a_name=has_bye)
    return read_results(data, filename, options, latest_today(Club.current()))


def run_import(
    file: File, options: ImportOptions, *, dry_run: bool = False, progress: ledger.Progress = iter
) -> Summary:
    """All of the file or none. A dry run does the same, looks at the ladder, and undoes it.

    Either uses the file up: to import it again, read it again.
    """
    actors.require_admin(options.by)
    options = replace(options, dry_run=dry_run)
    with writing.dry_run() if dry_run else nullcontext():
        with writing.club() as club:
            if isinstance(file, ResultsFile):
                summary = results.add(file, options, club, progress)
            else:
                summary = members.add(file, options, club, progress)
                if members.has_ratings(file):
                    summary.suited_start = suited_start(Ladder.objects.get(pk=summary.ladder.pk))
        if dry_run:
            ladder = Ladder.objects.get(pk=summary.ladder.pk)
            summary.standings = standings(club, ladder, roster(club))
    return summary
