"""The order within one box. Plain Python."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ratings.competitions.boxes.points import Points, worth
from ratings.elo.steps import WIN
from ratings.scores.score import NO_SCORE, Score


class Meeting(NamedTuple):
    """A match, as one of its players had it."""

    result: float
    score: Score = NO_SCORE
    is_walkover: bool = False
    is_pending: bool = False

    def flipped(self) -> "Meeting":
        return self._replace(result=1 - self.result, score=self.score.flipped())


class Line(NamedTuple):
    player: int
    points: float  # with any bonus
    played: int  # A walkover counts for the one who turned up.
    wins: int
    lead: int  # games won, less games lost
    bonus: float
    met: dict[int, Meeting]


def finishing_order(
    players: Sequence[int],
    meetings: Mapping[tuple[int, int], Meeting],
    points: Points,
    bonus: float = 0,
) -> list[Line]:
    """`players` are in their starting order, and a meeting is from the first of its two."""
    met: dict[int, dict[int, Meeting]] = {player: {} for player in players}
    for (first, second), meeting in meetings.items():
        met[first][second], met[second][first] = meeting, meeting.flipped()
    worths = {
        player: {
            other: worth(points, each.result, each.score, is_walkover=each.is_walkover)
            for other, each in own.items()
        }
        for player, own in met.items()
    }

    def line(player: int) -> Line:
        own, earned = met[player].values(), worths[player].values()
        played = sum(each.result == WIN or not each.is_walkover for each in own)
        extra = bonus if played == len(players) - 1 else 0
        total = round(sum(each.own for each in earned) + extra, 2)
        wins, lead = sum(each.result == WIN for each in own), sum(each.lead for each in earned)
        return Line(player, total, played, wins, lead, extra, met[player])

    lines = {player: line(player) for player in players}

    def among_tied(own: Line) -> float:
        """Points won less points given, so that a loss is not better than no match."""
        tied = (w for other, w in worths[own.player].items() if lines[other].points == own.points)
        return round(sum(each.own - each.other for each in tied), 2)

    return sorted(lines.values(), key=lambda x: (-x.points, -among_tied(x), -x.wins, -x.lead))
