"""A knock-out's draw as it was published: its sides, and who went through."""

from django.db import models

from ratings.models.events import Event
from ratings.models.members import Member


class Seed(models.Model):
    """A player, or a fixed pair."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="seeds")
    number = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    partner = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_seed", fields=["event", "number"])]

    def __str__(self) -> str:
        return str(self.number)


class DecidedTie(models.Model):
    """It follows the tie's match, except where that changed after a later tie was played."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="decided_ties")
    # As on its boards.
    section = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    # Seeds' numbers. The winner is 0 where neither came.
    first = models.PositiveSmallIntegerField()
    second = models.PositiveSmallIntegerField()
    winner = models.PositiveSmallIntegerField()
    way = models.CharField(max_length=10)
    is_kept = models.BooleanField(default=False)  # by the organiser, whatever its match says

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_decided_tie", fields=["event", "section", "number"])
        ]

    def __str__(self) -> str:
        return f"{self.first}–{self.second}"
