"""Changing or restoring a stored result, which must not make it a second copy of a game."""

from django.utils.translation import gettext as _

from ratings.elo import places
from ratings.errors import Refused
from ratings.ledger import checks, writing
from ratings.matches.queries import duplicates
from ratings.matches.services.intake import Answer, MaybeDuplicate, Question, Submission
from ratings.models import Ladder, Match, Result
from ratings.models.matches import Source


def rewrite(
    match: Match, ladder: Ladder, result: Result, answer: Answer, source: str | None = None
) -> bool:
    """Gives a match another result, unsaved, and says whether a board might now take it.

    `source` is given where its own sender changes it.
    """
    draft = Match(**result._asdict(), pk=match.pk, ladder=ladder, event_id=match.event_id)
    if match.event_id and draft.sides != match.sides:
        raise Refused(_("This game belongs to an event, so its players stay as they were paired."))
    if source:
        draft.source, draft.reported_by_id = source, match.reported_by_id
    check_not_repeated(draft, ladder, answer, was=match)
    was = match.sides, match.played_on, match.is_friendly
    for field, value in result._asdict().items():
        setattr(match, field, value)
    match.place = places.moved(match.place, match.played_on)
    return was != (match.sides, match.played_on, match.is_friendly)


def check_not_repeated(
    match: Match, ladder: Ladder, answer: Answer, was: Match | None = None
) -> None:
    """For a match that is changed or restored: asks about the games that it now comes near."""
    with writing.lock() as club:
        checks.check_result(ladder, match.as_result, club.today)
        checks.check_members(match.players)
    if answer.another is True or (
        was and (was.sides, was.played_on) == (match.sides, match.played_on)
    ):
        return
    games = [game for game in duplicates.around([match]) if game.pk != match.pk]
    if was and match.source:
        games = duplicates.candidates(match, games)
    games = [
        game
        for game in games
        if duplicates.may_be_one_game(match, game)
        and not (was and duplicates.may_be_one_game(was, game))
        and not (match.event_id and game.event_id)
    ]
    if not answer.rules_out(games):
        raise MaybeDuplicate([Question(Submission(match.as_result, Source.REPORT), games)])
