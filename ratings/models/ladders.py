from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ratings.addresses import url
from ratings.elo import places, positions
from ratings.elo.rules import DEFAULT_PRESET, PRESETS, Timeline
from ratings.elo.steps import Reason
from ratings.figures import percent
from ratings.models.club import new_token
from ratings.models.members import Member
from ratings.scores import sports
from ratings.scores.scoring import Method, Scoring
from ratings.scores.sports import Sport

MIN_RATING, MAX_RATING = 0, 5000
MAX_PRIOR_GAMES = 100_000
MAX_BEST_OF, MAX_PLAY_TO = 9, 999
# Those of a ladder that is ranked by position, and of its challenges.
POSITION_SETTINGS = (
    "position_method", "only_within_reach", "days_to_answer", "days_to_play", "days_between",
    "walkovers",
)  # fmt: skip
RECENT = timedelta(days=30)  # what a ladder's movement and change look back over

_RATING_RANGE = [MinValueValidator(MIN_RATING), MaxValueValidator(MAX_RATING)]
_SPORTS = [(sport.code, sport.label) for sport in (sports.UNCHOSEN, *sports.SPORTS.values())]
_METHODS = [
    (Method.GAMES.value, _("Games of points, won by two")),
    (Method.SETS.value, _("Sets, as in tennis")),
    (Method.RACE.value, _("The first to a number")),
    (Method.NUMBERS.value, _("Any two numbers")),
    (Method.NONE.value, _("No score, only who won")),
]
_POSITION_METHODS = [
    (positions.Method.LEAPFROG.value, _("Leapfrog: the winner takes the place")),
    (positions.Method.SWAP.value, _("Swap: the two change places")),
]


def _days(label: Any, default: int, least: int = 1) -> models.PositiveSmallIntegerField:
    within = [MinValueValidator(least), MaxValueValidator(365)]
    return models.PositiveSmallIntegerField(
        label, default=default, db_default=default, validators=within
    )


def default_rules() -> list[dict[str, Any]]:
    return Timeline(PRESETS[DEFAULT_PRESET]).to_json()


