"""What a match in a box is worth. Plain Python."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from ratings.elo.steps import DRAW, LOSS
from ratings.scores.score import Ending, Score
from ratings.scores.scoring import Scoring

MAX_TO_WIN = 4  # A longer match would need a table too long to edit.
WON, DRAWN, WALKOVER = "won", "drawn", "walkover"

# The points of the side ahead and of the other, by a score such as "3-1" or by the words above.
Points = Mapping[str, Sequence[float]]


class Preset(StrEnum):
    PLAYING = "playing"
    EVEN = "even"
    ODD = "odd"


class Worth(NamedTuple):
    own: float
    other: float
    lead: int = 0  # in games


def games_to_win(scoring: Scoring) -> int:
    """It is 1 where only a win, a draw or a loss counts."""
    to_win = scoring.to_win if scoring.has_games else None
    return to_win if to_win and to_win <= MAX_TO_WIN else 1


def to_win_of(points: Points) -> int:
    return max((int(row.partition("-")[0]) for row in points if "-" in row), default=1)


def rows(to_win: int) -> list[str]:
    """Finished matches first, then those that broke off."""
    if to_win == 1:
        return [WON, DRAWN, WALKOVER]
    finished = [f"{to_win}-{lost}" for lost in range(to_win)]
    unfinished = [f"{won}-{lost}" for won in reversed(range(to_win)) for lost in range(won + 1)]
    return [*finished, WALKOVER, WON, *unfinished]


def shared(preset: Preset, to_win: int) -> int:
    """How many points a match shares out."""
    return 2 * to_win + (2 if preset == Preset.EVEN else 1)


def preset_points(preset: Preset, to_win: int) -> Points:
    if to_win == 1:
        win, draw, loss = {"playing": (3, 2, 1), "even": (2, 1, 0), "odd": (3, 1, 0)}[preset]
        return {WON: [win, loss], DRAWN: [draw, draw], WALKOVER: [win, 0]}

    def of(won: int, lost: int) -> list[float]:
        if preset == Preset.PLAYING:
            return [1 + won + (won == to_win), 1 + lost]
        total = shared(preset, to_win)
        ahead = total // 2 + won - lost if won > lost else total / 2
        return [ahead, total - ahead]

    scored = {row: of(*map(int, row.split("-"))) for row in rows(to_win) if "-" in row}
    return {**scored, WALKOVER: [of(to_win, 0)[0], 0], WON: of(to_win, to_win - 1)}


def worth(points: Points, result: float, score: Score, *, is_walkover: bool = False) -> Worth:
    """For the side whose result and score these are."""
    if result == LOSS:
        won = worth(points, 1 - result, score.flipped(), is_walkover=is_walkover)
        return Worth(won.other, won.own, -won.lead)
    to_win, is_level = to_win_of(points), result == DRAW
    won_games, lost_games = score.own or 0, score.other or 0
    lead = max(won_games - lost_games, 0)
    if is_walkover and not is_level:
        row = WALKOVER
    elif to_win == 1:
        row = DRAWN if is_level else WON
    elif is_level:
        row = "{0}-{0}".format(min(won_games, to_win - 1))
    elif score.own is None and score.ending != Ending.RETIRED:
        row = WON
    else:
        # Whoever retires loses the games that were left.
        won_games = min(won_games, to_win - 1) if score.ending == Ending.UNFINISHED else to_win
        lost_games = min(lost_games, won_games - 1)
        row, lead = f"{won_games}-{lost_games}", won_games - lost_games
    ahead, behind = points[row]
    return Worth(ahead, ahead if is_level else behind, lead)
