"""A score as data."""

import re
from enum import StrEnum
from typing import NamedTuple

from ratings.scores.text import compare

MAX_COUNT = 9999
MAX_GAMES = 35  # a snooker final


class Ending(StrEnum):
    PLAYED = ""
    UNFINISHED = "unfinished"
    RETIRED = "retired"
    WALKOVER = "walkover"


class GameScore(NamedTuple):
    """The points of one game, set or frame."""

    own: int
    other: int
    tie_break: int | None = None  # what the loser scored in a set's tie-break
    is_match_tie_break: bool = False

    def __str__(self) -> str:
        text = f"{self.own}-{self.other}"
        if self.is_match_tie_break:
            return f"[{text}]"
        return text if self.tie_break is None else f"{text}({self.tie_break})"

    def flipped(self) -> "GameScore":
        return self._replace(own=self.other, other=self.own)


class Score(NamedTuple):
    """From one side: the two counts, perhaps the points of each game, and how it ended."""

    own: int | None = None
    other: int | None = None
    games: tuple[GameScore, ...] = ()
    ending: Ending = Ending.PLAYED

    def __bool__(self) -> bool:
        return self != NO_SCORE

    def __str__(self) -> str:
        """As a file holds it. `parse` gives the same score back."""
        parts = [self.counts_text]
        if self.games:
            is_implied = len(self.games) > 1 and _count(self.games, self.ending) == self[:2]
            parts = [self.games_text] if is_implied else [*parts, f"({self.games_text})"]
        return " ".join(filter(None, [*parts, _WRITTEN_AS[self.ending]]))

    @property
    def counts_text(self) -> str:
        return "" if self.own is None else f"{self.own}-{self.other}"

    @property
    def games_text(self) -> str:
        return " ".join(map(str, self.games))

    @property
    def result(self) -> float | None:
        """This side's 1, ½ or 0, where the score says who won."""
        if self.own is None or self.other is None or self.ending in _WINNER_IS_NAMED:
            return None
        return compare(self.own, self.other)

    @property
    def margin(self) -> int | None:
        """The gap that the margin of victory weighs."""
        if self.own is None or self.other is None or self.ending in _WINNER_IS_NAMED:
            return None
        return abs(self.own - self.other) or None

    def flipped(self) -> "Score":
        return Score(self.other, self.own, tuple(g.flipped() for g in self.games), self.ending)


NO_SCORE = Score()

_WINNER_IS_NAMED = (Ending.RETIRED, Ending.WALKOVER)
_WRITTEN_AS = {
    Ending.PLAYED: "",
    Ending.UNFINISHED: "unfinished",
    Ending.RETIRED: "ret.",
    Ending.WALKOVER: "w/o",
}
PAIR = r"([0-9]{1,4}) ?- ?([0-9]{1,4})(?![0-9])"
_GAME = re.compile(
    rf"[,;/| ]*(?:\[{PAIR}\]|{PAIR}(?: ?\(([0-9]{{1,2}})(?:-([0-9]{{1,2}}))?\))?)[,;/| ]*"
)


def parse_games(text: str) -> tuple[GameScore, ...] | None:
    """Such as "6-4 7-6(5) [10-8]". None if it is anything else."""
    games: list[GameScore] = []
    at = 0
    while at < len(text):
        if not (found := _GAME.match(text, at)) or len(games) == MAX_GAMES:
            return None
        first, second, own, other, *tie_break = (x and int(x) for x in found.groups())
        if first is not None:
            games.append(GameScore(int(first), int(second), is_match_tie_break=True))
        else:
            lost_with = min((int(each) for each in tie_break if each is not None), default=None)
            if lost_with is not None and abs(int(own) - int(other)) != 1:
                return None
            games.append(GameScore(int(own), int(other), lost_with))
        at = found.end()
    return tuple(games)


def of_games(games: tuple[GameScore, ...], ending: Ending = Ending.PLAYED) -> Score:
    """In a match of one game, the counts are its points."""
    if len(games) == 1 and games[0].tie_break is None:
        return Score(games[0].own, games[0].other, (), ending)
    return Score(*_count(games, ending), games, ending) if games else Score(ending=ending)


def adds_up(score: Score) -> bool:
    """Whether the games give the counts. A match that broke off may have done so in mid-game."""
    if not score.games:
        return True
    finished = [score.games] if score.ending == Ending.PLAYED else [score.games, score.games[:-1]]
    return not has_a_level_game(score.games, score.ending) and any(
        _won(each) == score[:2] for each in finished
    )


def has_a_level_game(games: tuple[GameScore, ...], ending: Ending) -> bool:
    return any(game.own == game.other for game in (games[:-1] if ending else games))


def _count(games: tuple[GameScore, ...], ending: Ending) -> tuple[int, int]:
    """Where a match broke off, its last game counts only if it went as far as the others."""
    *earlier, last = games
    shortest = min((max(game[:2]) for game in earlier), default=0)
    is_won_by_two = abs(last.own - last.other) >= 2 and max(last[:2]) >= shortest
    is_whole = not ending or is_won_by_two or last.tie_break is not None
    return _won(games if is_whole else games[:-1])


def _won(games: tuple[GameScore, ...]) -> tuple[int, int]:
    return sum(g.own > g.other for g in games), sum(g.own < g.other for g in games)
