"""Keeping a list of where players stood on a day true when older results come in after it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from django.apps import apps
from django.db.models import F

from ratings.describe import full_day
from ratings.elo import places
from ratings.figures import count
from ratings.models import ImportedMember, Ladder, Match, Result
from ratings.models.matches import SEATS
from ratings.services.imports import starts

# Whatever has a place in the order of a day.
_IN_ORDER = ("Match", "Adjustment", "Season", "Challenge")


def keep_last(ladder: Ladder, new: Sequence[Result], since: int, notes: list[str]) -> int:
    """Moves each list, and all that followed it that day, behind the games just added.

    `since` is the place of the first of those games. Returns the earliest place touched.
    """
    listed = ImportedMember.objects.filter(imported__ladder=ladder, adjustment__isnull=False)
    stood = listed.order_by("-adjustment__place").values_list("adjustment__place", flat=True)
    firsts = {places.day_of(place): place for place in stood}
    if not firsts:
        return since
    first_new = since % places.PER_DAY
    for day in firsts.keys() & {result.played_on for result in new}:
        start, end = firsts[day], places.on(day, first_new)
        shift = places.on(day, ladder.entries + 1) - start
        for name in _IN_ORDER:
            rows = apps.get_model("ratings", name).objects.filter(ladder=ladder)
            rows.filter(place__gte=start, place__lt=end).update(place=F("place") + shift)
        ladder.entries += end - start
        since = min(since, start)
    if history := sum(result.played_on <= max(firsts) for result in new):
        notes.append(
            f"Kept as history: {count(history, 'game')} up to {full_day(max(firsts))}. "
            "A list of members says where its players stood at the end of that day."
        )
    return since


def recount(ladder: Ladder) -> list[int]:
    """A list's games include the ladder's own, so only the rest were played elsewhere.

    Returns the members whose starting points changed.
    """
    counted = ImportedMember.objects.filter(
        imported__ladder=ladder, adjustment__isnull=False, games__isnull=False
    )
    by_day = counted.select_related("adjustment").order_by("adjustment__place")
    latest = {entry.member_id: entry for entry in by_day}
    if not latest:
        return []
    played = defaultdict(list)
    rated = Match.objects.filter(ladder=ladder).rated().oldest_first()
    for place, *players in rated.values_list("place", *SEATS).iterator():
        for player in players:
            played[player].append(place)
    current, changes = starts.of(ladder), {}
    for member, entry in latest.items():
        assert entry.adjustment and entry.games is not None
        rating, prior = start = current[member]
        elsewhere = max(0, entry.games - bisect_left(played[member], entry.adjustment.place))
        # What an admin has typed since then stands.
        if start == entry.start_after and prior != elsewhere:
            changes[member] = entry.start_after = [rating, elsewhere]
    ImportedMember.objects.bulk_update(map(latest.__getitem__, changes), ["start_after"], 500)
    starts.change(ladder, changes)
    return list(changes)
