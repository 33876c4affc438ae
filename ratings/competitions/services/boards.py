"""The result of a board, as the organiser enters it."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.utils.translation import gettext as _

from ratings.competitions.services import events
from ratings.errors import Refused
from ratings.ledger import actors, writing
from ratings.ledger.actors import Actor
from ratings.matches.services import matches
from ratings.matches.services.intake import ANOTHER, ASK, Answer, Submission
from ratings.models import Board, Event, Match, MatchChange, Result
from ratings.models.events import NO_RESULT, OUTCOMES, BoardOutcome
from ratings.models.matches import Source
from ratings.scores.boards import Kind


def enter(
    event: Event,
    choices: Mapping[int, tuple[str, str]],
    by: Actor,
    played_on: date | None = None,
    answers: Mapping[int, Answer] | None = None,
) -> list[Board]:
    """Enters and confirms results, all or none. Each board has its `state` as seen, and a choice.

    New games are dated `played_on`, or today. With `answers`, by board, it asks about games that
    the ladder may already have; without, the caller knows them to be new.

    It returns the boards that it left alone, because they changed after the organiser looked.
    """
    actors.require_admin(by)
    with writing.lock() as club, events.editing(event) as (event_state, ladder):
        playing = {
            board.pk: board for each in event_state.boards for board in each if board.second_id
        }
        if not (
            choices.keys() <= playing.keys() and all(c in OUTCOMES for _, c in choices.values())
        ):
            raise Refused(_("The pairing has changed. Look at the round again."))
        left, chosen = [], {}
        for pk, (seen, choice) in choices.items():
            board, outcome = playing[pk], OUTCOMES[choice]
            is_agreed = seen.startswith(f"{_seats(board)}/") and outcome == board.outcome
            if seen == state(board) or (is_agreed and not board.is_disputed):
                chosen[board] = outcome
            elif is_changed(seen, choice):
                left.append(board)
        new = [
            Submission(
                result_of(board, chosen[board], played_on or club.today),
                Source.ORGANISER,
                ANOTHER if answers is None else answers.get(board.pk, ASK),
                board=board,
            )
            for board in _settle(chosen, by)
        ]
        matches.take(ladder, new, by)
        return left


def state(board: Board) -> str:
    """What the organiser's page shows of a board."""
    codes = (code for code, outcome in OUTCOMES.items() if outcome == board.outcome)
    return f"{_seats(board)}/{'disputed' if board.is_disputed else next(codes, 'other')}"


def is_changed(seen: str, choice: str) -> bool:
    return seen.partition("/")[2] != choice


def seating(paired: Sequence[Board]) -> str:
    return ",".join(map(_seats, paired))


def result_of(board: Board, outcome: BoardOutcome, day: date) -> Result:
    assert board.second_id
    kind = Match.Kind.FORFEIT if outcome.kind == Kind.FORFEIT else Match.Kind.RATED
    return Result(board.first_id, board.second_id, outcome.first or 0.0, day, kind=kind.value)


def is_a_match(outcome: BoardOutcome) -> bool:
    """Whether a match can record it: one point was shared out, and a forfeit has a winner."""
    return outcome in OUTCOMES.values() and bool(outcome.first or outcome.second)


def cancel_games(games: Sequence[Match], by: Actor, reason: str) -> None:
    """Voids the confirmed ones, and rejects those that wait."""
    for game in reversed(games):
        if game.is_confirmed:
            matches.void(game.pk, by, reason)
    _require_all(matches.reject({game.pk: None for game in games if game.is_pending}, by, reason))


def _seats(board: Board) -> str:
    return f"{board.first_id}-{board.second_id}"


def _settle(chosen: dict[Board, BoardOutcome], by: Actor) -> list[Board]:
    """Changes the results that boards have, and returns those that need a new game."""
    cleared = [board.game for board in chosen if board.game and not is_a_match(chosen[board])]
    cancel_games(cleared, by, MatchChange.Reason.BOARD_CHANGED)
    new, waiting = [], {}
    for board, outcome in chosen.items():
        if game := board.game if is_a_match(outcome) else None:
            if (ruled := _ruled(game, board, outcome)) != game.as_result:
                game = matches.correct(game.pk, ruled, by)
            if game.is_pending or game.disputes:
                waiting[game.pk] = game.version
        elif outcome != board.outcome or board.game:
            board.first_points, board.second_points, board.kind = (
                NO_RESULT if is_a_match(outcome) else outcome
            )
            board.match = None
            board.save()
            if is_a_match(outcome):
                new.append(board)
    _require_all(matches.confirm(waiting, by))
    return new


def _ruled(game: Match, board: Board, outcome: BoardOutcome) -> Result:
    """The match with this outcome, keeping its own sides, day and note."""
    chosen = result_of(board, outcome, game.played_on)
    stays_friendly = game.kind == Match.Kind.FRIENDLY and outcome.kind == Kind.GAME
    return game.as_result._replace(
        result=chosen.result if game.player1_id == board.first_id else 1 - chosen.result,
        kind=game.kind if stays_friendly else chosen.kind,
    )


def _require_all(decided: matches.Decisions) -> None:
    for match, why_not in decided.left:
        raise Refused(_("%(result)s: %(reason)s") % {"result": match, "reason": why_not})
