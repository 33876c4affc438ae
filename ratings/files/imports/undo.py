"""Taking one import out again, as a whole."""

from collections.abc import Collection

from django.db.models import Min
from django.utils.translation import gettext as _

from ratings.elo import places
from ratings.errors import Refused
from ratings.files import audit
from ratings.files.imports import corrections, groups, phone_numbers, starts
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
    PositionEntry,
    PositionMove,
)
from ratings.positions import services as positions

# A row in one of these tables is no reason to keep a member whom the import added.
_WEAK_REFERENCES = (ImportedMember, FormerName, Alias, AuditEntry, PositionEntry, PositionMove)


def undo(
    import_id: int,
    by: Actor,
    *,
    keep_ladder: bool = False,
    progress: ledger.Progress = iter,
) -> str:
    """Returns a list of what was removed, to follow a colon."""
    actors.require_admin(by)
    with writing.club():
        imported = Import.objects.filter(pk=import_id).first()
        if imported is None:
            raise Refused(_("There is no such import. It may already have been undone."))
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
            phone_numbers.take_back(imported)
            groups.take_back(imported)
            imported.delete()
            restarted = starts.take_back(ladder, entries)
            if touched or restarted:
                since = places.BEGINNING if restarted else min(touched)
                ledger.rerate(ladder, since, members=restarted, progress=progress)
        gone = _remove_members({entry.member_id for entry in entries if entry.is_new})
        counts = {
            "games": games,
            "corrections": corrected,
            "ratings": len(adjustments) or len(restarted),
            "members": gone,
        }
        audit.IMPORT_UNDONE.log(by, ladder=ladder, member=None, **counts)
        removed = audit.list_removed(**counts)
        if imported.made_ladder and not keep_ladder and _is_unused(ladder):
            ladders.delete(ladder, by)
            # Translators: Ends a list, as in "Removed: 2 games, 2 members and the ladder Blitz."
            return _("%(list)s and the ladder %(ladder)s") % {"list": removed, "ladder": ladder}
        return removed


def _remove_games(imported: Import) -> tuple[int, list[int]]:
    """Returns how many went, and the place of the first if there was one."""
    matches = Match.objects.filter(imported=imported)
    first = matches.aggregate(first=Min("place"))["first"]
    events = list(Event.objects.filter(pk__in=matches.exclude(event=None).values("event")))
    for event in events:
        if event.matches.exclude(imported=imported).exists():
            raise Refused(
                _(
                    "“%(event)s” has games that were entered since. Delete that event first: "
                    "its games stay on the ladder, and the import can then be undone."
                )
                % {"event": event}
            )
    Board.objects.filter(match__imported=imported).update(match=None)
    MatchChange.objects.filter(match__imported=imported).delete()
    games = bulk.delete(matches)
    for event in events:
        event.delete()
    return games, [first] if first else []


def _remove_members(added: Collection[int]) -> int:
    """Deletes the members whom nothing else refers to, and returns how many.

    One who stays counts as added by any other import that names them, so its undo can delete them.
    """
    plain = Member.objects.filter(
        role=Member.Role.MEMBER,
        last_login=None,
        is_erased=False,
        is_private=False,
        email="",
        phone="",
    )
    unused = set(plain.values_list("pk", flat=True)).intersection(added)
    for table, field in members.references():
        if unused and table not in _WEAK_REFERENCES:
            unused.difference_update(
                table._base_manager.order_by().values_list(field, flat=True).distinct()
            )
    unused.difference_update(ImportedMember.objects.values_list("member", flat=True))
    for some in bulk.in_batches(set(added) - unused):
        ImportedMember.objects.filter(member__in=some).update(is_new=True)
    for some in bulk.in_batches(unused):
        positions.forget_members(some)
        to_delete = Member.objects.filter(pk__in=some)
        AuditEntry.objects.keep_names(to_delete)
        to_delete.delete()
    return len(unused)


def _is_unused(ladder: Ladder) -> bool:
    held = "matches", "starting_points", "adjustments", "events", "imports", "seasons", "challenges"
    return Ladder.objects.count() > 1 and not any(getattr(ladder, each).exists() for each in held)
