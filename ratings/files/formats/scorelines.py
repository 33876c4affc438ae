"""A row's score as data from side 1, whichever way round its file writes scores."""

from ratings.files.formats.games import FORFEIT, Verdict
from ratings.files.formats.marks import RETIRED, UNFINISHED, split_mark
from ratings.scores.parsing import MAX_TEXT_LENGTH, parse_or_none
from ratings.scores.score import Ending, GameScore, Score

ENDINGS = {RETIRED: Ending.RETIRED, UNFINISHED: Ending.UNFINISHED}

# Whose figures a file puts first.
_SIDE_1, _WINNER = "side1", "winner"


class ScorelineReader:
    """For one table. What cannot be read for certain stays text."""

    def __init__(self, *, is_export: bool) -> None:
        self.is_export = is_export
        self.orders = {_SIDE_1, _WINNER}  # those that fit every score so far
        self.has_retirements = False
        self._games: dict[GameScore, GameScore] = {}  # Equal ones are kept once, to save memory.

    def parse(self, text: str, ending: Ending, details: str = "") -> Score | None:
        """As it is written. `details` is another cell, which may hold the points of each game."""
        if len(text) > MAX_TEXT_LENGTH:
            return None
        score = parse_or_none(f"{split_mark(text)[0]} {ending}")
        if score and details not in ("", text) and (fuller := self.parse(details, ending)):
            either = (each for each in (fuller, fuller.flipped()) if each[:2] == score[:2])
            return next(either, score)
        return score

    def add(self, verdict: Verdict, score: Score, *, names_sides: bool) -> Verdict:
        """The verdict with this score in place of its text, if the two agree.

        `names_sides` is for a score with a column for each side, which is never turned round.
        """
        mark = split_mark(verdict.score)[1]
        if mark and mark not in (verdict.kind, score.ending):
            return verdict
        if verdict.kind == FORFEIT:  # Its score was awarded, and not played.
            return verdict if score.own is not None else verdict._replace(score="")
        if score.ending == Ending.RETIRED:
            if verdict.points == 0.5:
                return verdict
            if not names_sides and score != score.flipped():
                self.has_retirements = True
                return verdict._replace(undecided=self._kept(score))
        elif score.result not in (None, verdict.points):
            score = score.flipped()
            if names_sides or score.result != verdict.points:
                return verdict
            self.orders &= {_WINNER} if verdict.points == 0 else set()
        elif score.result == 0:
            self.orders &= {_SIDE_1}
        return verdict._replace(score="", scoreline=self._kept(score))

    def settle(self, verdicts: list[Verdict]) -> None:
        """Whoever retires may be ahead, so only the table's other scores show whose is whose."""
        if not self.has_retirements or not self.orders:
            return
        orders = {_SIDE_1} if self.is_export and _SIDE_1 in self.orders else self.orders
        for index, verdict in enumerate(verdicts):
            if (score := verdict.undecided) is None:
                continue
            if verdict.points == 1 or orders == {_SIDE_1}:
                verdicts[index] = verdict._replace(score="", scoreline=score)
            elif orders == {_WINNER}:
                verdicts[index] = verdict._replace(score="", scoreline=score.flipped())

    def _kept(self, score: Score) -> Score:
        return score._replace(games=tuple(map(self._games.setdefault, score.games, score.games)))
