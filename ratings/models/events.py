"""An event's entrants, rounds and boards. A board's result is read from its match."""

from datetime import date
from typing import Any, NamedTuple, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.lookups import In
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from ratings.figures import points
from ratings.models import systems
from ratings.models.ladders import Ladder
from ratings.models.matches import Match
from ratings.models.members import Member
from ratings.scores import boards
from ratings.scores.boards import Kind
from ratings.scores.score import NO_SCORE, Score

MAX_ROUNDS = 99
BOARD_SEATS = ("first", "second", "first_partner", "second_partner")


class BoardOutcome(NamedTuple):
    first: float | None
    second: float | None
    kind: Kind = Kind.GAME

    def __str__(self) -> str:
        if self.first is None or self.second is None:
            return ""
        if self.kind == Kind.FORFEIT and 0.5 not in self:
            return f"{'+' if self.first else '−'}/{'+' if self.second else '−'}"
        return f"{points(self.first)}–{points(self.second)}"


NO_RESULT = BoardOutcome(None, None)
OUTCOMES = {
    "first": BoardOutcome(1, 0),
    "draw": BoardOutcome(0.5, 0.5),
    "second": BoardOutcome(0, 1),
    "first-forfeit": BoardOutcome(1, 0, Kind.FORFEIT),
    "second-forfeit": BoardOutcome(0, 1, Kind.FORFEIT),
    "neither": BoardOutcome(0, 0, Kind.FORFEIT),
    "none": NO_RESULT,
}


def system_choices() -> list[tuple[str, str]]:
    """Migrations name this function, so that a new system needs none."""
    return [(each.code, str(each.label)) for each in systems.offered()]


class Event(models.Model):
    ladder = models.ForeignKey(
        Ladder, models.CASCADE, related_name="events", verbose_name=gettext_lazy("ladder")
    )
    name = models.CharField(gettext_lazy("name"), max_length=100)
    system = models.CharField(
        pgettext_lazy("of pairing", "system"),
        max_length=40,
        choices=system_choices,
        default=systems.DEFAULT,
    )
    planned_rounds = models.PositiveSmallIntegerField(
        gettext_lazy("rounds"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_ROUNDS)],
        help_text=gettext_lazy("For a Swiss. Leave it empty to decide as you go."),
    )
    colours = models.BooleanField(
        gettext_lazy("white and black"),
        default=True,
        help_text=gettext_lazy("Turn it off for a sport without colours."),
    )
    # Of round 1.
    day = models.DateField(gettext_lazy("day"), default=timezone.localdate, editable=False)
    is_finished = models.BooleanField(gettext_lazy("finished"), default=False, editable=False)
    fingerprint = models.CharField(max_length=64, blank=True, editable=False)  # of its TRF file
    settings = models.JSONField(default=dict, editable=False)  # its system's own

    class Meta:
        ordering = ["is_finished", "-day", "-id"]
        verbose_name = gettext_lazy("event")
        verbose_name_plural = gettext_lazy("events")

    def __str__(self) -> str:
        return self.name

    @property
    def pairing_system(self) -> systems.System:
        return systems.get(self.system)

    @property
    def options(self) -> dict[str, Any]:
        """Its settings, with the system's default for any that it lacks."""
        fields = self.pairing_system.settings_form.base_fields
        return {name: field.initial for name, field in fields.items()} | dict(self.settings)

    @property
    def has_colours(self) -> bool:
        return self.colours and self.ladder.colours and not self.ladder.doubles

    @property
    def is_chess(self) -> bool:
        """Whether FIDE's tie-breaks, performances, TRF and 1–0 mean something."""
        return self.ladder.preset.is_chess and not self.ladder.doubles


class Entrant(models.Model):
    class Status(models.TextChoices):
        HERE = "here", pgettext_lazy("a player at an event", "Here")
        AWAY = "away", pgettext_lazy("a player at an event", "Away")
        BYE = (
            "bye",
            pgettext_lazy("a player at an event", "½ bye"),
        )  # asked for, and for the next round only
        WITHDRAWN = "withdrawn", pgettext_lazy("a player at an event", "Withdrawn")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.HERE)
    lot = models.PositiveSmallIntegerField(null=True)  # the place in the system's draw

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return _("%(name)s in %(event)s") % {"name": self.member, "event": self.event}


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    day = models.DateField(db_index=True)  # when it was paired; each game has its own day
    paired_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateField(null=True)  # the last day on which to play its boards

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_round", fields=["event", "number"])]

    def __str__(self) -> str:
        return _("Round %(round)d") % {"round": self.number}

    def takes_late_result(self, played_on: date) -> bool:
        """Whether a game of that day fills its board even after the event is finished."""
        is_in_time = self.deadline is not None and played_on <= self.deadline
        return is_in_time and self.event.pairing_system.takes_late_results

    def has_lapsed(self, day: date) -> bool:
        """Whether its unplayed boards no longer wait for a game."""
        days = self.event.pairing_system.days_to_play
        return days is not None and (day - self.day).days > days


