from django.db import models
from django.utils import timezone

from ratings.models.ladders import Ladder


class Import(models.Model):
    """One file that was brought in, so that it can be undone as a whole."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="imports")
    filename = models.CharField(max_length=255)
    at = models.DateTimeField("when", default=timezone.now)

    def __str__(self) -> str:
        return self.filename
