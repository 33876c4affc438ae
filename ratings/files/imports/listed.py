"""Keeping a list of where players stood on a day true when older results come in after it."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import ngettext

from ratings.elo import places
from ratings.files.imports.options import Summary
from ratings.ledger import day_order
from ratings.ledger.describe import full_day
from ratings.models import ImportedMember, Ladder, Result


def keep_last(ladder: Ladder, new: Sequence[Result], since: int, summary: Summary) -> int:
    """Moves each list, and all that followed it that day, behind the games just added.

    `since` is the place of the first of those games. Returns the earliest place touched.
    """
    listed = ImportedMember.objects.filter(imported__ladder=ladder, adjustment__isnull=False)
    stood = listed.order_by("-adjustment__place").values_list("adjustment__place", flat=True)
    firsts = {places.day_of(place): place for place in stood}
    if not firsts:
        return since
    first_new, last_day = since, max(firsts)
    days = Counter(result.played_on for result in new)
    for day in firsts.keys() & days:
        day_order.move_to_end(ladder, firsts[day], places.moved(first_new, day))
        since = min(since, firsts[day])
    history = sum(games for day, games in days.items() if day <= last_day)
    note = ngettext(
        "Kept as history: %(count)s game up to %(day)s. "
        "A list of members says where its players stood at the end of that day.",
        "Kept as history: %(count)s games up to %(day)s. "
        "A list of members says where its players stood at the end of that day.",
        history,
    )
    summary.note_count(history, note, day=full_day(last_day))
    return since
