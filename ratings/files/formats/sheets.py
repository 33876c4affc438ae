"""Notes on a workbook's sheets, and the refusal of sheets whose dates overlap."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from ratings.figures import grouped
from ratings.files.formats.options import NeedsOption, Sheet, SubjectName, quoted
from ratings.translation import gettext as _
from ratings.translation import ngettext


def sheet_notes(sheets: Sequence[Sheet], subject: SubjectName) -> list[str]:
    if len(sheets) < 2:
        return []
    groups = [
        (_("Sheets read: %(sheets)s."), [sheet for sheet in sheets if sheet.is_read]),
        (_("Sheets left out: %(sheets)s."), [sheet for sheet in sheets if not sheet.is_read]),
    ]
    return [note % {"sheets": _listed(group, subject)} for note, group in groups if group]


def name_the_sheet(notes: list[str], sheet: str, sheets_read: int) -> list[str]:
    """Says which sheet the notes are about, if several were read."""
    if sheets_read < 2:
        return notes
    return [_("Sheet %(sheet)s: %(note)s") % {"sheet": quoted(sheet), "note": n} for n in notes]


def check_one_history(sheets: Sequence[Sheet], periods: Sequence[tuple[date, date]]) -> None:
    """Sheets that follow one another are seasons. Overlapping ones may be ladders or copies."""
    if any(later[0] <= earlier[1] for earlier, later in pairwise(sorted(periods))):
        message = _(
            "The workbook has results from the same days on several sheets: %(sheets)s. "
            "Choose those that belong to this ladder."
        )
        raise NeedsOption(message % {"sheets": _listed(sheets, "results")}, "sheets")


def _listed(sheets: Sequence[Sheet], subject: SubjectName) -> str:
    return ", ".join(_with_size(sheet, subject) for sheet in sheets)


def _with_size(sheet: Sheet, subject: SubjectName) -> str:
    if subject == "results":
        label = ngettext("%(sheet)s (%(count)s game)", "%(sheet)s (%(count)s games)", sheet.rows)
    else:
        label = ngettext(
            "%(sheet)s (%(count)s member)", "%(sheet)s (%(count)s members)", sheet.rows
        )
    return label % {"sheet": quoted(sheet.name), "count": grouped(sheet.rows)}
