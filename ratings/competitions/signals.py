"""What a change to a member does to events, since `members` cannot import this feature."""

from collections.abc import Collection

from django.db.models.signals import pre_save
from django.dispatch import receiver

from ratings.competitions.services import events
from ratings.models import Member


@receiver(pre_save, sender=Member)
def member_saving(
    instance: Member, raw: bool, update_fields: Collection[str] | None, **kwargs: object
) -> None:
    if instance.pk and not raw and (update_fields is None or "left_on" in update_fields):
        events.follow_membership(instance)
