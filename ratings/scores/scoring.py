"""How a ladder's matches are scored."""

from enum import StrEnum
from typing import NamedTuple

from ratings.scores.score import Ending, GameScore, Score

MAX_CHOICES = 11  # of winning scores; with more, two numbers are quicker to type
SET_GAMES, MATCH_TIE_BREAK = 6, 10


class Method(StrEnum):
    NONE = "none"  # a win, a draw or a loss
    GAMES = "games"  # one game or the best of several, each to a number of points, won by two
    SETS = "sets"  # as in tennis
    RACE = "race"  # the first to a number of goals, frames or legs
    NUMBERS = "numbers"  # any two


class Scoring(NamedTuple):
    method: Method = Method.NONE
    best_of: int = 1  # games or sets
    play_to: int = 0  # the points of a game, or the length of a race

    @property
    def has_games(self) -> bool:
        """Whether the counts are of games or sets, each with points of its own."""
        return self.method == Method.SETS or (self.method == Method.GAMES and self.best_of > 1)

    @property
    def to_win(self) -> int | None:
        """The count that the winner of a finished match usually has."""
        if self.has_games:
            return self.best_of // 2 + 1
        return self.play_to if self.method in (Method.GAMES, Method.RACE) else None

    @property
    def winning_scores(self) -> list[Score]:
        """The usual ones, widest first. It is empty where they are too many to choose among."""
        if not self.to_win or self.to_win > MAX_CHOICES:
            return []
        is_by_two = self.method == Method.GAMES and not self.has_games
        return [Score(self.to_win, lost) for lost in range(self.to_win - is_by_two)]

    @property
    def example(self) -> str:
        return f"{self.to_win}-{(self.to_win - 1) // 2}" if self.to_win else "3-1"

    def is_usual(self, score: Score) -> bool:
        """An unusual one is asked about and then taken, since clubs have house rules."""
        if score.own is None or score.other is None or not self.to_win:
            return True
        high, low = sorted((score.own, score.other), reverse=True)
        is_over = score.ending == Ending.PLAYED
        if self.method == Method.GAMES and not self.has_games:
            return not score.games and (not is_over or _is_won_by_two(high, low, self.play_to))
        if not (low < high == self.to_win if is_over else high < self.to_win):
            return False
        finished = score.games[: score.own + score.other]
        return not self.has_games or all(map(self._is_usual_game, finished))

    def is_match_tie_break(self, game: GameScore) -> bool:
        is_long = max(game.own, game.other) >= MATCH_TIE_BREAK
        return self.method == Method.SETS and (game.is_match_tie_break or is_long)

    def _is_usual_game(self, game: GameScore) -> bool:
        high, low = sorted(game[:2], reverse=True)
        if self.method == Method.GAMES:
            return _is_won_by_two(high, low, self.play_to)
        if self.is_match_tie_break(game):
            return _is_won_by_two(high, low, MATCH_TIE_BREAK)
        return _is_won_by_two(high, low, SET_GAMES) or (high, low) == (SET_GAMES + 1, SET_GAMES)


def _is_won_by_two(high: int, low: int, target: int) -> bool:
    return high == max(target, low + 2)
