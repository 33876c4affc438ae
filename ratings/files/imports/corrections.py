"""Correcting what an earlier import stored, and taking that back. The caller re-rates."""

from collections.abc import Mapping, Sequence
from datetime import date

from ratings import names
from ratings.elo import places
from ratings.files.imports import spellings
from ratings.files.imports.known import Change
from ratings.ledger import bulk
from ratings.ledger.actors import Actor
from ratings.matches.services import matches
from ratings.models import Alias, Import, Match, MatchChange, Member, Result
from ratings.models.imports import ImportedCorrection

Action, Status = MatchChange.Action, Match.Status

REASON = MatchChange.Reason.IMPORTED

# When a row says that its game was not played: the action and the new status, by the old status.
_CANCELLING = {
    Status.CONFIRMED.value: (Action.VOIDED, Status.VOID),
    Status.PENDING.value: (Action.REJECTED, Status.REJECTED),
}
_STATUS_BEFORE = {action.value: status for status, (action, _) in _CANCELLING.items()}


def correct_games(imported: Import, changes: Sequence[Change], by: Actor, today: date) -> list[int]:
    """Returns the places touched."""
    results, touched = {change.stored.id: change.result for change in changes}, []
    for some in bulk.in_batches(results):
        records = []
        for match in Match.objects.filter(pk__in=some):
            touched.append(match.place)
            if result := results[match.pk]:
                records.append(matches.change(match, Action.CORRECTED, by, REASON))
                # The note stays, since an erasure may have emptied it.
                _rewrite(match, result._replace(note=match.note))
                match.corrected_on = today if match.is_confirmed else None
            else:
                action, status = _CANCELLING[match.status]
                records.append(matches.change(match, action, by, REASON))
                match.status, match.disputes = status, 0
            matches.save(match)
            touched.append(match.place)
        ImportedCorrection.objects.bulk_create(
            ImportedCorrection(imported=imported, change=record)
            for record in MatchChange.objects.bulk_create(records)
        )
    return touched


def correct_names(imported: Import, right: Mapping[int, str]) -> None:
    for member, name in right.items():
        renamed = Member.objects.get(pk=member)
        old = {"member": renamed, "name": renamed.name}
        alias, _ = Alias.objects.update_or_create(key=renamed.key, defaults=old)
        imported.people.create(member=renamed, alias=alias, renamed=True)
        _rename(member, name)


def take_back(imported: Import) -> tuple[int, list[int]]:
    """Returns how many were taken back, and the places touched. What was changed since stays."""
    taken, touched = 0, []
    for entry in imported.people.filter(renamed=True).select_related("alias", "member"):
        if entry.alias and entry.alias.name in spellings.garbled(entry.member.name):
            _rename(entry.member_id, entry.alias.name)
            taken += 1
    ids = MatchChange.objects.filter(correction__imported=imported).values_list("pk", flat=True)
    for some in bulk.in_batches(ids):
        records = MatchChange.objects.filter(pk__in=some)
        for record in records.select_related("match").prefetch_related("match__changes"):
            match, was = record.match, record.match.place
            if _restore(match, record):
                matches.save(match)
                touched += [was, match.place]
                taken += 1
        records.delete()
    return taken, touched


def _restore(match: Match, record: MatchChange) -> bool:
    others = [each for each in match.changes.all() if each != record]
    later = [each for each in others if each.pk > record.pk]
    if record.action != Action.CORRECTED:
        if not later:
            match.status = _STATUS_BEFORE[record.action]
        return not later
    # A record holds the game as it was before that change. With this correction gone, the
    # later records must hold the uncorrected game.
    for each in later:
        sides_swap = record.player1_id in each.side2
        if sides_swap and each.sent_result is not None:
            each.sent_result = 1 - each.sent_result
        _set(each, record.as_result._replace(note=each.note))
        each.save()
        if each.action in (Action.CORRECTED, Action.EDITED):
            return False
    _rewrite(match, record.as_result._replace(note=match.note))
    if all(each.action != Action.CORRECTED for each in others):
        match.corrected_on = None
    return True


def _set(row: Match | MatchChange, result: Result) -> None:
    for field, value in result._asdict().items():
        setattr(row, field, value)


def _rewrite(match: Match, result: Result) -> None:
    _set(match, result)
    match.place = places.moved(match.place, match.played_on)


def _rename(member: int, name: str) -> None:
    Member.objects.filter(pk=member).update(name=name, key=names.key(name))
