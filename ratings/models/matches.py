from datetime import date
from typing import NamedTuple, Self

from django.db import models
from django.db.models import F, Q, Value
from django.db.models.lookups import In
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from ratings.elo import places
from ratings.elo.steps import DRAW, LOSS, WIN, Game
from ratings.models.ladders import Ladder
from ratings.models.members import Member
from ratings.scores.combining import combined
from ratings.scores.score import NO_SCORE, Ending, Score, parse_games

MAX_SCORE_LENGTH = 60
MAX_NOTE_LENGTH = 300
SCORE_COLUMNS = ("count1", "count2", "game_scores", "ending")
SEATS = ("player1", "player2", "partner1", "partner2")


class Result(NamedTuple):
    """What a person says about a game."""

    player1_id: int
    player2_id: int
    result: float  # the points of player 1's side
    played_on: date
    partner1_id: int | None = None
    partner2_id: int | None = None
    kind: str = "rated"
    score: str = ""  # as text, where it is not data, or came from 1.0
    note: str = ""
    scoreline: Score = NO_SCORE  # from player 1's side


def with_score(result: Result, score: Score, *, draws: bool) -> Result:
    """The result with this score, and the kind of game that its ending makes. The winner stays."""
    kind = Match.Kind.RATED.value if result.kind == Match.Kind.LEVEL else result.kind
    if score.ending == Ending.WALKOVER:
        kind, score = Match.Kind.FORFEIT.value, NO_SCORE
    elif score.ending == Ending.UNFINISHED and result.result == DRAW and not draws:
        kind = Match.Kind.LEVEL.value
    return result._replace(kind=kind, score="", scoreline=score)


class Source(models.TextChoices):
    """The way by which a result came in."""

    REPORT = "report", pgettext_lazy("how a result came in", "Report")
    BOARD = "board", pgettext_lazy("how a result came in", "a pairing")
    SCREEN = "screen", pgettext_lazy("how a result came in", "the clubhouse screen")
    SLIP = "slip", pgettext_lazy("how a result came in", "a slip")
    ORGANISER = "organiser", pgettext_lazy("how a result came in", "the organiser’s page")


def read_scoreline(count1: int | None, count2: int | None, games: str, ending: str) -> Score:
    """From the values of `SCORE_COLUMNS`."""
    return Score(count1, count2, parse_games(games) or (), Ending(ending))


def scoreline_columns(score: Score) -> tuple[int | None, int | None, str, str]:
    return score.own, score.other, score.games_text, score.ending.value


def _source() -> models.CharField:
    return models.CharField(max_length=10, choices=Source, blank=True, default="", db_default="")


def _seat(*, null: bool = False, db_index: bool = False) -> models.ForeignKey:
    return models.ForeignKey(Member, models.PROTECT, null=null, db_index=db_index, related_name="+")


