"""Telling of a workbook's sheets, and asking which are meant where they may be different things."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from ratings.figures import count
from ratings.files.formats.options import NeedsOption, Sheet, quoted


def sheet_notes(sheets: Sequence[Sheet], noun: str) -> list[str]:
    groups = {
        "Sheets read": [sheet for sheet in sheets if sheet.is_read],
        "Sheets left out": [sheet for sheet in sheets if not sheet.is_read],
    }
    notes = [f"{label}: {_listed(group, noun)}." for label, group in groups.items() if group]
    return notes if len(sheets) > 1 else []


def check_one_history(sheets: Sequence[Sheet], periods: Sequence[tuple[date, date]]) -> None:
    """Sheets that follow one another are seasons. Side by side, they may be ladders or copies."""
    if any(later[0] <= earlier[1] for earlier, later in pairwise(sorted(periods))):
        raise NeedsOption(
            f"The workbook has results from the same days on several sheets: "
            f"{_listed(sheets, 'game')}. Choose those that belong to this ladder.",
            "sheets",
        )


def _listed(sheets: Sequence[Sheet], noun: str) -> str:
    return ", ".join(f"{quoted(sheet.name)} ({count(sheet.rows, noun)})" for sheet in sheets)
