"""One player's whole history on a ladder, and what can be told from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import starmap
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, Subquery

from ratings.elo.steps import DRAW, LOSS, WIN, Step
from ratings.insights.queries.curves import Curve, curve_of
from ratings.ledger.cache import cached
from ratings.models import Adjustment, Club, Ladder, Match, RatingSnapshot
from ratings.models.snapshots import OUTLINE
from ratings.scores.scoring import Method

RECENT_GAMES = 10
_MATCH_COLUMNS = "player1", "player2", "count1", "count2", "game_scores", "partner1", "partner2"


class HistoryLine(NamedTuple):
    """An entry in outline. An adjustment has no match, and an unrated game no snapshot."""

    place: int
    snapshot: int
    before: float
    rating: float
    score: float
    expected: float
    opponent_rating: float
    match: int | None
    player1: int
    player2: int
    count1: int | None = None
    count2: int | None = None
    game_scores: str = ""
    partner1: int | None = None
    partner2: int | None = None

    def partner_of(self, member: int) -> int | None:
        pairs = (self.player1, self.partner1), (self.player2, self.partner2)
        return next((b if a == member else a for a, b in pairs if member in (a, b)), None)

    def opponents_of(self, member: int) -> tuple[int, ...]:
        if self.partner1 is None or self.partner2 is None:
            return (self.player2 if self.player1 == member else self.player1,)
        if member in (self.player1, self.partner1):
            return self.player2, self.partner2
        return self.player1, self.partner1


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class Luck(NamedTuple):
    games: int
    points: float
    expected: float
    margin: float  # the difference that luck alone commonly gives


class Streaks(NamedTuple):
    score: float  # of the current run
    length: int
    most_wins: int


class Records:
    """How a player has done with, or against, each of several others."""

    def __init__(self, games: Iterable[tuple[int | None, float]]) -> None:
        self._scores = Counter(games)

    def __getitem__(self, other: int) -> Tally:
        return Tally(*(self._scores[other, score] for score in (WIN, DRAW, LOSS)))

    @cached_property
    def most_played(self) -> list[int]:
        played: dict[int, int] = {}
        for (other, _), games in self._scores.items():
            if other:
                played[other] = played.get(other, 0) + games
        return sorted(played, key=played.__getitem__, reverse=True)


class Career:
    def __init__(self, member: int, lines: list[HistoryLine]) -> None:
        self.member = member
        self.lines = lines
        self.rated = [line for line in lines if line.snapshot]
        self.games = [line for line in self.rated if line.match]

    @cached_property
    def opponents(self) -> Records:
        member = self.member
        return Records([(each, x.score) for x in self.games for each in x.opponents_of(member)])

    @cached_property
    def partners(self) -> Records:
        return Records((x.partner_of(self.member), x.score) for x in self.games if x.partner1)

    @cached_property
    def streaks(self) -> Streaks:
        score, length, most_wins = DRAW, 0, 0
        for line in self.games:
            score, length = line.score, length + 1 if line.score == score else 1
            most_wins = max(most_wins, length) if score == WIN else most_wins
        return Streaks(score, length, most_wins)

    @cached_property
    def best_wins(self) -> list[HistoryLine]:
        wins = [line for line in self.games if line.score == WIN]
        return nlargest(3, wins, key=attrgetter("opponent_rating"))

    @cached_property
    def luck(self) -> Luck:
        recent = self.games[-RECENT_GAMES:]
        return Luck(
            len(recent),
            sum(line.score for line in recent),
            sum(line.expected for line in recent),
            2 * sqrt(sum(line.expected * (1 - line.expected) for line in recent)),
        )

    @cached_property
    def curve(self) -> Curve:
        return curve_of([(line.place, line.before, line.rating) for line in self.rated])

    def history(
        self, *, against: int | None = None, partner: int | None = None, score: float | None = None
    ) -> list[HistoryLine]:
        """Newest first."""
        lines = self.lines[::-1]
        if against:
            lines = [x for x in lines if x.match and against in x.opponents_of(self.member)]
        if partner:
            lines = [x for x in lines if x.partner_of(self.member) == partner]
        return lines if score is None else [x for x in lines if x.match and x.score == score]


@cached
def career(club: Club, ladder: Ladder, member: int) -> Career:
    return Career(member, _lines(ladder, member, Q()))


@cached
def rivalry(club: Club, ladder: Ladder, member: int, rival: int) -> Career:
    """Enough of a career for its record and history against one rival."""
    if ladder.doubles or any(rules.events != "game" for rules in ladder.timeline.all):
        return career(club, ladder, member)
    # Here a snapshot has its match's place, so two indexes find the games between the two.
    between = Q(player1=member, player2=rival) | Q(player1=rival, player2=member)
    games = Q(place__in=Match.objects.filter(between).values("place"))
    return Career(member, _lines(ladder, member, games))


def _lines(ladder: Ladder, member: int, which: Q) -> list[HistoryLine]:
    snapshots = RatingSnapshot.objects.filter(which, ladder=ladder, member=member).oldest_first()
    fields = *OUTLINE[:-1], _opponent(ladder, member), "match"
    # A column costs time for every game of a career, so only those in use are read.
    is_scored = ladder.scoring.method != Method.NONE
    of_match = _MATCH_COLUMNS[: None if ladder.doubles else 5 if is_scored else 2]
    rated = snapshots.values_list(*fields, *(f"match__{column}" for column in of_match))
    others = Match.objects.filter(~Q(kind=Match.Kind.RATED), ladder=ladder).involving(member)
    unrated = []
    for status, place, result, *game in others.values_list(
        "status", "place", "result", "pk", *_MATCH_COLUMNS
    ):
        if status == Match.Status.CONFIRMED:  # In the query, it would lead to a slower index.
            line = HistoryLine(place, 0, 0, 0, result, 0, 0, *game)
            is_first = member in (line.player1, line.partner1)
            unrated.append(line if is_first else line._replace(score=1 - result))
    return sorted([*starmap(HistoryLine, rated), *unrated], key=attrgetter("place"))


def _opponent(ladder: Ladder, member: int) -> str | Subquery:
    """The opponent's own rating, where a snapshot may hold that of the event's average one."""
    if ladder.doubles or all(rules.events != "average" for rules in ladder.timeline.all):
        return "opponent"
    other = OuterRef("match__player1") + OuterRef("match__player2") - member
    theirs = RatingSnapshot.objects.filter(ladder=ladder, member=other, place=OuterRef("place"))
    return Subquery(theirs.values("side")[:1])


class Detail(NamedTuple):
    line: HistoryLine
    step: Step | None
    match: Match | None
    adjustment: Adjustment | None


def details(lines: Sequence[HistoryLine]) -> list[Detail]:
    """The lines of one page, in full."""
    steps = RatingSnapshot.objects.steps_by_id(line.snapshot for line in lines)
    played = Match.objects.annotate(event_name=F("event__name"))
    matches = played.in_bulk([x.match for x in lines if x.match])
    adjustments = {}
    if adjusted := [x.adjustment for x in steps.values() if x.adjustment]:
        adjustments = Adjustment.objects.select_related("member", "season").in_bulk(adjusted)
    found = []
    for line in lines:
        step = steps.get(line.snapshot)
        # A replay since the outline was read has replaced the snapshot.
        if step or not line.snapshot:
            adjustment = adjustments.get(step.adjustment or 0) if step else None
            found.append(Detail(line, step, matches.get(line.match), adjustment))
    return found
