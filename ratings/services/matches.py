"""What an admin does with results: enter, confirm, reject, correct, void, restore and reorder."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from ratings.elo import places
from ratings.errors import Refused
from ratings.models import Ladder, Match, MatchChange, Member, Result
from ratings.services import actors, checks, ledger, paired_games, writing
from ratings.services.actors import Actor

Action = MatchChange.Action
Status = Match.Status

# Each match's id, with the version that was on the screen; None takes it as it is.
Seen = Mapping[int, int | None]


class Outcome(NamedTuple):
    done: list[Match]
    left: list[tuple[Match, str]]  # each with the reason why it was left alone


def enter(
    ladder: Ladder,
    results: Sequence[Result],
    by: Actor,
    *,
    token: str | None = None,
    event: int | None = None,
) -> list[Match]:
    """Adds confirmed matches, all or none. The same token again adds nothing."""
    actors.require_admin(by)
    with writing.ladder(ladder) as ladder:
        if token and Match.objects.filter(token=token).exists():
            return []
        matches = [
            add(
                ladder, result, by, status=Status.CONFIRMED, token=None if n else token, event=event
            )
            for n, result in enumerate(results)
        ]
        MatchChange.objects.bulk_create(change(match, Action.ENTERED, by) for match in matches)
        rerate(ladder, matches)
        return matches


def confirm(seen: Seen, by: Actor, reason: str = "") -> Outcome:
    """Confirms reports. For a confirmed match in dispute, it rules that the result stands."""
    return _decide(seen, by, reason, Status.CONFIRMED)


def reject(seen: Seen, by: Actor, reason: str = "") -> Outcome:
    return _decide(seen, by, reason, Status.REJECTED)


def correct(
    match_id: int,
    result: Result,
    by: Actor,
    reason: str = "",
    version: int | None = None,
) -> Match:
    """Changes a waiting or confirmed match, which also settles a dispute over it."""
    actors.require_admin(by)
    with editing(match_id, version) as (match, ladder):
        if not match.stands:
            raise Refused(f"This result is {match.status}. Restore it first.")
        if result == match.as_result:
            return match
        was = match.place
        change(match, Action.CORRECTED, by, reason).save()
        rewrite(match, ladder, result)
        if match.is_confirmed:
            with writing.lock() as club:
                match.corrected_on = club.today
            match.disputes = 0
        save(match)
        if match.is_confirmed:
            ledger.rerate(ladder, min(was, match.place), events=[match.event_id])
            _log("Corrected", match, ladder, by)
        return match


def void(match_id: int, by: Actor, reason: str = "", version: int | None = None) -> Match:
    actors.require_admin(by)
    with editing(match_id, version) as (match, ladder):
        if not match.is_confirmed:
            raise Refused("Only a confirmed result can be voided.")
        change(match, Action.VOIDED, by, reason).save()
        match.status, match.disputes = Status.VOID, 0
        save(match)
        rerate(ladder, [match])
        _log("Voided", match, ladder, by)
        return match


def restore(match_id: int, by: Actor, reason: str = "", version: int | None = None) -> Match:
    """Makes a void or rejected result count after all, at its old place."""
    actors.require_admin(by)
    with editing(match_id, version) as (match, ladder):
        if not match.can_be_restored:
            raise Refused("Only a void or rejected result outside an event can be restored.")
        _check(ladder, match.as_result)
        change(match, Action.CONFIRMED, by, reason).save()
        match.status = Status.CONFIRMED
        save(match)
        rerate(ladder, [match])
        _log("Restored", match, ladder, by)
        return match


def _log(done: str, match: Match, ladder: Ladder, by: Actor) -> None:
    # No names: the log would keep them through a renaming and an erasure.
    writing.record(f"{done} a result of {match.played_on}.", by, ladder=ladder)


def reorder(ladder: Ladder, day: date, order: Sequence[int], by: Actor) -> None:
    """Puts a day's confirmed matches in this order."""
    actors.require_admin(by)
    with writing.ladder(ladder) as ladder:
        matches = Match.objects.filter(ladder=ladder, played_on=day).confirmed().in_bulk()
        if sorted(order) != sorted(matches):
            raise Refused("The results of that day have changed meanwhile. Look at them again.")
        moved = []
        for pk, place in zip(order, sorted(each.place for each in matches.values()), strict=True):
            if (match := matches[pk]).place != place:
                change(match, Action.MOVED, by).save()
                match.place = place
                save(match)
                moved.append(match)
        rerate(ladder, moved)


