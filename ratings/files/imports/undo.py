"""Taking one import out again, as a whole."""

from collections.abc import Collection

from django.db.models import Min

from ratings.elo import places
from ratings.errors import Refused
from ratings.figures import count
from ratings.files.imports import corrections, starts
from ratings.ladders import services as ladders
from ratings.ledger import actors, bulk, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.members.services import members
from ratings.models import (
    Adjustment,
    Alias,
    AuditEntry,
    Board,
    Event,
    FormerName,
    Import,
    ImportedMember,
    Ladder,
    Match,
    MatchChange,
    Member,
)

# What may point at a member without showing that the club has any use for them.
_NO_TIE = (ImportedMember, FormerName, Alias, AuditEntry)


def undo(
    import_id: int,
    by: Actor,
    *,
    keep_ladder: bool = False,
    progress: ledger.Progress = iter,
) -> str:
    """Returns what was removed, in words."""
    actors.require_admin(by)
    with writing.club():
        imported = Import.objects.filter(pk=import_id).first()
        if imported is None:
            raise Refused("There is no such import. It may already have been undone.")
        entries = list(imported.people.select_related("adjustment"))
        with writing.ladder(imported.ladder_id) as ladder:
            corrected, moved = corrections.take_back(imported)
            games, first_game = _remove_games(imported)
            adjustments = [entry.adjustment for entry in entries if entry.adjustment]
            touched = [*moved, *first_game, *(adjustment.place for adjustment in adjustments)]
            Adjustment.objects.filter(pk__in=imported.people.values("adjustment")).delete()
            Alias.objects.filter(pk__in=imported.people.values("alias")).delete()
            mailed = imported.people.filter(gave_email=True).values("member")
            Member.objects.filter(pk__in=mailed, last_login=None).update(email="")
            imported.delete()
            restarted = starts.take_back(ladder, entries)
            if touched or restarted:
                since = places.BEGINNING if restarted else min(touched)
                ledger.rerate(ladder, since, members=restarted, progress=progress)
        gone = _remove_members({entry.member_id for entry in entries if entry.is_new})
        ratings = len(adjustments) or len(restarted)
        parts = (games, "game"), (corrected, "correction"), (ratings, "rating"), (gone, "member")
        removed = ", ".join(count(*part) for part in parts if part[0]) or "nothing else"
        writing.record(f"Undid an import, removing {removed}.", by, ladder=ladder)
        if imported.made_ladder and not keep_ladder and _is_spare(ladder):
            ladders.delete(ladder, by)
            removed += f" and the ladder {ladder}"
        return removed


def _remove_games(imported: Import) -> tuple[int, list[int]]:
    """Returns how many went, and the place of the first if there was one."""
    matches = Match.objects.filter(imported=imported)
    first = matches.aggregate(first=Min("place"))["first"]
    events = list(Event.objects.filter(pk__in=matches.exclude(event=None).values("event")))
    for event in events:
        if event.matches.exclude(imported=imported).exists():
            raise Refused(
                f"“{event}” has games that were entered since. Delete that event first: "
                "its games stay on the ladder, and the import can then be undone."
            )
    Board.objects.filter(match__imported=imported).update(match=None)
    MatchChange.objects.filter(match__imported=imported).delete()
    games = bulk.delete(matches)
    for event in events:
        event.delete()
    return games, [first] if first else []


def _remove_members(brought_in: Collection[int]) -> int:
    """Those whom the club has since had a use for stay, and pass to any import that has them."""
    plain = Member.objects.filter(
        role=Member.Role.MEMBER, last_login=None, is_erased=False, is_private=False, email=""
    )
    unused = set(plain.values_list("pk", flat=True)).intersection(brought_in)
    for table, field in members.references():
        if unused and table not in _NO_TIE:
            unused.difference_update(
                table._base_manager.order_by().values_list(field, flat=True).distinct()
            )
    unused.difference_update(ImportedMember.objects.values_list("member", flat=True))
    for some in bulk.in_batches(set(brought_in) - unused):
        ImportedMember.objects.filter(member__in=some).update(is_new=True)
    for some in bulk.in_batches(unused):
        doomed = Member.objects.filter(pk__in=some)
        AuditEntry.objects.keep_names(doomed)
        doomed.delete()
    return len(unused)


def _is_spare(ladder: Ladder) -> bool:
    held = "matches", "starting_points", "adjustments", "events", "imports", "seasons", "challenges"
    return Ladder.objects.count() > 1 and not any(getattr(ladder, each).exists() for each in held)
