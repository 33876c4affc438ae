from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from ratings.elo import places
from ratings.elo.rules import DEFAULT_PRESET, PRESETS, Timeline
from ratings.elo.steps import Reason
from ratings.models.club import new_token
from ratings.models.members import Member

MIN_RATING, MAX_RATING = 0, 5000
MAX_PRIOR_GAMES = 100_000
RECENT = timedelta(days=30)  # what a ladder's movement and change look back over

_A_RATING = [MinValueValidator(MIN_RATING), MaxValueValidator(MAX_RATING)]


def default_rules() -> list[dict[str, Any]]:
    return Timeline(PRESETS[DEFAULT_PRESET]).to_json()


class Ladder(models.Model):
    FIRST_SLUG = "main"

    class Confirmation(models.TextChoices):
        ADMIN = "admin", "An admin confirms it"
        OPPONENT = "opponent", "The opponent or an admin confirms it"
        TRUST = "trust", "It counts at once"

    name = models.CharField(max_length=60)
    slug = models.SlugField("short name", unique=True, help_text="For its web address.")
    doubles = models.BooleanField(default=False, help_text="Two players a side.")
    start_rating = models.IntegerField("starting rating", default=1500, validators=_A_RATING)
    rules = models.JSONField(default=default_rules, editable=False)
    confirmation = models.CharField(
        "when a member reports a result",
        max_length=10,
        choices=Confirmation,
        default=Confirmation.ADMIN,
    )
    inactive_after = models.PositiveSmallIntegerField(
        "days until inactive",
        null=True,
        blank=True,
        default=90,
        validators=[MinValueValidator(1), MaxValueValidator(3650)],
        help_text="Without a game for this long, a player is unranked. Leave it empty for never.",
    )
    challenge_reach = models.PositiveSmallIntegerField(
        "places up that one may challenge",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
        help_text="Leave it empty for no limit.",
    )
    entries = models.PositiveIntegerField(default=0, editable=False)
    # Replaced by every write to the ladder.
    revision = models.CharField(max_length=32, default=new_token, editable=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        # Spelled out because a page builds a hundred links on it, and reverse() is slow.
        return f"/ladders/{self.slug}/"

    @cached_property
    def url(self) -> str:
        return self.get_absolute_url()

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline.from_json(self.rules)

    def next_place(self, day: date) -> int:
        """The place of a new entry. Only for a ladder that is open for writing."""
        self.entries += 1
        return places.on(day, self.entries)


class StartingPoint(models.Model):
    """Where a member starts on a ladder, before their first game, whenever that was."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="starting_points")
    member = models.ForeignKey(Member, models.CASCADE, related_name="starting_points")
    rating = models.FloatField("seeded rating", null=True, blank=True, validators=_A_RATING)
    games = models.PositiveIntegerField(
        "games played elsewhere", default=0, validators=[MaxValueValidator(MAX_PRIOR_GAMES)]
    )
    place = models.BigIntegerField(editable=False)  # when it was entered

    class Meta:
        constraints = [models.UniqueConstraint(name="one_start", fields=["ladder", "member"])]

    def __str__(self) -> str:
        return f"{self.member} on {self.ladder}"


class Adjustment(models.Model):
    """A ledger entry that moves ratings without a game."""

    class Kind(models.TextChoices):
        POINTS = Reason.POINTS.value, "Add or take away points"
        STAND_AT = Reason.STAND_AT.value, "Set the rating"
        SEASON = Reason.SEASON.value, "A season’s start"

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="adjustments")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="adjustments")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.FloatField()
    # With a rating that a list sets: the games played until then, here and elsewhere.
    games = models.PositiveIntegerField(null=True, editable=False)
    reason = models.CharField(max_length=200)
    place = models.BigIntegerField(editable=False)

    class Meta:
        ordering = ["-place"]
        constraints = [
            models.UniqueConstraint(name="one_adjustment_a_place", fields=["ladder", "place"]),
            models.CheckConstraint(
                name="only_a_season_moves_everyone",
                condition=models.Q(kind=Reason.SEASON.value, member=None)
                | (~models.Q(kind=Reason.SEASON.value) & models.Q(member__isnull=False)),
            ),
        ]

    def __str__(self) -> str:
        return self.reason

    @property
    def day(self) -> date:
        return places.day_of(self.place)
