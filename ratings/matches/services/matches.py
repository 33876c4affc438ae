"""What an admin does with results: enter, confirm, reject, correct, void, restore and reorder."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.errors import Refused
from ratings.ledger import actors, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.matches import audit
from ratings.matches.queries import duplicates
from ratings.matches.services import intake, paired_games, rewriting
from ratings.matches.services.intake import ANOTHER, ASK, Answer, Receipt, Submission, Verdict
from ratings.matches.services.match_changes import change, editing, rerate, save
from ratings.models import Ladder, Match, MatchChange, Member, Result
from ratings.models.matches import Source

Action = MatchChange.Action
Status = Match.Status

# Each match's id, with the version that was on the screen; None takes it as it is.
Seen = Mapping[int, int | None]

_NOT_ACTIVE = {
    Status.REJECTED: gettext_lazy("This result is rejected. Restore it first."),
    Status.WITHDRAWN: gettext_lazy("This result is withdrawn. Restore it first."),
    Status.VOID: gettext_lazy("This result is void. Restore it first."),
}
_ALREADY_DECIDED = {
    Status.CONFIRMED: gettext_lazy("It was already confirmed."),
    Status.REJECTED: gettext_lazy("It was already rejected."),
    Status.WITHDRAWN: gettext_lazy("It was already withdrawn."),
    Status.VOID: gettext_lazy("It was already void."),
}


class Decisions(NamedTuple):
    done: list[Match]
    left: list[tuple[Match, str]]  # each with the reason why it was left alone


def take(ladder: Ladder, submissions: Sequence[Submission], by: Actor) -> list[Receipt]:
    """Stores an admin's results, all or none. They count at once, as do reports that they match."""
    actors.require_admin(by)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        receipts = intake.take(club, ladder, submissions, by, Status.CONFIRMED)
        new = [x.match for x in receipts if x.verdict is Verdict.NEW and x.match.is_confirmed]
        MatchChange.objects.bulk_create(change(match, Action.ENTERED, by) for match in new)
        rerate(ladder, new)
        for match, verdict, _board in receipts:
            if verdict is Verdict.AGREED and may_count(match):
                confirm({match.pk: None}, by)
                match.refresh_from_db()
        return receipts


def enter(
    ladder: Ladder, results: Sequence[Result], by: Actor, *, event: int | None = None
) -> list[Match]:
    """Adds confirmed matches that the caller knows to be new, so nothing is asked."""
    submissions = [Submission(each, Source.SLIP, ANOTHER, event_id=event) for each in results]
    return [receipt.match for receipt in take(ladder, submissions, by)]


def may_count(match: Match) -> bool:
    """Whether agreement or trust can confirm it. A dispute or a suspect needs an admin's ruling."""
    return match.is_pending and not match.disputes and not duplicates.is_suspect(match)


def confirm(seen: Seen, by: Actor, reason: str = "") -> Decisions:
    """Confirms reports. For a confirmed match in dispute, it rules that the result stands."""
    return _decide(seen, by, reason, Status.CONFIRMED)


def reject(seen: Seen, by: Actor, reason: str = "") -> Decisions:
    return _decide(seen, by, reason, Status.REJECTED)


def correct(
    match_id: int,
    result: Result,
    by: Actor,
    reason: str = "",
    version: int | None = None,
    answer: Answer = ASK,
) -> Match:
    """Changes a waiting or confirmed match, which also settles a dispute over it."""
    actors.require_admin(by)
    with editing(match_id, version) as (match, ladder):
        if not match.is_active:
            raise Refused(_NOT_ACTIVE[Status(match.status)])
        if result == match.as_result:
            return match
        was = match.place
        change(match, Action.CORRECTED, by, reason).save()
        if rewriting.rewrite(match, ladder, result, answer):
            paired_games.claim(match)
        if match.is_confirmed:
            with writing.lock() as club:
                match.corrected_on = club.today
            match.disputes = 0
        save(match)
        if match.is_confirmed:
            ledger.rerate(ladder, min(was, match.place), events=[match.event_id])
            audit.RESULT_CORRECTED.log(by, ladder=ladder, day=match.played_on)
        return match


