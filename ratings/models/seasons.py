from datetime import date

from django.db import models
from django.utils.translation import gettext_lazy as _

from ratings.elo import places
from ratings.models.ladders import Adjustment, Ladder
from ratings.models.members import Member

MAX_SEASON_NAME_LENGTH = 60


class Season(models.Model):
    """A closed season. The running one is whatever the ledger holds after the latest."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="seasons")
    # Free text, from which an erasure removes a member's name.
    text = models.CharField(_("name"), max_length=MAX_SEASON_NAME_LENGTH)
    first_day = models.DateField()
    place = models.BigIntegerField()  # where the next season starts, after any pull
    games = models.PositiveIntegerField()
    pull = models.OneToOneField(Adjustment, models.SET_NULL, null=True, related_name="season")

    class Meta:
        ordering = ["-place"]

    def __str__(self) -> str:
        return self.text

    @property
    def last_day(self) -> date:
        return places.day_of(self.place)


class SeasonLine(models.Model):
    """A line of a final table, in the table's order. No replay touches it."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="lines")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    rank = models.PositiveIntegerField(null=True)
    rating = models.FloatField()
    gain = models.FloatField()  # from the season's games alone
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    is_top = models.BooleanField()
    is_most_improved = models.BooleanField()
    is_most_active = models.BooleanField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.member}, {self.season}"
