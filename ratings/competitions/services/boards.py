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
from ratings.models import Board, Event, Ladder, Match, MatchChange, Result
from ratings.models.events import NO_RESULT, OUTCOMES, BoardOutcome
from ratings.models.matches import Source, with_score
from ratings.scores.boards import Kind
from ratings.scores.parsing import parse
from ratings.scores.score import NO_SCORE, Score


def enter(
    event: Event,
    choices: Mapping[int, tuple[str, str]],
    by: Actor,
    played_on: date | None = None,
    answers: Mapping[int, Answer] | None = None,
) -> list[Board]:
    """Enters and confirms results, all or none. Each board has its `state` as seen, and a choice.

    A choice is a key of `OUTCOMES`, perhaps with a score from the first side, as in "first 3-1".
    With no score, a match that has that outcome keeps its own.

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
            choices.keys() <= playing.keys()
            and all(code_of(c) in OUTCOMES for _, c in choices.values())
        ):
            raise Refused(_("The pairing has changed. Look at the round again."))
        left, chosen, scores = [], {}, {}
        for pk, (seen, choice) in choices.items():
            board, outcome = playing[pk], OUTCOMES[code_of(choice)]
            scores[board] = score_of(choice)
            is_agreed = seen.startswith(f"{board.seating}/") and not is_changed(
                state(board), choice
            )
            if seen == state(board) or is_agreed:
                chosen[board] = outcome
            elif is_changed(seen, choice):
                left.append(board)
        new = [
            Submission(
                scored(
                    ladder, result_of(board, chosen[board], played_on or club.today), scores[board]
                ),
                Source.ORGANISER,
                ANOTHER if answers is None else answers.get(board.pk, ASK),
                board=board,
            )
            for board in _settle(ladder, chosen, scores, by)
        ]
        matches.take(ladder, new, by)
        return left


def state(board: Board) -> str:
    """What the organiser's page shows of a board."""
    codes = (code for code, outcome in OUTCOMES.items() if outcome == board.outcome)
    code = "disputed" if board.is_disputed else next(codes, "other")
    return f"{board.seating}/{choice_of(code, board.scoreline)}"


def choice_of(code: str, score: Score) -> str:
    return f"{code} {score}".rstrip()


def code_of(choice: str) -> str:
    return choice.partition(" ")[0]


def score_of(choice: str) -> Score:
    return parse(choice.partition(" ")[2])


def shown_choice(seen: str) -> str:
    return seen.partition("/")[2]


def is_changed(seen: str, choice: str) -> bool:
    return choice not in (shown_choice(seen), code_of(shown_choice(seen)))


def seating(paired: Sequence[Board]) -> str:
    return ",".join(board.seating for board in paired)


def result_of(board: Board, outcome: BoardOutcome, day: date) -> Result:
    assert board.second_id
    kind = Match.Kind.FORFEIT if outcome.kind == Kind.FORFEIT else Match.Kind.RATED
    partners = board.first_partner_id, board.second_partner_id
    return Result(board.first_id, board.second_id, outcome.first or 0.0, day, *partners, kind.value)


def scored(ladder: Ladder, result: Result, score: Score) -> Result:
    draws = ladder.timeline.on(result.played_on).draws
    return with_score(result, score, draws=draws) if score else result


def is_a_match(outcome: BoardOutcome) -> bool:
    """Whether a match can record it: one point was shared out, and a forfeit has a winner."""
    return outcome in OUTCOMES.values() and bool(outcome.first or outcome.second)


def cancel_games(games: Sequence[Match], by: Actor, reason: str) -> None:
    """Voids the confirmed ones, and rejects those that wait."""
    for game in reversed(games):
        if game.is_confirmed:
            matches.void(game.pk, by, reason)
    _require_all(matches.reject({game.pk: None for game in games if game.is_pending}, by, reason))


def _settle(
    ladder: Ladder, chosen: dict[Board, BoardOutcome], scores: dict[Board, Score], by: Actor
) -> list[Board]:
    """Changes the results that boards have, and returns those that need a new game."""
    cleared = [board.game for board in chosen if board.game and not is_a_match(chosen[board])]
    cancel_games(cleared, by, MatchChange.Reason.BOARD_CHANGED)
    new, waiting = [], {}
    for board, outcome in chosen.items():
        if game := board.game if is_a_match(outcome) else None:
            if (ruled := _ruled(ladder, game, board, outcome, scores[board])) != game.as_result:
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


def _ruled(
    ladder: Ladder, game: Match, board: Board, outcome: BoardOutcome, score: Score
) -> Result:
    """The match with this outcome and score, keeping its own sides, day and note."""
    was, chosen = game.as_result, result_of(board, outcome, game.played_on)
    points = chosen.result
    if board.first_id not in game.side1:
        points, score = 1 - points, score.flipped()
    is_as_played = (was.kind == Match.Kind.FORFEIT) == (outcome.kind == Kind.FORFEIT)
    if points == was.result and is_as_played and score in (NO_SCORE, was.scoreline):
        return was
    stays_friendly = game.kind == Match.Kind.FRIENDLY and outcome.kind == Kind.GAME
    kind = game.kind if stays_friendly else chosen.kind
    return scored(ladder, was._replace(result=points, kind=kind, scoreline=NO_SCORE), score)


def _require_all(decided: matches.Decisions) -> None:
    for match, why_not in decided.left:
        raise Refused(_("%(result)s: %(reason)s") % {"result": match, "reason": why_not})