class ResultFields(models.Model):
    class Kind(models.TextChoices):
        RATED = "rated", pgettext_lazy("a kind of game", "Rated")
        FRIENDLY = "friendly", pgettext_lazy("a kind of game", "Friendly")
        FORFEIT = "forfeit", pgettext_lazy("a kind of game", "Forfeit")
        # Unfinished and level, on a ladder without draws. It moves no rating.
        LEVEL = "level", pgettext_lazy("a kind of game", "Left level")

    player1 = _seat()
    player2 = _seat()
    partner1 = _seat(null=True)
    partner2 = _seat(null=True)
    result = models.FloatField()
    played_on = models.DateField(gettext_lazy("played on"))
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.RATED)
    score = models.CharField(max_length=MAX_SCORE_LENGTH, blank=True)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    # The score as data, from player 1's side. Read and set it as `scoreline`.
    count1 = models.PositiveSmallIntegerField(null=True)
    count2 = models.PositiveSmallIntegerField(null=True)
    game_scores = models.TextField(blank=True, default="", db_default="")  # "11-7 9-11"
    ending = models.CharField(max_length=10, default="", db_default="")  # A walkover is a forfeit.

    player1_id: int
    player2_id: int
    partner1_id: int | None
    partner2_id: int | None

    class Meta:
        abstract = True

    @property
    def as_result(self) -> Result:
        return Result._make(getattr(self, field) for field in Result._fields)

    @property
    def scoreline(self) -> Score:
        return read_scoreline(self.count1, self.count2, self.game_scores, self.ending)

    @scoreline.setter
    def scoreline(self, score: Score) -> None:
        self.count1, self.count2, self.game_scores, self.ending = scoreline_columns(score)

    @property
    def seats(self) -> tuple[int, int, int | None, int | None]:
        return self.player1_id, self.player2_id, self.partner1_id, self.partner2_id

    @property
    def side1(self) -> tuple[int, ...]:
        return (self.player1_id, self.partner1_id) if self.partner1_id else (self.player1_id,)

    @property
    def side2(self) -> tuple[int, ...]:
        return (self.player2_id, self.partner2_id) if self.partner2_id else (self.player2_id,)

    @property
    def players(self) -> tuple[int, ...]:
        return self.side1 + self.side2

    @property
    def sides(self) -> frozenset[frozenset[int]]:
        """Who played with and against whom, in no order."""
        return frozenset({frozenset(self.side1), frozenset(self.side2)})

    @property
    def is_friendly(self) -> bool:
        return self.kind == self.Kind.FRIENDLY

    def agrees_with(self, other: "ResultFields") -> bool:
        """For the same sides: whether neither says anything that the other contradicts."""
        return self.has_outcome_of(other) and self.scoreline_with(other) is not None

    def has_outcome_of(self, other: "ResultFields") -> bool:
        """For the same sides: whether the winner is the same, and both or neither are friendly."""
        has_same_winner = other.points_of(self.player1_id) == self.result
        return has_same_winner and self.is_friendly == other.is_friendly

    def scoreline_with(self, other: "ResultFields") -> Score | None:
        """This score and what the other adds to it. None if they contradict each other."""
        for forfeit, played in ((self, other), (other, self)):
            if forfeit.kind == self.Kind.FORFEIT != played.kind and played.scoreline:
                return None
        return combined(self.scoreline, other.scoreline_of(self.player1_id))

    def scoreline_of(self, member: int) -> Score:
        return self.scoreline if member in self.side1 else self.scoreline.flipped()

    def opponents_of(self, member: int | None) -> tuple[int, ...]:
        return self.side2 if member in self.side1 else self.side1 if member in self.side2 else ()

    def points_of(self, member: int) -> float:
        return self.result if member in self.side1 else 1 - self.result


def _playing(member: int) -> Q:
    return Q(player1=member) | Q(player2=member) | Q(partner1=member) | Q(partner2=member)


def _seated(member: int) -> In:
    return In(Value(member), list(map(F, SEATS)))


class MatchQuerySet(models.QuerySet["Match"]):
    def confirmed(self) -> Self:
        return self.filter(status=Match.Status.CONFIRMED)

    def rated(self) -> Self:
        return self.filter(status=Match.Status.CONFIRMED, kind=Match.Kind.RATED)

    def pending(self) -> Self:
        return self.filter(status=Match.Status.PENDING)

    def active(self) -> Self:
        return self.filter(status__in=[Match.Status.PENDING, Match.Status.CONFIRMED])

    def waiting(self) -> Self:
        """For an admin: reports, and disputes even over confirmed matches."""
        return self.filter(Q(status=Match.Status.PENDING) | Q(disputes__gt=0))

    def of(self, member: int) -> Self:
        return self.filter(_playing(member))

    def involving(self, member: int) -> Self:
        """As `of`, among few matches: SQLite would start from the player's thousands of games."""
        return self.filter(_seated(member))

    # These name the day as well as the place, because the index does.
    def since(self, place: int) -> Self:
        return self.filter(played_on__gte=places.day_of(place), place__gte=place) if place else self

    def oldest_first(self) -> Self:
        return self.order_by("played_on", "place")

    def newest_first(self) -> Self:
        return self.order_by("-played_on", "-place")


