"""Many starting points at once, each as [rating, games]. The caller re-rates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from ratings.files.imports.options import earliest_today
from ratings.ledger import bulk
from ratings.models import Club, ImportedMember, Ladder, StartingPoint

Start = list[Any]

NONE: Start = [None, 0]
RATING, GAMES = 0, 1


def of(ladder: Ladder) -> defaultdict[int, Start]:
    rows = ladder.starting_points.values_list("member", "rating", "games")
    return defaultdict(NONE.copy, {member: start for member, *start in rows})


def change(ladder: Ladder, changes: Mapping[int, Start]) -> None:
    if not changes:
        return
    today, stored = earliest_today(Club.current()), ladder.starting_points.all()
    rows = {row[0]: row for row in stored.values_list("member", "rating", "games", "place")}
    for member, start in changes.items():
        place = rows.pop(member)[3] if member in rows else ladder.next_place(today)
        if start != NONE:
            rows[member] = (member, start[0], start[1], place)
    stored.delete()
    fields = ["member", "rating", "games", "place"]
    bulk.insert(StartingPoint, fields, rows.values(), ladder=ladder.pk)


def take_back(ladder: Ladder, entries: Iterable[ImportedMember]) -> list[int]:
    """Undoes the starts of a deleted import. Returns the members whose start changed.

    A value that was typed since stays. So does one that a later import set, but undoing that
    import will now restore the value from before this one.
    """
    current, changes, remaining = of(ladder), {}, defaultdict(list)
    for other in _entries(ladder):
        remaining[other.member_id].append(other)
    for entry in sorted(entries, key=attrgetter("pk"), reverse=True):
        if not (entry.start_before and entry.start_after):
            continue
        start = current[entry.member_id]
        for part in (RATING, GAMES):
            before, after = entry.start_before[part], entry.start_after[part]
            if before == after:
                continue
            later = (
                other
                for other in remaining[entry.member_id]
                if other.pk > entry.pk
                and other.start_before[part] == after
                # A list of where players stand gives nobody a starting rating.
                and not (part == RATING and other.adjustment_id)
            )
            if successor := next(later, None):
                successor.start_before[part] = before
                successor.save(update_fields=["start_before"])
            elif start[part] == after:
                start[part] = before
                changes[entry.member_id] = start
    change(ladder, changes)
    return list(changes)


def join(ladder: Ladder, kept: int, gone: int) -> None:
    """Leaves two members one starting point, as though it had replaced the other."""
    both = ladder.starting_points.filter(member__in=[kept, gone])
    if len(both) < 2:
        return
    winner, loser = sorted(both, key=lambda each: (each.rating is None, each.member_id != kept))
    winner.games = winner.games or loser.games
    winner.save()
    loser.delete()
    entries = list(_entries(ladder).filter(member=winner.member_id))
    if entries and entries[0].start_before == NONE:
        entries[0].start_before = [loser.rating, loser.games]
        # Entries count in the order of their ids, so these are stored again, as the latest.
        for entry in entries:
            entry.delete()
            entry.save()
    else:
        _entries(ladder).filter(member=loser.member_id).update(start_before=None, start_after=None)


def _entries(ladder: Ladder) -> QuerySet[Any]:
    with_start = ImportedMember.objects.filter(start_before__isnull=False)
    return with_start.filter(imported__ladder=ladder).order_by("pk")
