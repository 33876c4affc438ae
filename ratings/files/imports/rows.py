"""A file's games as results. They are made as they are read, since there may be a million."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.files.formats.games import GameRow
from ratings.files.formats.options import MAX_BAD_ROWS, BadRow
from ratings.ledger import checks
from ratings.models import Ladder, Result
from ratings.models.matches import MAX_NOTE_LENGTH, MAX_SCORE_LENGTH


class Rows(Sequence[Result]):
    def __init__(
        self, games: Sequence[GameRow], ids: Mapping[str, int], numbers: Sequence[int] | None = None
    ) -> None:
        self._games, self.ids = games, ids
        self._numbers = range(len(games)) if numbers is None else numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        return self._result(self.game(index))

    def __iter__(self) -> Iterator[Result]:
        return map(self._result, self.games())

    def game(self, index: int) -> GameRow:
        return self._games[self._numbers[index]]

    def games(self) -> Iterator[GameRow]:
        if len(self) == len(self._games):
            return iter(self._games)
        return map(self._games.__getitem__, self._numbers)

    def only(self, indexes: Iterable[int]) -> "Rows":
        """The rows at these indexes, which must be in ascending order."""
        return Rows(self._games, self.ids, array("I", map(self._numbers.__getitem__, indexes)))

    def first(self, many: int) -> "Rows":
        return Rows(self._games, self.ids, self._numbers[:many])

    def _result(self, game: GameRow) -> Result:
        ids = self.ids
        _line, day, side1, side2, points, score, note, kind, scoreline = game
        partner1, partner2 = (ids[side1[1]], ids[side2[1]]) if len(side1) > 1 else (None, None)
        rest = kind, score[:MAX_SCORE_LENGTH], note[:MAX_NOTE_LENGTH], scoreline
        return Result(ids[side1[0]], ids[side2[0]], points, day, partner1, partner2, *rest)

    def checked(self, ladder: Ladder, today: date) -> tuple["Rows", list[BadRow], int]:
        """The rows that this ladder can take, the others, and how many had to be shortened."""
        valid, bad_rows, shortened = array("I"), [], 0
        for index, game in enumerate(self.games()):
            try:
                checks.check_result(ladder, self._result(game), today)
            except Refused as cause:
                words = {
                    "side1": " & ".join(game.side1),
                    "side2": " & ".join(game.side2),
                    "cause": cause,
                }
                bad_rows.append(BadRow(game.line, _("%(side1)s v %(side2)s: %(cause)s") % words))
                if len(bad_rows) > MAX_BAD_ROWS:
                    break
            else:
                valid.append(index)
                shortened += len(game.note) > MAX_NOTE_LENGTH or len(game.score) > MAX_SCORE_LENGTH
        return self.only(valid) if bad_rows else self, bad_rows, shortened
