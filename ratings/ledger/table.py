"""A ladder on one day: who is ranked, in what order, and why the others are not."""

from bisect import bisect_left
from copy import copy
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy

from ratings.elo import activity, places
from ratings.elo.positions import Positions
from ratings.elo.replay import deviation_at
from ratings.elo.steps import STATE_FIELDS, Players, Step
from ratings.ledger import entries, positions
from ratings.ledger.cache import cached
from ratings.ledger.roster import roster
from ratings.models import Club, Ladder, Match, Standing


class Unranked(TextChoices):
    LEFT = "left", gettext_lazy("left the club")
    NEW = "new", gettext_lazy("yet to play")
    PLACING = "placing", gettext_lazy("in placement games")
    INACTIVE = "inactive", gettext_lazy("inactive")
    OFF = "off", gettext_lazy("not on the ladder")


# Ratings that differ by less are equal but for the rounding of their sums.
EPSILON = 1e-9


class Table:
    positions: Positions | None = None  # None where it is ranked by rating

    def __init__(
        self, club: Club, ladder: Ladder, day: date, players: Players, match_days: list[int]
    ) -> None:
        self.club = club
        self.day = day
        self.players = players
        self.rules = ladder.timeline.on(day)
        self.last_played = date.fromordinal(match_days[0]) if match_days else None
        self._end = places.after(day)
        departed = roster(club).departed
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

    def why_unranked(self, player: Step) -> Unranked | None:
        if player.member in self._gone:
            return Unranked.LEFT
        if not (player.games or (player.seeded and player.place < self._end)):
            return Unranked.NEW
        if player.games + player.prior_games < self.rules.placement_games:
            return Unranked.PLACING
        if (player.last_day or player.place // places.PER_DAY) < self._active_since:
            return Unranked.INACTIVE
        return None

    def mark(self, player: Step) -> Unranked | None:
        """What to say beside a player's name."""
        return self.why_unranked(player)

    def index(self, member: int) -> int:
        """Where a member is in `ranked`, or would come in."""
        return self.above(self.players[member].rating)

    def above(self, rating: float) -> int:
        """How many ranked players have a higher rating."""
        return bisect_left(self._negated, -rating - EPSILON)

    def rank(self, member: int) -> int | None:
        player = self.players[member]
        return None if self.why_unranked(player) else self.above(player.rating) + 1

    def deviation(self, player: Step) -> float | None:
        """The ± of a rating on this day, under the adaptive rule."""
        return deviation_at(player, self._end - 1, self.rules) if self.rules.adaptive else None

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


class PositionTable(Table):
    """Whoever has a position is ranked by it, active or not."""

    positions: Positions

    def __init__(
        self,
        club: Club,
        ladder: Ladder,
        day: date,
        players: Players,
        match_days: list[int],
        positions: Positions,
    ) -> None:
        self.positions = positions
        super().__init__(club, ladder, day, players, match_days)

    def _rank(self, match_days: list[int]) -> None:
        self._active_since = activity.active_since(match_days, self._limit)
        self.ranked = [self.players[member] for member in self.positions.order]
        self._negated = sorted(-player.rating for player in self.ranked)

    def why_unranked(self, player: Step) -> Unranked | None:
        if self.positions.of(player.member):
            return None
        if player.member in self._gone:
            return Unranked.LEFT
        return Unranked.OFF if player.games else Unranked.NEW

    def mark(self, player: Step) -> Unranked | None:
        is_idle = player.games and player.last_day < self._active_since
        return self.why_unranked(player) or (Unranked.INACTIVE if is_idle else None)

    def index(self, member: int) -> int:
        return (self.rank(member) or len(self.ranked) + 1) - 1

    def rank(self, member: int) -> int | None:
        return self.positions.of(member) or None


def table(club: Club, ladder: Ladder, as_of: date | None = None) -> Table:
    """The ladder now, or at the end of an earlier day."""
    return _table(club, ladder, min(as_of or club.today, club.today))


def fresh_table(ladder: Ladder) -> Table:
    """The ladder as the last write left it, such as one inside a dry run."""
    return table(Club.current(), Ladder.objects.get(pk=ladder.pk))


@cached
def _table(club: Club, ladder: Ladder, day: date) -> Table:
    if day == club.today:
        players, days = _players_now(ladder), _match_days(ladder, date.max)
    else:
        players, days = entries.players_before(ladder, places.after(day)), _match_days(ladder, day)
    if ladder.by_position and (then := positions.before(ladder, places.after(day))).method:
        return PositionTable(club, ladder, day, players, days, then)
    return Table(club, ladder, day, players, days)


def _players_now(ladder: Ladder) -> Players:
    players = Players(float(ladder.start_rating))
    states = Standing.objects.filter(ladder=ladder).values_list(*STATE_FIELDS)
    players.update((state[0], Step(*state)) for state in states)
    return players


def _match_days(ladder: Ladder, until: date) -> list[int]:
    """Newest first, and as many as decide who is inactive."""
    played = Match.objects.filter(ladder=ladder, played_on__lte=until)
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
        for member in {
            *before.players,
            *after.players,
            *(x.member for x in before.ranked + after.ranked),
        }
    )
    moved = [
        move for move in everyone if abs(move.change) >= 0.05 or move.rank_before != move.rank_after
    ]
    return sorted(moved, key=lambda move: (-abs(move.change), move.member))
