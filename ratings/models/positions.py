"""A position ladder's entries other than matches, and the stored output of their replay."""

from datetime import date

from django.db import models

from ratings.elo import places
from ratings.elo.positions import OFF
from ratings.models.challenges import Challenge
from ratings.models.ladders import Ladder
from ratings.models.members import Member
from ratings.models.snapshots import unchecked_link

MAX_REASON_LENGTH = 200


class PositionEntry(models.Model):
    """The columns are those of `elo.positions.Entry`.

    The walkover for ignoring a challenge is entered when the challenge is made, on the day after
    its last, and an answer takes it out. So it falls due with nobody there to write it.
    """

    ladder = models.ForeignKey(
        Ladder, models.CASCADE, db_index=False, related_name="position_entries"
    )
    place = models.BigIntegerField()
    kind = models.CharField(max_length=10)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="position_entries")
    position = models.PositiveIntegerField(default=OFF)
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    challenge = models.OneToOneField(Challenge, models.CASCADE, null=True, related_name="walkover")
    method = models.CharField(max_length=10, blank=True)
    reach = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["place"]
        indexes = [models.Index(name="position_entry_ledger", fields=["ladder", "place"])]

    def __str__(self) -> str:
        return f"{self.kind} at {self.place}"  # no-translate

    @property
    def day(self) -> date:
        return places.day_of(self.place)


class PositionMove(models.Model):
    """The columns are those of `elo.positions.Move`. Only `ledger.services` writes it."""

    ladder = unchecked_link("Ladder")
    place = models.BigIntegerField()
    number = models.IntegerField()
    kind = models.TextField()
    member = unchecked_link("Member", null=True)
    before = models.IntegerField()
    after = models.IntegerField()
    opponent = unchecked_link("Member", null=True)
    is_swap = models.SmallIntegerField()
    match = unchecked_link("Match", null=True)
    entry = unchecked_link("PositionEntry", null=True)
    checkpoint = models.TextField()

    class Meta:
        indexes = [models.Index(name="position_move_ledger", fields=["ladder", "place", "number"])]

    def __str__(self) -> str:
        return f"{self.member} at {self.place}"  # no-translate
