"""A board's result from the clubhouse screen, which can be taken back for a moment."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from ratings.competitions.services import board_reports
from ratings.errors import NotAllowed, Refused
from ratings.ledger import outbox, writing
from ratings.ledger.actors import SCREEN, Actor
from ratings.matches.services.intake import ASK, Answer
from ratings.matches.services.match_changes import change, editing, save
from ratings.models import Ladder, Mail, Match, MatchChange
from ratings.models.matches import Source

TIME_TO_UNDO = timedelta(minutes=1)
# Longer, so that an undo at the last moment still comes before the email.
EMAIL_WAITS = 2 * TIME_TO_UNDO


class Tap(NamedTuple):
    """A match as a tap left it. Whatever anyone does to it next changes one of these."""

    match_id: int
    version: int
    change_id: int  # the dispute that it raised, or 0 where it made the match


def tap(
    ladder: Ladder,
    board_id: int,
    pair: str,
    by: Actor,
    last: Tap | None = None,
    answer: Answer = ASK,
    **told: Any,
) -> tuple[Match, Tap | None]:
    """Reports as `board_reports.report` does. Returns the match, and what there is to undo.

    `last` is this tablet's tap before.
    """
    _require_screen(by)
    with writing.lock(), writing.ladder(ladder) as ladder:
        board = board_reports.find(ladder, board_id, pair)
        had = board.game
        if answer == ASK:  # A pair who meet again are not asked about the game on their last board.
            earlier = board.round.event.matches.of(board.first_id)
            answer = Answer(another=frozenset(earlier.values_list("pk", flat=True)))
        match = board_reports.report(ladder, board_id, pair, by=by, answer=answer, **told)
        left = _as_left(match)
        if had is None:
            if answer.same_as == match.pk:
                return match, None
            outbox.hold(Mail.Kind.RESULT, match.pk, EMAIL_WAITS)
            return match, left
        if left == last or (match.disputes and not had.disputes and left.change_id):
            return match, left
        if match.is_pending and not left.change_id:
            # Another tablet says the same, so the result is not the first one's to take back.
            agreement = change(match, MatchChange.Action.AGREED, by)
            agreement.source = Source.SCREEN
            agreement.save()
        return match, None


def undo(tapped: Tap, by: Actor) -> None:
    """The screen's reports wait for confirmation, so there is never a rating to put back."""
    _require_screen(by)
    with editing(tapped.match_id) as (match, _ladder):
        if _as_left(match) != tapped or not match.is_active:
            raise too_late()
        if tapped.change_id:
            match.changes.filter(pk=tapped.change_id).delete()
        elif match.is_pending:
            change(match, MatchChange.Action.WITHDRAWN, by).save()
            match.status = Match.Status.WITHDRAWN
        else:
            raise too_late()
        match.disputes = 0
        save(match)


def too_late() -> Refused:
    return Refused(_("It is too late to undo that. Ask the organiser to change it."))


def _as_left(match: Match) -> Tap:
    latest = MatchChange.objects.filter(match=match).aggregate(latest=Max("pk"))["latest"]
    return Tap(match.pk, match.version, latest or 0)


def _require_screen(by: Actor) -> None:
    if by is not SCREEN:
        raise NotAllowed(_("Only the clubhouse screen can do that."))
