from collections.abc import Sequence
from datetime import date
from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.lookups import In

from ratings.models.ladders import Ladder
from ratings.models.matches import Match, MatchQuerySet
from ratings.models.members import Member

MAX_MESSAGE_LENGTH = 200
SEATS = ("challenger", "opponent", "partner", "opponent2")  # in the order of `Match.seats`


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def of(self, member: int) -> Self:
        return self.filter(Q(*((seat, member) for seat in SEATS), _connector=Q.OR))

    def with_games(self) -> Self:
        """Sets `game` to the id of the first game between the two sides while the challenge ran."""
        return self.annotate(game=Subquery(_games().order_by("place").values("pk")[:1]))

    def unsettled(self) -> Self:
        """Open, unless their time has run out."""
        here = {f"{seat}__left_on": None for seat in SEATS}
        return self.filter(~Exists(_games()), status__in=Challenge.RUNNING, **here)

    def open(self, today: date) -> Self:
        return self.unsettled().filter(last_day__gte=today)


def _games() -> MatchQuerySet:
    """Those between the sides of the outer query's challenge, while it ran."""
    ours, theirs = ([OuterRef(seat) for seat in side] for side in (SEATS[::2], SEATS[1::2]))

    def between(one: list[OuterRef], other: list[OuterRef]) -> Q:
        partners = Q(partner1=None) | Q(In(F("partner1"), one), In(F("partner2"), other))
        return Q(In(F("player1"), one), In(F("player2"), other), partners)

    return Match.objects.active().filter(
        between(ours, theirs) | between(theirs, ours),
        ladder=OuterRef("ladder"),
        played_on__range=(OuterRef("made_on"), OuterRef("last_day")),
        place__gt=OuterRef("place"),
    )


class Challenge(models.Model):
    """One member asks another for a game, or one pair another.

    That it was played, or has expired, is read from the matches and the date and never stored.
    """

    class Status(models.TextChoices):
        OFFERED = "offered"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    RUNNING = (Status.OFFERED, Status.ACCEPTED)

    ladder = models.ForeignKey(Ladder, models.CASCADE, db_index=False, related_name="challenges")
    challenger = models.ForeignKey(Member, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Member, models.CASCADE, related_name="+")
    partner = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    opponent2 = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.OFFERED)
    was_accepted = models.BooleanField(default=False)
    note = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    made_on = models.DateField()
    last_day = models.DateField()
    agreed_at = models.DateTimeField(null=True)  # when its players mean to play
    place = models.BigIntegerField()  # so that a game from earlier that day does not close it

    game: int | None
    partner_id: int | None
    opponent2_id: int | None

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(name="challenge_running", fields=["ladder", "last_day"])]

    def __str__(self) -> str:
        return f"Challenge {self.pk}"  # no-translate

    @property
    def is_accepted(self) -> bool:
        return self.status == self.Status.ACCEPTED

    @property
    def is_called_off(self) -> bool:
        return self.was_accepted and self.status not in self.RUNNING

    @property
    def challengers(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.challenger_id, self.partner_id)))

    @property
    def opponents(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.opponent_id, self.opponent2_id)))

    @property
    def players(self) -> tuple[int, ...]:
        return self.challengers + self.opponents

    def opponents_of(self, member: int) -> tuple[int, ...]:
        return self.opponents if member in self.challengers else self.challengers

    def seats_for(self, member: int) -> tuple[int, ...]:
        """The member and an opponent, then their partners."""
        first, *second = self.opponents_of(member)
        partner = (each for each in self.players if each not in (member, first, *second))
        return member, first, *partner, *second

    def others_by_seat(self, member: int) -> dict[str, int]:
        return dict(zip(SEATS[1:], self.seats_for(member)[1:], strict=False))

    def is_between(self, seats: Sequence[int]) -> bool:
        """Whether these are its two sides, in any order."""
        sides = {frozenset(self.challengers), frozenset(self.opponents)}
        return sides == {frozenset(seats[::2]), frozenset(seats[1::2])}
