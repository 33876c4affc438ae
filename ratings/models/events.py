from django.db import models

from ratings.models.ladders import Ladder


class Event(models.Model):
    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="events")
    name = models.CharField(max_length=100)
    is_finished = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.name
