"""One player's whole history on a ladder, and what can be told from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from heapq import nlargest
from itertools import groupby
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q

from ratings import charts
from ratings.elo.places import PER_DAY
from ratings.elo.steps import DRAW, LOSS, WIN, Step
from ratings.models import Adjustment, Ladder, Match, RatingSnapshot
from ratings.models.matches import SEATS

RECENT_GAMES = 10


class Line(NamedTuple):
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
    partner1: int | None
    partner2: int | None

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

    @classmethod
    def of(cls, scores: Iterable[float]) -> "Tally":
        counts = Counter(scores)
        return cls(counts[WIN], counts[DRAW], counts[LOSS])

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class Luck(NamedTuple):
    games: int
    points: float
    expected: float
    margin: float  # the difference that luck alone commonly gives


class Career:
    def __init__(self, member: int, rated: list[Line], unrated: list[Line]) -> None:
        self.member = member
        self.rated = rated
        self.games = [line for line in rated if line.match]
        self.lines = sorted(rated + unrated, key=attrgetter("place")) if unrated else rated

    @cached_property
    def scores_against(self) -> dict[int, list[float]]:
        """Each opponent, the most played first."""
        scores = defaultdict(list)
        for line in self.games:
            for opponent in line.opponents_of(self.member):
                scores[opponent].append(line.score)
        return dict(sorted(scores.items(), key=lambda each: -len(each[1])))

    def record(self, opponent: int) -> Tally:
        return Tally.of(self.scores_against.get(opponent, ()))

    @cached_property
    def streaks(self) -> list[tuple[float, int]]:
        """Each run of equal results, oldest first."""
        scores = map(attrgetter("score"), self.games)
        return [(score, len(list(run))) for score, run in groupby(scores)]

    @cached_property
    def most_wins_in_a_row(self) -> int:
        return max((length for score, length in self.streaks if score == WIN), default=0)

    @cached_property
    def best_wins(self) -> list[Line]:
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
    def curve(self) -> list[tuple[float, float, int]]:
        """The points to chart, from the start: a day, the rating then, and its place."""
        first = self.rated[0]
        curve: list[tuple[float, float, int]] = [
            (first.place // PER_DAY, first.before, first.place)
        ]
        kept = (self.rated[n] for n in charts.thinned([line.rating for line in self.rated]))
        for day, same_day in groupby(kept, key=lambda line: line.place // PER_DAY):
            lines = list(same_day)
            # Spread over their day, so that one evening's games are not a vertical stroke.
            curve += [
                (day + n / (len(lines) + 1), line.rating, line.place)
                for n, line in enumerate(lines, 1)
            ]
        return curve

    def history(self, *, against: int | None = None, score: float | None = None) -> list[Line]:
        """Newest first."""
        lines = self.lines[::-1]
        if against:
            lines = [each for each in lines if against in each.opponents_of(self.member)]
        if score is not None:
            lines = [each for each in lines if each.match and each.score == score]
        return lines


def career(ladder: Ladder, member: int) -> Career:
    return _career(ladder, member, ladder.revision)


@lru_cache(maxsize=16)
def _career(ladder: Ladder, member: int, revision: str) -> Career:
    snapshots = RatingSnapshot.objects.filter(ladder=ladder, member=member).oldest_first()
    fields = "place", "pk", "before", "rating", "score", "expected", "opponent", "match"
    rated = snapshots.values_list(*fields, *(f"match__{seat}" for seat in SEATS))
    others = Match.objects.filter(~Q(kind=Match.Kind.RATED), ladder=ladder).of(member)
    unrated = [
        Line(match.place, 0, 0, 0, match.points_of(member), 0, 0, match.pk, *match.seats)
        for match in others
        if match.is_confirmed
    ]
    return Career(member, list(map(Line._make, rated)), unrated)


class Detail(NamedTuple):
    line: Line
    step: Step | None
    match: Match | None
    adjustment: Adjustment | None


def details(lines: Sequence[Line]) -> list[Detail]:
    """The lines of one page, in full."""
    steps = RatingSnapshot.objects.steps_by_id(line.snapshot for line in lines)
    matches = Match.objects.select_related("event").in_bulk([x.match for x in lines if x.match])
    adjustments = Adjustment.objects.in_bulk([x.adjustment for x in steps.values() if x.adjustment])
    found = []
    for line in lines:
        step = steps.get(line.snapshot)
        # A replay since the outline was read has replaced the snapshot.
        if step or not line.snapshot:
            adjustment = adjustments.get(step.adjustment) if step else None
            found.append(Detail(line, step, matches.get(line.match), adjustment))
    return found