def void(match_id: int, by: Actor, reason: str = "", version: int | None = None) -> Match:
    actors.require_admin(by)
    with editing(match_id, version) as (match, ladder):
        if not match.is_confirmed:
            raise Refused(_("Only a confirmed result can be voided."))
        change(match, Action.VOIDED, by, reason).save()
        match.status, match.disputes = Status.VOID, 0
        save(match)
        rerate(ladder, [match])
        audit.RESULT_VOIDED.log(by, ladder=ladder, day=match.played_on)
        return match


def restore(
    match_id: int, by: Actor, reason: str = "", version: int | None = None, answer: Answer = ASK
) -> Match:
    """Makes a void or rejected result count after all, at its old place."""
    actors.require_admin(by)
    with editing(match_id, version) as (match, ladder):
        if not match.can_be_restored:
            raise Refused(_("Only a void or rejected result outside an event can be restored."))
        rewriting.check_not_repeated(match, ladder, answer)
        change(match, Action.RESTORED, by, reason).save()
        match.status, match.is_checked = Status.CONFIRMED, True
        save(match)
        rerate(ladder, [match])
        audit.RESULT_RESTORED.log(by, ladder=ladder, day=match.played_on)
        return match


def reorder(ladder: Ladder, day: date, order: Sequence[int], by: Actor) -> None:
    """Puts a day's confirmed matches in this order."""
    actors.require_admin(by)
    with writing.ladder(ladder) as ladder:
        matches = Match.objects.filter(ladder=ladder, played_on=day).confirmed().in_bulk()
        if sorted(order) != sorted(matches):
            raise Refused(_("The results of that day have changed meanwhile. Look at them again."))
        moved = []
        for pk, place in zip(order, sorted(each.place for each in matches.values()), strict=True):
            if (match := matches[pk]).place != place:
                change(match, Action.MOVED, by).save()
                match.place = place
                save(match)
                moved.append(match)
        rerate(ladder, moved)


def _decide(seen: Seen, by: Actor, reason: str, status: Match.Status) -> Decisions:
    actors.require_confirmer(by)
    return settle(seen, by, reason, status)


def settle(seen: Seen, by: Actor, reason: str, status: Match.Status) -> Decisions:
    """For a service that has checked that `by` may decide on these matches."""
    outcome = Decisions([], [])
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
                twins = duplicates.redundant(matches) if status == Status.REJECTED else set()
                MatchChange.objects.bulk_create(
                    change(match, _action(match, status, match.pk in twins), by, reason)
                    for match in matches
                )
                for match in matches:
                    match.status, match.disputes = status, 0
                    save(match, "status", "disputes")
                if status == Status.CONFIRMED:
                    rerate(ladder, newly)
            outcome.done.extend(matches)
    return outcome


def _action(match: Match, status: Match.Status, has_twin: bool) -> str:
    if status == Status.REJECTED:
        return Action.DUPLICATE if has_twin else Action.REJECTED
    return Action.UPHELD if match.disputes else Action.CONFIRMED


def _why_not(match: Match, version: int | None, status: Match.Status, by: Actor) -> str:
    if match.is_confirmed and status == Status.REJECTED:
        return _("It is confirmed, so void it instead.")
    if not (match.is_pending or match.disputes):
        return str(_ALREADY_DECIDED[Status(match.status)])
    if version not in (None, match.version):
        return _("It changed after you opened the list. Look at it again.")
    if actors.is_admin(by):
        return ""
    if match.disputes:
        return _("It is in dispute, so it is for an admin to rule on.")
    if isinstance(by, Member) and by.pk in match.players:
        is_opponent = by.pk in match.opponents_of(match.reported_by_id)
        if not (is_opponent and status == Status.CONFIRMED):
            return _("You played in it, so it is for someone else to decide.")
    return ""