def _decide(seen: Seen, by: Actor, reason: str, status: Match.Status) -> Outcome:
    actors.require_confirmer(by)
    return settle(seen, by, reason, status)


def settle(seen: Seen, by: Actor, reason: str, status: Match.Status) -> Outcome:
    """For a service that has checked that `by` may decide on these matches."""
    outcome = Outcome([], [])
    with writing.lock():
        by_ladder = defaultdict(list)
        for match in Match.objects.filter(pk__in=seen).oldest_first():
            if why_not := _why_not(match, seen[match.pk], status, by):
                outcome.left.append((match, why_not))
            else:
                by_ladder[match.ladder_id].append(match)
        for ladder_id, matches in by_ladder.items():
            with writing.ladder(ladder_id) as ladder:
                newly = [match for match in matches if match.is_pending]
                MatchChange.objects.bulk_create(
                    change(match, _action(match, status), by, reason) for match in matches
                )
                for match in matches:
                    match.status, match.disputes = status, 0
                    save(match, "status", "disputes")
                if status == Status.CONFIRMED:
                    rerate(ladder, newly)
            outcome.done.extend(matches)
    return outcome


def _action(match: Match, status: Match.Status) -> str:
    if status == Status.REJECTED:
        return Action.REJECTED
    return Action.UPHELD if match.disputes else Action.CONFIRMED


def _why_not(match: Match, version: int | None, status: Match.Status, by: Actor) -> str:
    if match.is_confirmed and status == Status.REJECTED:
        return "It is confirmed, so void it instead."
    if not (match.is_pending or match.disputes):
        return f"It was already {match.status}."
    if version not in (None, match.version):
        return "It changed after you opened the list. Look at it again."
    if actors.is_admin(by):
        return ""
    if match.disputes:
        return "It is in dispute, so it is for an admin to rule on."
    if isinstance(by, Member) and by.pk in match.players:
        is_opponent = by.pk in match.opponents_of(match.reported_by_id)
        if not (is_opponent and status == Status.CONFIRMED):
            return "You played in it, so it is for someone else to decide."
    return ""


# The rest is shared with the services that members call.


def add(
    ladder: Ladder,
    result: Result,
    by: Actor,
    *,
    status: Match.Status,
    token: str | None,
    event: int | None,
) -> Match:
    _check(ladder, result)
    match = Match.objects.create(
        **result._asdict(),
        ladder=ladder,
        place=ladder.next_place(result.played_on),
        status=status,
        reported_by=actors.member_of(by),
        reported_at=timezone.now(),
        token=token or None,
        event_id=event,
    )
    paired_games.claim(match)
    return match


@contextmanager
def editing(match_id: int, version: int | None = None) -> Iterator[tuple[Match, Ladder]]:
    """A match as it is now, with its ladder open for writing."""
    with writing.lock():
        match = Match.objects.filter(pk=match_id).first()
        if match is None:
            raise Refused("This result no longer exists.")
        if version not in (None, match.version):
            raise Refused("This result changed after you opened it. Look at it again.")
        with writing.ladder(match.ladder_id) as ladder:
            yield match, ladder


def rewrite(match: Match, ladder: Ladder, result: Result) -> None:
    _check(ladder, result)
    if match.event_id and set(checks.players_of(result)) != set(match.players):
        raise Refused("This game belongs to an event, so its players are those of its board.")
    for field, value in result._asdict().items():
        setattr(match, field, value)
    match.place = places.moved(match.place, match.played_on)
    paired_games.claim(match)


def change(match: Match, action: str, by: Actor, reason: str = "") -> MatchChange:
    """The record of an act, to be made before the act changes the match."""
    checks.check_text(reason, "reason")
    return MatchChange(
        **match.as_result._asdict(),
        match=match,
        action=action,
        by=actors.member_of(by),
        reason=reason,
    )


def save(match: Match, *fields: str) -> None:
    match.version += 1
    match.save(update_fields=["version", *fields] if fields else None)


def rerate(ladder: Ladder, matches: Sequence[Match]) -> None:
    if matches:
        events = {match.event_id for match in matches}
        ledger.rerate(ladder, min(match.place for match in matches), events=events)


def _check(ladder: Ladder, result: Result) -> None:
    with writing.lock() as club:
        checks.check_result(ladder, result, club.today)
        checks.check_members(checks.players_of(result))
