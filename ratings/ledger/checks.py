"""What can be a result, whoever enters it."""

from collections.abc import Collection
from datetime import date

from django.utils.translation import gettext as _

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.errors import Refused
from ratings.ledger.describe import full_day
from ratings.models import Ladder, Match, Member, Result
from ratings.models.matches import MAX_NOTE_LENGTH, MAX_SCORE_LENGTH
from ratings.scores.score import Ending, adds_up

EARLIEST_DAY = date(1800, 1, 1)


def check_day(day: date, today: date) -> None:
    if day > today:
        raise Refused(_("%(day)s is in the future.") % {"day": full_day(day)})
    if day < EARLIEST_DAY:
        why = _("The year %(year)d is too long ago; write it with four digits.")
        raise Refused(why % {"year": day.year})


def check_text(text: str, what: str, longest: int = MAX_NOTE_LENGTH) -> None:
    if len(text) > longest:
        why = {
            "score": _("The score has %(length)d characters; the limit is %(limit)d."),
            "note": _("The note has %(length)d characters; the limit is %(limit)d."),
            "reason": _("The reason has %(length)d characters; the limit is %(limit)d."),
            "message": _("The message has %(length)d characters; the limit is %(limit)d."),
            "name": _("The name has %(length)d characters; the limit is %(limit)d."),
        }
        raise Refused(why[what] % {"length": len(text), "limit": longest})


def check_result(ladder: Ladder, result: Result, today: date) -> None:
    """Everything that needs no query."""
    players = players_of(result)
    if len(set(players)) < len(players):
        raise Refused(_("The same player appears twice in this game."))
    if len(players) != (4 if ladder.doubles else 2):
        if ladder.doubles:
            raise Refused(_("%(ladder)s takes two players a side.") % {"ladder": ladder})
        raise Refused(_("%(ladder)s takes one player a side.") % {"ladder": ladder})
    if result.result not in (WIN, DRAW, LOSS) or result.kind not in Match.Kind.values:
        raise Refused(_("A game is won, drawn or lost, and is rated, friendly or a forfeit."))
    check_day(result.played_on, today)
    _check_score(result)
    is_draw = result.result == DRAW and result.kind != Match.Kind.LEVEL
    if is_draw and not ladder.timeline.on(result.played_on).draws:
        raise Refused(_("%(ladder)s has no draws.") % {"ladder": ladder})
    if result.result == DRAW and result.kind == Match.Kind.FORFEIT:
        raise Refused(_("A forfeit has a winner."))
    check_text(result.score, "score", MAX_SCORE_LENGTH)
    check_text(result.note, "note")


def _check_score(result: Result) -> None:
    score = result.scoreline
    if score.result not in (None, result.result) or not adds_up(score):
        why = _("The score %(score)s does not fit the result. Check who won.")
        raise Refused(why % {"score": score})
    if score.ending == Ending.RETIRED and result.result == DRAW:
        raise Refused(_("A retirement has a winner."))
    is_left_level = result.result == DRAW and score.ending == Ending.UNFINISHED
    if result.kind == Match.Kind.LEVEL and not is_left_level:
        raise Refused(_("Only an unfinished match with no leader is left level."))


def check_members(ids: Collection[int], *, current: bool = False) -> None:
    found = list(Member.objects.filter(pk__in=ids).order_by().values_list("name", "left_on"))
    if len(found) < len(set(ids)):
        raise Refused(_("One of these players is no longer in the list of members."))
    for name, left_on in found:
        if current and left_on:
            raise Refused(_("%(name)s has left the club.") % {"name": name})


def players_of(result: Result) -> list[int]:
    partners = filter(None, (result.partner1_id, result.partner2_id))
    return [result.player1_id, result.player2_id, *partners]
