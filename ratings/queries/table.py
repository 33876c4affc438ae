"""A ladder on one day: who is ranked, in what order, and why the others are not."""

from bisect import bisect_left
from collections.abc import Mapping
from copy import copy
from datetime import date
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from ratings.elo import activity, places
from ratings.elo.replay import deviation_at
from ratings.elo.steps import Players, Step
from ratings.models import Club, Ladder, Match
from ratings.models.ladders import RECENT
from ratings.queries import entries
from ratings.queries.current import players_now
from ratings.queries.roster import roster

LEFT, NEW, PLACING, INACTIVE = "left the club", "yet to play", "in placement games", "inactive"

# Ratings that differ by less are equal but for the rounding of their sums.
HAIR = 1e-9


class Table:
    def __init__(
        self,
        ladder: Ladder,
        day: date,
        players: Players,
        departed: Mapping[int, date],
        match_days: list[int],
    ) -> None:
        self.day = day
        self.players = players
        self.rules = ladder.timeline.on(day)
        self.last_played = date.fromordinal(match_days[0]) if match_days else None
        self._end = places.after(day)
        self._gone = {member for member, left_on in departed.items() if left_on <= day}
        self._limit = ladder.inactive_after
        self._match_days = match_days
        self._by_rating = sorted(players.values(), key=attrgetter("member"))
        self._by_rating.sort(key=attrgetter("rating"), reverse=True)
        self._rank(match_days)

    def _rank(self, match_days: list[int]) -> None:
        self._active_since = activity.active_since(match_days, self._limit)
        self.ranked = [player for player in self._by_rating if not self.why_unranked(player)]
        self._negated = [-player.rating for player in self.ranked]

    def why_unranked(self, player: Step) -> str:
        if player.member in self._gone:
            return LEFT
        if not (player.games or (player.seeded and player.place < self._end)):
            return NEW
        if player.games + player.prior_games < self.rules.placement_games:
            return PLACING
        if (player.last_day or player.place // places.PER_DAY) < self._active_since:
            return INACTIVE
        return ""

    def above(self, rating: float) -> int:
        """How many ranked players have a higher rating."""
        return bisect_left(self._negated, -rating - HAIR)

    def rank(self, member: int) -> int | None:
        player = self.players[member]
        return None if self.why_unranked(player) else self.above(player.rating) + 1

    def deviation(self, player: Step) -> float | None:
        """The ± of a rating on this day, under the adaptive rule."""
        return deviation_at(player, self._end - 1) if self.rules.adaptive else None

    @cached_property
    def unranked(self) -> list[Step]:
        started = (player for player in self._by_rating if player.place < self._end)
        return [player for player in started if self.why_unranked(player)]

    @cached_property
    def after_a_game(self) -> "Table":
        """A game today moves playing time on, and that can make somebody else inactive."""
        if self.last_played == self.day:
            return self
        later = copy(self)
        later._rank([self.day.toordinal(), *self._match_days])
        return later


def table(club: Club, ladder: Ladder, as_of: date | None = None) -> Table:
    """The ladder now, or at the end of an earlier day."""
    today = club.today
    day = min(as_of or today, today)
    revision = ladder.past_revision if day <= today - RECENT else ladder.revision
    return _table(club, ladder, day, day == today, revision, club.revision)


def fresh_table(ladder: Ladder) -> Table:
    """The ladder as the last write left it, such as one inside a rehearsal."""
    return table(Club.current(), Ladder.objects.get(pk=ladder.pk))


@lru_cache(maxsize=24)
def _table(club: Club, ladder: Ladder, day: date, is_now: bool, *revisions: str) -> Table:
    players = players_now(ladder) if is_now else entries.players_before(ladder, places.after(day))
    past = min(day, club.today - RECENT)
    recent = _match_days(ladder, past, date.max if is_now else day) if past < day else []
    days = recent + _past_match_days(ladder, past, ladder.past_revision)
    return Table(ladder, day, players, roster(club).departed, days)


@lru_cache(maxsize=24)
def _past_match_days(ladder: Ladder, until: date, revision: str) -> list[int]:
    return _match_days(ladder, date.min, until)


def _match_days(ladder: Ladder, after: date, until: date) -> list[int]:
    """Newest first, and as many as decide who is inactive."""
    played = Match.objects.filter(ladder=ladder, played_on__gt=after, played_on__lte=until)
    days = played.confirmed().order_by("-played_on").values_list("played_on", flat=True).distinct()
    return [each.toordinal() for each in days[: (ladder.inactive_after or 0) + 1]]


class Move(NamedTuple):
    member: int
    before: float
    after: float
    rank_before: int | None
    rank_after: int | None

    @property
    def change(self) -> float:
        return self.after - self.before


def moves(before: Table, after: Table) -> list[Move]:
    """Everyone whose rating or rank differs, those who move most first."""
    everyone = (
        Move(
            member,
            before.players[member].rating,
            after.players[member].rating,
            before.rank(member),
            after.rank(member),
        )
        for member in before.players.keys() | after.players.keys()
    )
    moved = [
        move for move in everyone if abs(move.change) >= 0.05 or move.rank_before != move.rank_after
    ]
    return sorted(moved, key=lambda move: (-abs(move.change), move.member))
