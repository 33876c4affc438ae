"""The stored output of a replay. Only `services.ledger` writes it.

The columns are the fields of `elo.steps.Step`. The links carry no database constraint: checking
each of a replay's rows would take PostgreSQL longer than the replay, and `verify` proves them.
"""

from collections.abc import Iterable
from typing import Any, Self

from django.db import models

from ratings.elo.steps import Step

OUTLINE = ("place", "id", "before", "rating", "score", "expected", "opponent")


def unchecked_link(to: str, **options: Any) -> models.ForeignKey:
    return models.ForeignKey(
        to, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+", **options
    )


class PlayerState(models.Model):
    ladder = unchecked_link("Ladder")
    member = unchecked_link("Member")
    place = models.BigIntegerField()
    rating = models.FloatField()
    peak = models.FloatField()
    prior_games = models.IntegerField()
    seeded = models.SmallIntegerField()
    games = models.IntegerField()
    wins = models.IntegerField()
    draws = models.IntegerField()
    last_day = models.IntegerField()
    deviation = models.FloatField()
    form = models.TextField()
    trend = models.TextField()

    member_id: int

    class Meta:
        abstract = True


class SnapshotQuerySet(models.QuerySet["RatingSnapshot"]):
    # The games of an event rated as a whole share a place, and are written in order.
    def oldest_first(self) -> Self:
        return self.order_by("place", "id")

    def newest_first(self) -> Self:
        return self.order_by("-place", "-id")

    def steps(self) -> list[Step]:
        return list(map(Step._make, self.values_list(*Step._fields)))

    def steps_by_id(self, ids: Iterable[int | None]) -> dict[int, Step]:
        rows = self.filter(pk__in=[pk for pk in ids if pk]).values_list("pk", *Step._fields)
        return {row[0]: Step._make(row[1:]) for row in rows}


class RatingSnapshot(PlayerState):
    """Where one ledger entry left one player, and the sum that led there."""

    before = models.FloatField()
    reason = models.TextField()
    k = models.FloatField()
    score = models.FloatField()
    expected = models.FloatField()
    side = models.FloatField()
    opponent = models.FloatField()
    match = unchecked_link("Match", null=True)
    adjustment = unchecked_link("Adjustment", null=True)
    weight = models.FloatField(db_default=1.0)
    head_start = models.FloatField(db_default=0.0)

    objects = SnapshotQuerySet.as_manager()

    class Meta:
        indexes = [
            # It covers the outline of a career, whose rows lie scattered over the whole table.
            models.Index(name="snapshot_history", fields=["member", "ladder", *OUTLINE, "match"]),
            models.Index(name="snapshot_ledger", fields=["ladder", "place"]),
        ]

    def __str__(self) -> str:
        return f"{self.member} at {self.place}"  # no-translate


class Standing(PlayerState):
    """Each player's latest state, so that drawing the ladder never reads history."""

    class Meta:
        constraints = [models.UniqueConstraint(name="one_standing", fields=["ladder", "member"])]

    def __str__(self) -> str:
        return f"{self.member} on {self.ladder}"  # no-translate
