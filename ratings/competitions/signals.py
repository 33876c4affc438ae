"""What a change to a member or a match does to events, which their rooms cannot import."""

from collections.abc import Collection

from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from ratings.competitions.services import events, following
from ratings.models import Board, Entrant, Match, Member


@receiver(pre_save, sender=Member)
def member_saving(
    instance: Member, raw: bool, update_fields: Collection[str] | None, **kwargs: object
) -> None:
    if instance.pk and not raw and (update_fields is None or "left_on" in update_fields):
        events.follow_membership(instance)


@receiver(post_save, sender=Member)
def member_saved(
    instance: Member,
    raw: bool,
    created: bool,
    update_fields: Collection[str] | None,
    **kwargs: object,
) -> None:
    if not (raw or created) and (update_fields is None or "left_on" in update_fields):
        entries = Entrant.objects.filter(member=instance, event__is_finished=False)
        for event_id in entries.values_list("event", flat=True):
            following.changed(event_id)


@receiver(post_save, sender=Match)
def match_saved(instance: Match, raw: bool, created: bool, **kwargs: object) -> None:
    # A new match counts from when it is given its board.
    if instance.event_id and not raw and not created:
        following.changed(instance.event_id)


@receiver(post_save, sender=Board)
def board_saved(instance: Board, update_fields: Collection[str] | None, **kwargs: object) -> None:
    if "match" in (update_fields or ()):
        following.changed(instance.round.event_id)
