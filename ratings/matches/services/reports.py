"""What a member does with results: report, edit, withdraw, agree and dispute."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.errors import Refused
from ratings.ledger import actors, checks, outbox, writing
from ratings.ledger.actors import HOST, SCREEN, Actor
from ratings.matches.queries import doubts, duplicates
from ratings.matches.services import intake, matches, paired_games, rewriting
from ratings.matches.services.intake import ASK, Answer, Receipt, Submission, Verdict
from ratings.matches.services.match_changes import change, editing, save
from ratings.matches.services.matches import Action, Status
from ratings.models import Ladder, Mail, Match, Member, Result
from ratings.models.matches import Source
from ratings.scores.scoring import Method

MAX_WAITING = 50  # for each reporter
MAX_WAITING_FROM_SCREEN = 300


def submit(ladder: Ladder, submission: Submission, by: Actor) -> Receipt:
    """Takes a report from a player or from the clubhouse screen."""
    reporter = None if by is SCREEN else actors.require_member(by)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        _check_reporter(submission.result, reporter)
        [receipt] = intake.take(club, ladder, [submission], by, Status.PENDING, current_only=True)
        match, verdict = receipt.match, receipt.verdict
        if verdict is Verdict.NEW:
            _check_waiting_limit(reporter)
            is_trusted = reporter and ladder.confirmation == Ladder.Confirmation.TRUST
            if is_trusted and match.is_checked and not doubts.doubts(match.as_result, club.today):
                [match] = matches.confirm({match.pk: None}, HOST).done
        elif verdict is Verdict.AGREED and reporter and _settles_it(match, ladder, reporter):
            [match] = matches.confirm({match.pk: None}, HOST).done
        if verdict in (Verdict.NEW, Verdict.EDITED):
            _ask_to_check(match, reporter)
        return receipt._replace(match=match)


def report(ladder: Ladder, result: Result, by: Actor, token: str | None = None) -> Match:
    """For a sender who cannot be asked anything. A suspected duplicate waits for an admin."""
    source = Source.SCREEN if by is SCREEN else Source.REPORT
    return submit(ladder, Submission(result, source, None, token), by).match


def may_edit(match: Match, member: Member) -> bool:
    return match.reported_by_id == member.pk and member.pk in match.players and match.is_editable


def may_agree(match: Match, ladder: Ladder, member: Member) -> bool:
    return (
        match.is_pending
        and not match.disputes
        and _is_asked(match, member)
        and (
            not match.changes.filter(action=Action.AGREED, by=member).exists()
            or _settles_it(match, ladder, member)
        )
    )


def may_dispute(match: Match, member: Member) -> bool:
    is_open = match.is_active and not match.disputes
    return is_open and member.pk in match.players and not may_edit(match, member)


def edit(
    match_id: int,
    result: Result,
    by: Member,
    answer: Answer = ASK,
    outside_event: bool | None = None,
    fixture: int | None = None,
) -> Match:
    """Returns the game that the report now is. Without `outside_event`, a board stays as it is."""
    actors.require_member(by)
    with editing(match_id) as (match, ladder):
        _check_editor(match, by)
        _check_reporter(result, by)
        checks.check_members(checks.players_of(result), current=True)
        if answer.same_as:
            withdraw(match.pk, by)
            return submit(ladder, Submission(result, Source.REPORT, answer), by).match
        was, event_id, record = match.as_result, match.event_id, change(match, Action.EDITED, by)
        is_recast = (result.kind == Match.Kind.FRIENDLY) != match.is_friendly
        if event_id and is_recast and not outside_event:
            raise Refused(_("This is a game of an event, so it cannot be made a friendly."))
        if outside_event or fixture in [each.pk for each in paired_games.open_boards(match)]:
            paired_games.release(match)
        if match.disputes and Match(**result._asdict()).sides != match.sides:
            raise Refused(
                _(
                    "This report is in dispute, so its players stay as they are. If it names the "
                    "wrong ones, withdraw it and report again."
                )
            )
        is_moved = rewriting.rewrite(match, ladder, result, answer, match.source or Source.REPORT)
        if outside_event is False or (is_moved and not outside_event):
            paired_games.claim(match, fixture)
        if (result, match.event_id) != (was, event_id):
            record.save()
            save(match)
        essentials = result._replace(score=was.score, note=was.note)
        if ladder.scoring.method == Method.NONE:
            essentials = essentials._replace(scoreline=was.scoreline)
        if essentials != was:
            _ask_to_check(match, by)
        return match


def withdraw(match_id: int, by: Member) -> None:
    actors.require_member(by)
    with editing(match_id) as (match, _ladder):
        _check_editor(match, by)
        if any(sender.member_id != by.pk for sender in duplicates.senders(match)):
            raise Refused(
                _(
                    "Someone else has sent this game in too, so it cannot be withdrawn. Edit the "
                    "result, or leave it to an admin."
                )
            )
        change(match, Action.WITHDRAWN, by).save()
        match.status, match.disputes = Status.WITHDRAWN, 0
        save(match)


def agree(match_id: int, version: int, by: Member) -> Match:
    """Confirms it where the ladder allows that. Elsewhere the admin sees that they agree."""
    actors.require_member(by)
    with editing(match_id, version) as (match, ladder):
        if not may_agree(match, ladder, by):
            raise Refused(_("This result is not yours to confirm."))
        if _settles_it(match, ladder, by):
            actor = by if by.pk in match.opponents_of(match.reported_by_id) else HOST
            [match] = matches.settle({match.pk: version}, actor, "", Status.CONFIRMED).done
        else:
            change(match, Action.AGREED, by).save()
        return match


def dispute(match_id: int, reason: str, by: Member) -> None:
    actors.require_member(by)
    with editing(match_id) as (match, _ladder):
        if not may_dispute(match, by):
            raise Refused(
                _("Only a player can dispute a result that stands and is not in dispute.")
            )
        if not reason.strip():
            raise Refused(_("Say what is wrong with the result."))
        change(match, Action.DISPUTED, by, reason).save()
        match.disputes = 1
        save(match)


def _ask_to_check(match: Match, by: Member | None) -> None:
    others = [each for each in match.players if not by or each != by.pk]
    outbox.post(Mail.Kind.RESULT, others, match.pk)


def _is_asked(match: Match, member: Member) -> bool:
    """Whether they are an opponent of its reporter, or any player where it came from no player."""
    reporter = match.reported_by_id
    return member.pk in (match.opponents_of(reporter) or match.players)


def _settles_it(match: Match, ladder: Ladder, member: Member) -> bool:
    """Whether this player's agreement makes it count."""
    if ladder.confirmation == Ladder.Confirmation.TRUST:
        is_enough = _is_asked(match, member)
    else:
        is_opponent = member.pk in match.opponents_of(match.reported_by_id)
        is_enough = is_opponent and ladder.confirmation == Ladder.Confirmation.OPPONENT
    return is_enough and matches.may_count(match)


def _check_editor(match: Match, by: Member) -> None:
    if not may_edit(match, by):
        raise Refused(_("Only its reporter can change a result, until it is agreed or confirmed."))


def _check_reporter(result: Result, by: Member | None) -> None:
    if by and by.pk not in checks.players_of(result):
        raise Refused(_("You can report only your own games."))


def _check_waiting_limit(by: Member | None) -> None:
    limit = MAX_WAITING if by else MAX_WAITING_FROM_SCREEN
    # An import's rows have no time of report, and do not count.
    waiting = Match.objects.pending().filter(reported_by=by, reported_at__isnull=False)
    if waiting.count() > limit:
        raise Refused(
            ngettext(
                "%(count)d report is already waiting. Ask an admin to confirm it first.",
                "%(count)d reports are already waiting. Ask an admin to confirm them first.",
                limit,
            )
            % {"count": limit}
        )
