"""What a member does with results: report, edit, withdraw, agree and dispute."""

from datetime import timedelta

from django.utils import timezone

from ratings.errors import Refused
from ratings.models import Ladder, Mail, Match, Member, Result
from ratings.services import actors, checks, matches, outbox, writing
from ratings.services.actors import HOST, SCREEN, Actor
from ratings.services.matches import Action, Status

ECHO = timedelta(hours=1)
MOST_WAITING = 50  # for each reporter
MOST_WAITING_FROM_SCREEN = 300


def report(
    ladder: Ladder,
    result: Result,
    by: Actor,
    token: str | None = None,
    *,
    event: int | None = None,
) -> Match:
    """Takes a report from a player or from the clubhouse screen."""
    reporter = None if by is SCREEN else actors.require_member(by)
    with writing.ladder(ladder) as ladder:
        if token and (sent := Match.objects.filter(token=token).first()):
            if sent.as_result == result and sent.reported_by_id == (reporter and reporter.pk):
                return sent
            raise AlreadySent(
                "This form was already sent with another result. If this is one more game, "
                "send it again. If the first was a mistake, edit that one under Results."
            )
        _check_reporter(result, reporter)
        _check_room(reporter)
        match = matches.add(ladder, result, by, status=Status.PENDING, token=token, event=event)
        is_trusted = ladder.confirmation == Ladder.Confirmation.TRUST
        if reporter and is_trusted and not _echoes(match, reporter):
            [match] = matches.confirm({match.pk: None}, HOST).done
        _ask_to_check(match, reporter)
        return match


class AlreadySent(Refused):
    pass


def may_edit(match: Match, member: Member) -> bool:
    return match.is_pending and match.reported_by_id == member.pk and member.pk in match.players


def may_agree(match: Match, ladder: Ladder, member: Member) -> bool:
    return (
        match.is_pending
        and not match.disputes
        and ladder.confirmation == Ladder.Confirmation.OPPONENT
        and member.pk in match.opponents_of(match.reported_by_id)
    )


def may_dispute(match: Match, member: Member) -> bool:
    is_open = match.stands and not match.disputes
    return is_open and member.pk in match.players and not may_edit(match, member)


def edit(match_id: int, result: Result, by: Member) -> Match:
    actors.require_member(by)
    with matches.editing(match_id) as (match, ladder):
        _check_editor(match, by)
        _check_reporter(result, by)
        if result != match.as_result:
            is_news = result._replace(score=match.score, note=match.note) != match.as_result
            matches.change(match, Action.EDITED, by).save()
            matches.rewrite(match, ladder, result)
            matches.save(match)
            if is_news:
                _ask_to_check(match, by)
        return match


def withdraw(match_id: int, by: Member) -> None:
    actors.require_member(by)
    with matches.editing(match_id) as (match, _):
        _check_editor(match, by)
        matches.change(match, Action.WITHDRAWN, by).save()
        match.status, match.disputes = Status.WITHDRAWN, 0
        matches.save(match)


def agree(match_id: int, version: int, by: Member) -> None:
    actors.require_member(by)
    with matches.editing(match_id, version) as (match, ladder):
        if not may_agree(match, ladder, by):
            raise Refused("This result is not yours to confirm.")
        matches.settle({match.pk: version}, by, "", Status.CONFIRMED)


def dispute(match_id: int, reason: str, by: Member) -> None:
    actors.require_member(by)
    with matches.editing(match_id) as (match, _):
        if not may_dispute(match, by):
            raise Refused("Only a player can dispute a result that stands and is not in dispute.")
        if not reason.strip():
            raise Refused("Say what is wrong with the result.")
        matches.change(match, Action.DISPUTED, by, reason).save()
        match.disputes = 1
        matches.save(match)


def _ask_to_check(match: Match, by: Member | None) -> None:
    others = [each for each in match.players if not by or each != by.pk]
    outbox.post(Mail.Kind.RESULT, others, match.pk)


def _echoes(match: Match, by: Member) -> bool:
    """Whether the other side has just reported the same result, which would then count twice."""
    theirs = Match.objects.filter(
        ladder=match.ladder_id,
        reported_by__in=match.opponents_of(by.pk),
        played_on=match.played_on,
        reported_at__gte=timezone.now() - ECHO,
    )
    return any(
        other.stands
        and set(other.players) == set(match.players)
        and other.points_of(by.pk) == match.points_of(by.pk)
        for other in theirs
    )


def _check_editor(match: Match, by: Member) -> None:
    if not may_edit(match, by):
        raise Refused("Only its reporter can change a result, and only while it waits.")


def _check_reporter(result: Result, by: Member | None) -> None:
    players = checks.players_of(result)
    if by and by.pk not in players:
        raise Refused("You can report only your own games.")
    checks.check_members(players, current=True)


def _check_room(by: Member | None) -> None:
    most = MOST_WAITING if by else MOST_WAITING_FROM_SCREEN
    # An import's rows have no time of report, and do not count.
    waiting = Match.objects.pending().filter(reported_by=by, reported_at__isnull=False)
    if waiting.count() >= most:
        raise Refused(f"{most} reports are already waiting. Ask an admin to confirm them first.")
