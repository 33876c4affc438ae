from datetime import date
from typing import Self

from django.db import models
from django.db.models import OuterRef, Q, Subquery

from ratings.models.ladders import Ladder
from ratings.models.matches import Match
from ratings.models.members import Member

MAX_MESSAGE_LENGTH = 200


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def of(self, member: int) -> Self:
        return self.filter(Q(challenger=member) | Q(opponent=member))

    def with_games(self) -> Self:
        """Sets `game` to the id of the first game between the two while the challenge ran."""
        one, other = OuterRef("challenger"), OuterRef("opponent")
        games = Match.objects.active().filter(
            Q(player1=one, player2=other) | Q(player1=other, player2=one),
            ladder=OuterRef("ladder"),
            played_on__range=(OuterRef("made_on"), OuterRef("last_day")),
            place__gt=OuterRef("place"),
        )
        return self.annotate(game=Subquery(games.order_by("place").values("pk")[:1]))

    def open(self, today: date) -> Self:
        running = self.filter(
            status__in=Challenge.RUNNING,
            last_day__gte=today,
            challenger__left_on=None,
            opponent__left_on=None,
        )
        return running.with_games().filter(Q(game=None))


class Challenge(models.Model):
    """One member asks another for a game.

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
    status = models.CharField(max_length=10, choices=Status, default=Status.OFFERED)
    was_accepted = models.BooleanField(default=False)
    note = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    made_on = models.DateField()
    last_day = models.DateField()
    place = models.BigIntegerField()  # so that a game from earlier that day does not close it

    game: int | None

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

    def other_than(self, member: int) -> int:
        return self.opponent_id if member == self.challenger_id else self.challenger_id
