from django.db import models


class Sending(models.Model):
    """A browser's latest form, and the answer to it. Only that same form can unseal the answer."""

    browser = models.CharField(max_length=64, primary_key=True)  # a hash of its cookie
    form = models.CharField(max_length=64, db_index=True)  # a hash of all that was sent
    answer = models.TextField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.form