class Ladder(models.Model):
    FIRST_SLUG = "main"

    class Confirmation(models.TextChoices):
        ADMIN = "admin", _("An admin confirms it")
        OPPONENT = "opponent", _("The opponent or an admin confirms it")
        TRUST = "trust", _("It counts at once")

    class RankedBy(models.TextChoices):
        RATING = "rating", _("By rating")
        POSITION = "position", _("By position")

    name = models.CharField(_("name"), max_length=60)
    slug = models.SlugField(_("short name"), unique=True, help_text=_("For its web address."))
    doubles = models.BooleanField(_("doubles"), default=False, help_text=_("Two players a side."))
    # The sport fills in the next four, which an admin can then change.
    sport = models.CharField(
        _("sport"), max_length=20, choices=_SPORTS, blank=True, default="", db_default=""
    )
    score_method = models.CharField(
        _("how it is scored"), max_length=10, choices=_METHODS, default="none", db_default="none"
    )
    best_of = models.PositiveSmallIntegerField(_("best of"), default=1, db_default=1)
    play_to = models.PositiveSmallIntegerField(_("played to"), default=0, db_default=0)
    colours = models.BooleanField(_("one side moves first"), default=True, db_default=True)
    start_rating = models.IntegerField(_("starting rating"), default=1500, validators=_RATING_RANGE)
    rules = models.JSONField(default=default_rules, editable=False)
    confirmation = models.CharField(
        _("when a member reports a result"),
        max_length=10,
        choices=Confirmation,
        default=Confirmation.ADMIN,
    )
    inactive_after = models.PositiveSmallIntegerField(
        _("days until inactive"),
        null=True,
        blank=True,
        default=90,
        validators=[MinValueValidator(1), MaxValueValidator(3650)],
        help_text=_(
            "Without a game for this long, a player is unranked. Leave it empty for never."
        ),
    )
    challenge_reach = models.PositiveSmallIntegerField(
        _("places up that one may challenge"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
        help_text=_("Leave it empty for no limit."),
    )
    ranked_by = models.CharField(
        max_length=10, choices=RankedBy, default="rating", db_default="rating", editable=False
    )
    position_method = models.CharField(
        _("when someone beats a player above them"),
        max_length=10,
        choices=_POSITION_METHODS,
        default="leapfrog",
        db_default="leapfrog",
    )
    only_within_reach = models.BooleanField(
        _("only a win within that reach moves positions"), default=False, db_default=False
    )
    days_to_answer = _days(_("days to answer"), 7)
    days_to_play = _days(_("days to play"), 14)
    days_between = _days(_("days before a pair meets again"), 0, least=0)
    walkovers = models.BooleanField(
        _("a declined or ignored challenge is a walkover"), default=False, db_default=False
    )
    entries = models.PositiveIntegerField(default=0, editable=False)
    # Replaced by every write to the ladder.
    revision = models.CharField(max_length=32, default=new_token, editable=False)

    class Meta:
        ordering = ["id"]
        verbose_name = _("ladder")
        verbose_name_plural = _("ladders")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url("ladder", self.slug)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline.from_json(self.rules)

    @property
    def by_position(self) -> bool:
        return self.ranked_by == self.RankedBy.POSITION

    @property
    def preset(self) -> Sport:
        """The sport, with its labels and what it hides."""
        return sports.get(self.sport)

    @property
    def scoring(self) -> Scoring:
        return Scoring(Method(self.score_method), self.best_of, self.play_to)

    def next_place(self, day: date) -> int:
        """The place of a new entry. Only for a ladder that is open for writing."""
        self.entries += 1
        return places.on(day, self.entries)


class StartingPoint(models.Model):
    """Where a member starts on a ladder, before their first game, whenever that was."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="starting_points")
    member = models.ForeignKey(Member, models.CASCADE, related_name="starting_points")
    rating = models.FloatField(_("seeded rating"), null=True, blank=True, validators=_RATING_RANGE)
    games = models.PositiveIntegerField(
        _("games played elsewhere"), default=0, validators=[MaxValueValidator(MAX_PRIOR_GAMES)]
    )
    place = models.BigIntegerField(editable=False)  # when it was entered

    class Meta:
        constraints = [models.UniqueConstraint(name="one_start", fields=["ladder", "member"])]

    def __str__(self) -> str:
        return f"{self.member}, {self.ladder}"


class Adjustment(models.Model):
    """A ledger entry that moves ratings without a game."""

    class Kind(models.TextChoices):
        POINTS = Reason.POINTS.value, _("Add or take away points")
        STAND_AT = Reason.STAND_AT.value, _("Set the rating")
        SEASON = Reason.SEASON.value, _("A season’s start")

    ladder = models.ForeignKey(
        Ladder, models.CASCADE, related_name="adjustments", verbose_name=_("ladder")
    )
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, related_name="adjustments", verbose_name=_("member")
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    amount = models.FloatField(_("amount"))
    # With a rating that a list sets: the games played until then, here and elsewhere.
    games = models.PositiveIntegerField(null=True, editable=False)
    # What an admin typed. Empty where the program made the entry: show `explanation`.
    reason = models.CharField(_("reason"), max_length=200)
    place = models.BigIntegerField(editable=False)

    class Meta:
        ordering = ["-place"]
        verbose_name = _("adjustment")
        verbose_name_plural = _("adjustments")
        constraints = [
            models.UniqueConstraint(name="one_adjustment_a_place", fields=["ladder", "place"]),
            models.CheckConstraint(
                name="only_a_season_moves_everyone",
                condition=models.Q(kind=Reason.SEASON.value, member=None)
                | (~models.Q(kind=Reason.SEASON.value) & models.Q(member__isnull=False)),
            ),
        ]

    def __str__(self) -> str:
        return self.explanation

    @property
    def explanation(self) -> str:
        """The reason in words. For many rows, use `select_related("member", "season")`."""
        if self.reason:
            return self.reason
        if season := getattr(self, "season", None):
            return _("%(season)s ended: %(share)s of the way back to the starting rating") % {
                "season": season,
                "share": percent(self.amount),
            }
        if self.member and not self.member.is_erased:
            return gettext("From the list of members")
        return gettext("Adjustment")

    @property
    def day(self) -> date:
        return places.day_of(self.place)
