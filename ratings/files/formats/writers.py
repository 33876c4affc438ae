"""Tables and results, written row by row to a binary file."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import IO

from ratings.errors import Refused
from ratings.files.formats.delimited import guard
from ratings.files.formats.games import RESULT_TEXT, GameRow
from ratings.files.formats.options import quoted
from ratings.files.formats.pgn import write_pgn
from ratings.files.formats.xlsx import Cell, write_xlsx
from ratings.scores.score import Score
from ratings.translation import gettext as _

TABLE_FORMATS = ("csv", "tsv", "xlsx")
RESULT_FORMATS = (*TABLE_FORMATS, "pgn")
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pgn": "application/x-chess-pgn",
}


def write_table(
    file: IO[bytes], format: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]
) -> None:
    """Text stays text in a spreadsheet. Numbers and dates, given as such, stay so too."""
    _check_format(format, TABLE_FORMATS)
    if format == "xlsx":
        write_xlsx(file, header, rows)
        return
    # Without the byte-order mark, Excel garbles accented names.
    text = codecs.getwriter("utf-8-sig")(file)
    writer = csv.writer(text, delimiter="\t" if format == "tsv" else ",")
    writer.writerow(map(guard, header))
    writer.writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def write_results(
    file: IO[bytes],
    format: str,
    games: Iterable[GameRow],
    *,
    doubles: bool = False,
    event: str = "?",
) -> None:
    """Games, oldest first, as `read_results` reads them back. Only PGN names the `event`."""
    _check_format(format, RESULT_FORMATS)
    if format == "pgn":
        write_pgn(file, games, event)
        return
    names = (
        ["Player 1", "Partner 1", "Player 2", "Partner 2"] if doubles else ["Player 1", "Player 2"]
    )
    header = ["Date", *names, "Result", "Score", "Kind", "Note"]  # no-translate
    write_table(file, format, header, (_row(game, len(names) // 2) for game in games))


def _row(game: GameRow, size: int) -> list[Cell]:
    if len(game.side1) > size:
        raise ValueError("Doubles are written with doubles=True.")
    gap = [""] * (size - len(game.side1))
    names = [*game.side1, *gap, *game.side2, *gap]
    score = score_cell(game.scoreline) or game.score
    return [game.day, *names, RESULT_TEXT[game.result], score, game.kind, game.note]


@lru_cache(1024)
def score_cell(score: Score) -> str:
    """With a dash, since a spreadsheet takes 3-1 with a hyphen for a date."""
    return str(score).replace("-", "–")


def _check_format(format: str, formats: Sequence[str]) -> None:
    if format not in formats:
        message = _("%(format)s cannot be written. Choose from: %(formats)s.")
        raise Refused(message % {"format": quoted(format), "formats": ", ".join(formats)})
