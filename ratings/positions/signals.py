"""Positions follow a member's leaving and coming back, by whichever way that happens."""

from collections.abc import Collection

from django.db.models.signals import post_save
from django.dispatch import receiver

from ratings.models import Member
from ratings.positions import services


@receiver(post_save, sender=Member)
def member_saved(
    instance: Member, created: bool, update_fields: Collection[str] | None, **kwargs: object
) -> None:
    if instance.left_on if created else update_fields is None or "left_on" in update_fields:
        services.follow_membership(instance)