def _where_set(field: str) -> models.Index:
    """Most matches leave these empty, and a full index would slow every import."""
    return models.Index(
        name=f"match_{field}", fields=[field], condition=Q((f"{field}__isnull", False))
    )


class Match(ResultFields):
    class Status(models.TextChoices):
        PENDING = "pending", pgettext_lazy("a result", "Waiting")
        CONFIRMED = "confirmed", pgettext_lazy("a result", "Confirmed")
        REJECTED = "rejected", pgettext_lazy("a result", "Rejected")
        WITHDRAWN = "withdrawn", pgettext_lazy("a result", "Withdrawn")
        VOID = "void", pgettext_lazy("a result", "Void")

    ladder = models.ForeignKey(
        Ladder,
        models.CASCADE,
        db_index=False,
        related_name="matches",
        verbose_name=gettext_lazy("ladder"),
    )
    place = models.BigIntegerField()
    status = models.CharField(
        gettext_lazy("status"), max_length=10, choices=Status, default=Status.PENDING
    )
    # 1 while a dispute is open. It is no status: a confirmed match stays rated until the ruling.
    disputes = models.PositiveSmallIntegerField(default=0)
    # Counts changes, so that nobody acts on a match as it no longer is.
    version = models.PositiveIntegerField(default=1)
    corrected_on = models.DateField(null=True)
    reported_by = _seat(null=True)
    reported_at = models.DateTimeField(null=True)
    source = _source()  # empty for an import
    # Whether its sender was asked what there was to ask: about an unusual score, and about every
    # earlier game that it might repeat.
    is_checked = models.BooleanField(default=False, db_default=False)
    # From the form that sent it, so that sending that form again adds nothing.
    token = models.CharField(max_length=64, null=True)  # noqa: DJ001
    event = models.ForeignKey("Event", models.PROTECT, null=True, db_index=False)
    imported = models.ForeignKey("Import", models.PROTECT, null=True, related_name="matches")

    reported_by_id: int | None

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = gettext_lazy("result")
        verbose_name_plural = gettext_lazy("results")
        default_related_name = "matches"
        indexes = [
            models.Index(name="match_ledger", fields=["status", "ladder", "played_on", "place"]),
            models.Index(name="match_day", fields=["played_on", "place"]),
            models.Index(name="match_player1", fields=["player1", "player2"]),
            models.Index(name="match_player2", fields=["player2"]),
            models.Index(name="match_disputes", fields=["disputes"], condition=Q(disputes__gt=0)),
            models.Index(name="match_unrated", fields=["ladder"], condition=~Q(kind="rated")),
            *map(_where_set, ("partner1", "partner2", "reported_by", "event")),
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_match_a_form", fields=["token"], condition=Q(token__isnull=False)
            ),
            models.CheckConstraint(
                name="a_known_result", condition=Q(result=WIN) | Q(result=DRAW) | Q(result=LOSS)
            ),
            models.CheckConstraint(
                name="both_counts_or_neither",
                condition=Q(count1=None, count2=None)
                | Q(count1__isnull=False, count2__isnull=False),
            ),
            models.CheckConstraint(name="two_players", condition=~Q(player1=F("player2"))),
            models.CheckConstraint(
                name="even_sides",
                condition=Q(partner1=None, partner2=None)
                | Q(partner1__isnull=False, partner2__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return gettext_lazy("Result %(number)s") % {"number": self.pk}

    @property
    def as_game(self) -> Game:
        seats = self.player1_id, self.player2_id, self.result, self.partner1_id, self.partner2_id
        margin = None if self.result == DRAW else self.scoreline.margin
        return Game(self.place, self.pk, *seats, self.event_id, margin)

    @property
    def is_pending(self) -> bool:
        return self.status == self.Status.PENDING

    @property
    def is_confirmed(self) -> bool:
        return self.status == self.Status.CONFIRMED

    @property
    def is_active(self) -> bool:
        return self.is_pending or self.is_confirmed

    @property
    def is_editable(self) -> bool:
        """A waiting report is its reporter's to change, until someone else has agreed to it."""
        agreed = self.changes.filter(action=MatchChange.Action.AGREED)
        return self.is_pending and not agreed.exclude(by=self.reported_by_id).exists()

    @property
    def can_be_restored(self) -> bool:
        """An event's game is entered again on its board, which may hold another by now."""
        return self.status in (self.Status.VOID, self.Status.REJECTED) and not self.event_id


class ChangeQuerySet(models.QuerySet["MatchChange"]):
    def of(self, member: int) -> Self:
        return self.filter(_playing(member))

    def involving(self, member: int) -> Self:
        """As `of`, among few changes."""
        return self.filter(_seated(member))

    def rulings(self) -> Self:
        """What a player would want to be told of."""
        return self.filter(action__in=["rejected", "upheld", "corrected", "voided", "restored"])


class MatchChange(ResultFields):
    """Who did what to a match, with the result as it stood before."""

    class Action(models.TextChoices):
        ENTERED = "entered", pgettext_lazy("a result", "Entered")
        EDITED = "edited", pgettext_lazy("a result", "Edited")
        WITHDRAWN = "withdrawn", pgettext_lazy("a result", "Withdrawn")
        CONFIRMED = "confirmed", pgettext_lazy("a result", "Confirmed")
        REJECTED = "rejected", pgettext_lazy("a result", "Rejected")
        DISPUTED = "disputed", pgettext_lazy("a result", "Disputed")
        # Confirmed, or left standing, after a dispute.
        UPHELD = "upheld", pgettext_lazy("a result", "Upheld")
        CORRECTED = "corrected", pgettext_lazy("a result", "Corrected")
        MOVED = "moved", pgettext_lazy("a result", "Moved within its day")
        VOIDED = "voided", pgettext_lazy("a result", "Voided")
        RESTORED = "restored", pgettext_lazy("a result", "Restored")
        # Someone said that it is right, or sent in the same game again.
        AGREED = "agreed", pgettext_lazy("a result", "Agreed")
        # The game itself stands.
        DUPLICATE = "duplicate", pgettext_lazy("a result", "Rejected as a duplicate")

    class Reason(models.TextChoices):
        """Those that the program gives. A service takes one wherever it takes a typed reason."""

        BOARD_CHANGED = "board_changed", gettext_lazy("The organiser changed the result.")
        ROUND_UNDONE = "round_undone", gettext_lazy("The round was undone.")
        IMPORTED = "imported", gettext_lazy("From an imported file")
        SCORE_ADDED = "score_added", gettext_lazy("It was sent in again with a fuller score.")

    match = models.ForeignKey(Match, models.CASCADE, related_name="changes")
    action = models.CharField(max_length=10, choices=Action)
    by = _seat(null=True, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    reason = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    reason_code = models.CharField(
        max_length=20, choices=Reason, blank=True, default="", db_default=""
    )
    # Set where the act was to send this game in once more, which agrees with it or disputes it.
    source = _source()
    token = models.CharField(max_length=64, null=True)  # noqa: DJ001
    # Set where that disputed it: the points of player 1's side and the kind of game, as sent.
    sent_result = models.FloatField(null=True)
    sent_kind = models.CharField(
        max_length=10, choices=ResultFields.Kind, blank=True, default="", db_default=""
    )
    # And the score, as text, from the side that a headline names first.
    sent_score = models.TextField(blank=True, default="", db_default="")

    by_id: int | None

    objects = ChangeQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                name="one_change_a_form", fields=["token"], condition=Q(token__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.match} {self.action}"
