from django.db import models
from django.utils import timezone

from ratings.models.members import Member


class Mail(models.Model):
    """An email that waits to be sent. It holds no name, address or text: sending writes those."""

    class Kind(models.TextChoices):
        RESULT = "result"
        CHALLENGE = "challenge"
        ANSWER = "answer"
        SIGN_IN = "sign_in"
        WAITING = "waiting"
        ROUND_ENDS = "round_ends"
        GAME_DUE = "game_due"  # that of an accepted challenge

    kind = models.CharField(max_length=10, choices=Kind)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    about = models.BigIntegerField(default=0)  # a match, challenge or round, which may be gone
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Mail {self.pk} ({self.kind})"  # no-translate


class Reminder(models.Model):
    """That the players of a board or a challenge have been reminded of a deadline."""

    kind = models.CharField(max_length=10, choices=Mail.Kind)
    about = models.BigIntegerField()
    deadline = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_reminder", fields=["kind", "about", "deadline"])
        ]

    def __str__(self) -> str:
        return f"Reminder {self.pk} ({self.kind})"  # no-translate


class DailyNote(models.Model):
    """The latest day on which some server looked at what waits for the admins."""

    day = models.DateField()

    def __str__(self) -> str:
        return str(self.day)