class BoardQuerySet(models.QuerySet["Board"]):
    def without_a_match(self) -> Self:
        return self.exclude(match__status__in=[Match.Status.PENDING, Match.Status.CONFIRMED])

    def of(self, member: int) -> Self:
        seats = ((seat, member) for seat in BOARD_SEATS)
        return self.filter(models.Q(*seats, _connector=models.Q.OR))

    def involving(self, member: int) -> Self:
        """As `of`, among few boards: SQLite would start from all that the player ever had."""
        return self.filter(In(models.Value(member), list(map(models.F, BOARD_SEATS))))


class Board(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="boards")
    number = models.PositiveSmallIntegerField()
    section = models.PositiveSmallIntegerField(default=0)  # such as a box, as its system counts
    agreed_at = models.DateTimeField(null=True)  # when its players mean to play
    first = models.ForeignKey(Member, models.PROTECT, related_name="+")
    second = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    first_partner = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    second_partner = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # The latest match for this board, which may since have been voided or rejected.
    match = models.OneToOneField(
        Match, models.SET_NULL, null=True, db_constraint=False, related_name="+"
    )
    # For what no match can say, such as a bye, or a forfeit by both players.
    kind = models.CharField(max_length=15, default=Kind.GAME.value)
    first_points = models.FloatField(null=True)
    second_points = models.FloatField(null=True)

    objects = BoardQuerySet.as_manager()

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return _("Match %(board)d of round %(round)d") % self.numbers

    @property
    def label(self) -> str:
        """Such as "Round 3", "Box 2" or "Semi-final"."""
        return self.round.event.pairing_system.fixture_label(self)

    @property
    def has_own_label(self) -> bool:
        return self.label != str(self.round)

    @property
    def numbers(self) -> dict[str, int]:
        """The placeholders of a sentence about it."""
        return {"board": self.number, "round": self.round.number}

    @property
    def seats(self) -> tuple[int, int | None, int | None, int | None]:
        return self.first_id, self.second_id, self.first_partner_id, self.second_partner_id

    @property
    def seating(self) -> str:
        """Such as "3-7". A form carries it, since seats can be swapped while a page is open."""
        return "-".join(map(str, filter(None, self.seats)))

    @property
    def side1(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.first_id, self.first_partner_id)))

    @property
    def side2(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.second_id, self.second_partner_id)))

    @property
    def players(self) -> tuple[int, ...]:
        return self.side1 + self.side2

    @property
    def sides(self) -> frozenset[frozenset[int]]:
        """Who plays with and against whom, in no order, as a match has it."""
        return frozenset({frozenset(self.side1), frozenset(self.side2)})

    @property
    def game(self) -> Match | None:
        match = self.match
        return match if match and match.is_active else None

    @property
    def is_open(self) -> bool:
        """Whether it waits for someone to report it."""
        return self.first_points is None and not self.game

    @property
    def is_disputed(self) -> bool:
        return bool((game := self.game) and game.disputes)

    @property
    def outcome(self) -> BoardOutcome:
        """A result in dispute is no result."""
        if not (game := self.game):
            return BoardOutcome(self.first_points, self.second_points, Kind(self.kind))
        if game.disputes:
            return NO_RESULT
        scored = game.points_of(self.first_id)
        is_forfeit = game.kind == Match.Kind.FORFEIT
        return BoardOutcome(scored, 1 - scored, Kind.FORFEIT if is_forfeit else Kind.GAME)

    @property
    def scoreline(self) -> Score:
        """From the first side, whichever way round its match was reported."""
        if not (game := self.game) or game.disputes:
            return NO_SCORE
        return game.scoreline if self.first_id in game.side1 else game.scoreline.flipped()

    @property
    def plain(self) -> boards.Board:
        is_friendly = bool(self.game and self.game.kind == Match.Kind.FRIENDLY)
        partners = self.first_partner_id, self.second_partner_id
        return boards.Board(
            self.first_id, self.second_id, *self.outcome, is_friendly, *partners, self.scoreline
        )

    def set_plain(self, board: boards.Board) -> None:
        """Takes these seats, and what no match records."""
        if {*self.seats} != {board.first, board.second, board.first_partner, board.second_partner}:
            self.agreed_at = None  # Other players agreed it.
        self.first_id, self.second_id, self.kind = board.first, board.second, board.kind.value
        self.first_partner_id, self.second_partner_id = board.first_partner, board.second_partner
        self.first_points, self.second_points = board.first_points, board.second_points
