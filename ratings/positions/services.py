"""The entries of a position ladder that are not matches."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import Min, Q
from django.utils.translation import gettext as _

from ratings.elo import places
from ratings.elo.positions import OFF, Kind
from ratings.errors import Refused
from ratings.ledger import actors, checks, positions, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.ledger.audit import change_settings
from ratings.ledger.describe import full_day
from ratings.ledger.table import Unranked, table
from ratings.models import Challenge, Club, Ladder, Member, PositionEntry, PositionMove
from ratings.models.ladders import POSITION_SETTINGS
from ratings.models.positions import MAX_REASON_LENGTH
from ratings.positions import audit

UNDOABLE = (Kind.MOVE, Kind.WALKOVER)


def start(
    ladder: Ladder,
    order: Sequence[int] | None,
    day: date,
    by: Actor,
    *,
    settings: Mapping[str, Any] | None = None,
) -> None:
    """Ranks a ladder by position, from the end of a day. Without an order, it is by rating."""
    actors.require_admin(by)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        _check_start(club, ladder, day)
        if order is None:
            order = _by_rating(club, ladder, day)
        elif len(set(order)) < len(order):
            raise Refused(_("Each player can have only one position."))
        checks.check_members(order)
        change_settings(ladder, settings or {}, by)
        ladder.ranked_by = Ladder.RankedBy.POSITION
        ladder.save(update_fields=["ranked_by"])
        departed = Member.objects.exclude(left_on=None).values_list("pk", "left_on")
        PositionEntry.objects.bulk_create(
            [
                _entry(ladder, Kind.START, day, **_rules(ladder)),
                *(_entry(ladder, Kind.FIRST, day, member_id=member) for member in order),
                *(
                    _entry(ladder, Kind.LEAVE, max(day, left_on or day), member_id=member)
                    for member, left_on in departed
                ),
            ]
        )
        audit.STARTED.log(by, ladder=ladder, day=day)
        # An earlier spell of positions has no stored output while the ladder is ranked by rating.
        ledger.rerate(ladder, ladder.position_entries.earliest("place").place)


def stop(ladder: Ladder, by: Actor) -> None:
    """Ranks by rating again, with the usual rules for challenges. The entries stay."""
    actors.require_admin(by)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        _require_positions(ladder)
        usual = {name: getattr(Ladder(), name) for name in POSITION_SETTINGS}
        change_settings(ladder, {k: v for k, v in usual.items() if getattr(ladder, k) != v}, by)
        _drop_coming_walkovers(club, ladder)
        _entry(ladder, Kind.STOP, club.today).save()
        ladder.ranked_by = Ladder.RankedBy.RATING
        ladder.save(update_fields=["ranked_by"])
        ledger.forget_positions(ladder)
        audit.STOPPED.log(by, ladder=ladder)


def change_rules(ladder: Ladder, changes: Mapping[str, Any], by: Actor) -> None:
    actors.require_admin(by)
    with writing.ladder(ladder) as ladder:
        _require_positions(ladder)
        change_settings(ladder, changes, by)
        follow_settings(ladder)


def follow_settings(ladder: Ladder) -> None:
    """New rules hold from now on, and leave earlier moves alone."""
    if not ladder.by_position:
        return
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        if not ladder.walkovers:
            _drop_coming_walkovers(club, ladder)
        now = positions.before(ladder, places.after(club.today))
        if {"method": now.method, "reach": now.reach} != _rules(ladder):
            _add(ladder, Kind.RULES, club.today, **_rules(ladder))


def move(ladder: Ladder, member: int, position: int, reason: str, by: Actor) -> None:
    """Puts a member at a position today or, with `OFF`, takes them off until their next match."""
    actors.require_admin(by)
    if not reason.strip():
        raise Refused(_("A move needs a reason, which members will see."))
    checks.check_text(reason, "reason", MAX_REASON_LENGTH)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        _require_positions(ladder)
        checks.check_members([member], current=True)
        now = positions.before(ladder, places.after(club.today))
        bottom = len(now.order) + (now.of(member) == OFF)
        if not OFF <= position <= bottom:
            raise Refused(_("The lowest position is %(bottom)d.") % {"bottom": bottom})
        if position == now.of(member):
            raise Refused(_("That is where they already are."))
        _add(ladder, Kind.MOVE, club.today, member_id=member, position=position, reason=reason)
        action = audit.MOVED if position else audit.TAKEN_OFF
        action.log(by, ladder=ladder, member=member, position=position)


def undo(ladder: Ladder, entry_id: int, by: Actor) -> None:
    """Takes out an admin's move or a challenge's walkover, and replays what followed."""
    actors.require_admin(by)
    with writing.ladder(ladder) as ladder:
        entry = ladder.position_entries.filter(pk=entry_id, kind__in=UNDOABLE).first()
        if entry is None:
            raise Refused(_("This has already been undone."))
        action = audit.MOVE_UNDONE if entry.kind == Kind.MOVE else audit.WALKOVER_UNDONE
        action.log(by, ladder=ladder, member=entry.member_id, day=entry.day)
        entry.delete()
        ledger.rerate(ladder, entry.place)


def set_walkover(ladder: Ladder, challenge: Challenge, day: date | None) -> None:
    """The challenger wins unplayed on this day, or on none, if the ladder has such walkovers."""
    if not ladder.by_position:
        return
    with writing.ladder(ladder) as ladder:
        if old := ladder.position_entries.filter(challenge=challenge).first():
            old.delete()
            ledger.rerate(ladder, old.place)
        if day and ladder.walkovers:
            _add(ladder, Kind.WALKOVER, day, member_id=challenge.challenger_id, challenge=challenge)


def follow_membership(member: Member) -> None:
    """A leaver's place closes up, and someone who comes back starts at the bottom."""
    for each in Ladder.objects.filter(ranked_by=Ladder.RankedBy.POSITION):
        with writing.lock() as club:
            has_left = member.pk in positions.before(each, places.after(club.today)).gone
            if has_left == bool(member.left_on):
                continue
            with writing.ladder(each) as ladder:
                if member.left_on:
                    _add(ladder, Kind.LEAVE, club.today, member=member)
                else:
                    _come_back(club, ladder, member)


def forget_members(members: Collection[int]) -> None:
    """For members who are about to be deleted, and whose places close up."""
    theirs = PositionEntry.objects.filter(
        Q(member__in=members) | Q(challenge__opponent__in=members)
    )
    firsts = list(theirs.order_by().values_list("ladder").annotate(first=Min("place")))
    if firsts:
        theirs.delete()
    for ladder in Ladder.objects.filter(pk__in=dict(firsts)):
        ledger.rerate(ladder, dict(firsts)[ladder.pk])


def _come_back(club: Club, ladder: Ladder, member: Member) -> None:
    leaving = ladder.position_entries.filter(member=member, kind=Kind.LEAVE).latest("place")
    if PositionMove.objects.filter(ladder=ladder, place=leaving.place).exists():
        _add(ladder, Kind.RETURN, club.today, member=member)
    else:  # They had no position, and get one by playing, as any newcomer does.
        leaving.delete()
        ledger.rerate(ladder, leaving.place)


def _check_start(club: Club, ladder: Ladder, day: date) -> None:
    if ladder.doubles:
        raise Refused(_("Only a singles ladder can be ranked by position."))
    if ladder.by_position:
        raise Refused(_("%(ladder)s is already ranked by position.") % {"ladder": ladder})
    checks.check_day(day, club.today)
    if (last := ladder.position_entries.last()) and day < last.day:
        why = _("This ladder was ranked by position until %(day)s. Start on that day or later.")
        raise Refused(why % {"day": full_day(last.day)})


def _require_positions(ladder: Ladder) -> None:
    if not ladder.by_position:
        raise Refused(_("%(ladder)s is ranked by rating.") % {"ladder": ladder})


def _by_rating(club: Club, ladder: Ladder, day: date) -> list[int]:
    then = table(club, ladder, day)
    placing = [each for each in then.unranked if then.why_unranked(each) == Unranked.PLACING]
    players = sorted([*then.ranked, *placing], key=lambda each: -each.rating)
    return [each.member for each in players]


def _rules(ladder: Ladder) -> dict[str, Any]:
    reach = ladder.challenge_reach if ladder.only_within_reach else None
    return {"method": ladder.position_method, "reach": reach}


def _drop_coming_walkovers(club: Club, ladder: Ladder) -> None:
    tomorrow = places.after(club.today)
    if ladder.position_entries.filter(kind=Kind.WALKOVER, place__gte=tomorrow).delete()[0]:
        ledger.rerate(ladder, tomorrow)


def _entry(ladder: Ladder, kind: Kind, day: date, **fields: Any) -> PositionEntry:
    return PositionEntry(ladder=ladder, kind=kind.value, place=ladder.next_place(day), **fields)


def _add(ladder: Ladder, kind: Kind, day: date, **fields: Any) -> None:
    entry = _entry(ladder, kind, day, **fields)
    entry.save()
    ledger.rerate(ladder, entry.place)
