"""The one path by which a result comes in: it is checked, asked about, stored and given its board.

An import is the bulk form of it, with a rule of its own for what is already in.
"""

from collections.abc import Sequence
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from ratings.elo.steps import LOSS
from ratings.errors import Refused
from ratings.ledger import actors, checks, describe
from ratings.ledger.actors import Actor
from ratings.matches.queries import duplicates
from ratings.matches.services import paired_games
from ratings.matches.services.match_changes import change, rerate, save
from ratings.models import Board, Club, Ladder, Match, MatchChange, Result
from ratings.models.matches import ResultFields, Source

Action = MatchChange.Action


class Answer(NamedTuple):
    """What a sender says to “the same game, or another one?”."""

    same_as: int | None = None
    # The ids of the games that it is not, so that one which came in meanwhile is still asked
    # about. True stands for every game.
    another: frozenset[int] | bool = False

    def rules_out(self, games: Sequence[Match]) -> bool:
        return self.another is True or {game.pk for game in games} <= (self.another or set())


ASK = Answer()
ANOTHER = Answer(another=True)


class Submission(NamedTuple):
    result: Result
    source: Source
    answer: Answer | None = ASK  # None where nobody can be asked: a suspect then waits
    token: str | None = None  # from the form, so that sending it again adds nothing
    board: Board | None = None  # where the sender chose one; otherwise it is looked for
    event_id: int | None = None  # for a game of an event that has no board
    outside_event: bool = False  # the sender says that it is no board's game
    fixture: int | None = None  # the id of the board that the sender says it is


class Verdict(Enum):
    NEW = auto()
    RESENT = auto()
    AGREED = auto()
    DISPUTED = auto()
    EDITED = auto()  # the sender's own waiting report, with another outcome or score


class Receipt(NamedTuple):
    match: Match
    verdict: Verdict
    board: Board | None = None  # the one that it filled


class Question(NamedTuple):
    submission: Submission
    games: list[Match]


class MaybeDuplicate(Refused):
    code = "maybe_duplicate"

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions, self.games = questions, questions[0].games
        day = describe.full_day(self.games[0].played_on)
        super().__init__(
            _("These players already have a game on %(day)s. Say whether this is another one.")
            % {"day": day}
        )


class WhichFixture(Refused):
    code = "which_fixture"

    def __init__(self, questions: Sequence[tuple[Submission, list[Board]]]) -> None:
        self.questions = questions
        super().__init__(_("Not sent yet. Check which match this was, and send it again."))


class AlreadySent(Refused):
    code = "already_sent"


def take(
    club: Club,
    ladder: Ladder,
    submissions: Sequence[Submission],
    by: Actor,
    status: Match.Status,
    *,
    current_only: bool = False,
) -> list[Receipt]:
    """Stores new games with this status, and does not rate them.

    The caller has the ladder open for writing, in a transaction that a refusal rolls back.
    """
    drafts = [_draft(ladder, each, by, club.today) for each in submissions]
    players = {player for draft in drafts for player in draft.players}
    checks.check_members(players, current=current_only)
    resent = {n: sent for n, draft in enumerate(drafts) if (sent := _sent_before(draft))}
    same = _ask({n: each for n, each in enumerate(submissions) if n not in resent}, drafts)
    receipts, unclear = [], []
    for n, (submission, draft) in enumerate(zip(submissions, drafts, strict=True)):
        if n in resent:
            receipts.append(Receipt(resent[n], Verdict.RESENT))
        elif n in same:
            receipts.append(_send_again(ladder, same[n], draft, submission.board, by))
        else:
            board, in_doubt = _find_board(submission, draft)
            receipts.append(_add(ladder, draft, board, status))
            if in_doubt:
                unclear.append((submission, in_doubt))
    if unclear:
        raise WhichFixture(unclear)
    return receipts


def _draft(ladder: Ladder, submission: Submission, by: Actor, today: date) -> Match:
    checks.check_result(ladder, submission.result, today)
    is_asked = submission.answer is not None
    return Match(
        **submission.result._asdict(),
        ladder=ladder,
        reported_by=actors.member_of(by),
        reported_at=timezone.now(),
        source=submission.source,
        is_checked=is_asked or ladder.scoring.is_usual(submission.result.scoreline),
        token=submission.token or None,
        event_id=submission.board.round.event_id if submission.board else submission.event_id,
    )


def _sent_before(draft: Match) -> Match | None:
    """The game that this very form has already made, or has been taken for."""
    if not draft.token:
        return None
    if sent := Match.objects.filter(token=draft.token).first():
        if sent.status == Match.Status.WITHDRAWN:  # Its sender has thought again.
            Match.objects.filter(pk=sent.pk).update(token=None)
            return None
        is_same = (sent.as_result, sent.reported_by_id) == (draft.as_result, draft.reported_by_id)
    elif record := MatchChange.objects.filter(token=draft.token).first():
        sent = record.match
        adds_nothing = record.agrees_with(draft) and not _adds_to(record, draft)
        is_same = (record.by_id, record.sides) == (draft.reported_by_id, draft.sides) and (
            adds_nothing if record.action == Action.AGREED else not record.agrees_with(draft)
        )
    else:
        return None
    if not is_same:
        raise AlreadySent(
            _(
                "This form was already sent with another result. If this is one more game, "
                "send it again. If the first was a mistake, change that one under Results."
            )
        )
    if not sent.is_active:
        raise AlreadySent(
            _(
                "This form was already sent, and its result does not count. To try once more, "
                "send it again."
            )
        )
    return sent


def _ask(submissions: dict[int, Submission], drafts: Sequence[Match]) -> dict[int, Match]:
    """The game that each is, where its sender says so. Raises the questions that are left."""
    same = {n: x.board.game for n, x in submissions.items() if x.board and x.board.game}
    undecided = {n: x for n, x in submissions.items() if n not in same and x.answer != ANOTHER}
    games = duplicates.around([drafts[n] for n in undecided])
    questions = []
    for n, submission in undecided.items():
        draft, answer = drafts[n], submission.answer
        # The organiser has every round in view, and is not asked about the other boards.
        is_organiser = submission.source == Source.ORGANISER
        near = [game for game in games if not (is_organiser and game.event_id)]
        chosen = (
            game
            for game in near
            if answer and game.pk == answer.same_as and duplicates.may_be_one_game(draft, game)
        )
        if (game := next(chosen, None)) and game not in same.values():
            same[n] = game
        elif found := duplicates.candidates(draft, near):
            if answer is None:
                draft.is_checked = False
            elif not answer.rules_out(found):
                questions.append(Question(submission, found))
    if questions:
        raise MaybeDuplicate(questions)
    return same


def _find_board(submission: Submission, draft: Match) -> tuple[Board | None, list[Board]]:
    """The likeliest board, and those that its sender has to choose among, if any."""
    if draft.event_id or submission.outside_event:
        return submission.board, []
    boards = paired_games.choices(paired_games.open_boards(draft), submission.fixture)
    if chosen := next((each for each in boards if each.pk == submission.fixture), None):
        return chosen, []
    is_unclear = len(boards) > 1 or submission.fixture is not None
    can_ask = submission.answer not in (None, ANOTHER)
    return next(iter(boards), None), boards if is_unclear and can_ask else []


def _add(ladder: Ladder, match: Match, board: Board | None, status: Match.Status) -> Receipt:
    if board:
        match.event_id = board.round.event_id
    match.status = status if match.is_checked else Match.Status.PENDING
    match.place = ladder.next_place(match.played_on)
    match.save()
    if board:
        paired_games.seat(match, board)
    return Receipt(match, Verdict.NEW, board)


def _send_again(
    ladder: Ladder, game: Match, draft: Match, board: Board | None, by: Actor
) -> Receipt:
    """The same game with the same outcome is agreement. Another outcome or score is a dispute."""
    is_agreed = game.agrees_with(draft)
    is_own = game.reported_by_id is not None and game.reported_by_id == draft.reported_by_id
    if is_agreed:
        if _adds_to(game, draft):
            _fill_in_score(ladder, game, draft, by)
        verdict, record = Verdict.AGREED, change(game, Action.AGREED, by)
    elif is_own and game.is_editable and game.is_friendly == draft.is_friendly:
        verdict, record = Verdict.EDITED, change(game, Action.EDITED, by)
        if game.scoreline or draft.scoreline:
            game.score, game.scoreline = draft.score, draft.scoreline_of(game.player1_id)
        game.result, game.kind = draft.points_of(game.player1_id), draft.kind
        save(game)
    else:
        verdict, record = Verdict.DISPUTED, change(game, Action.DISPUTED, by)
        record.sent_result, record.sent_kind = draft.points_of(game.player1_id), draft.kind
        named_first = game.player2_id if record.sent_result == LOSS else game.player1_id
        record.sent_score = str(draft.scoreline_of(named_first))
    # A board's buttons carry no token, so a second tap is known by its sender.
    is_repeat = (draft.reported_by_id, draft.source) in duplicates.senders(game)
    if draft.token or not (is_repeat and (is_agreed or game.disputes)) or verdict is Verdict.EDITED:
        record.source, record.token = draft.source, draft.token
        record.save()
    if verdict is Verdict.DISPUTED:
        game.disputes = 1
        save(game)
    if not board or game.event_id:
        return Receipt(game, verdict)
    game.event_id = board.round.event_id
    save(game)
    paired_games.seat(game, board)
    rerate(ladder, [game] if game.is_confirmed else [])
    return Receipt(game, verdict, board)


def _adds_to(game: ResultFields, draft: Match) -> bool:
    return game.scoreline_with(draft) != game.scoreline


def _fill_in_score(ladder: Ladder, game: Match, draft: Match, by: Actor) -> None:
    """Gives a game the score, or the games, that it lacked."""
    action = Action.CORRECTED if game.is_confirmed else Action.EDITED
    change(game, action, by, MatchChange.Reason.SCORE_ADDED).save()
    margin = game.as_game.margin
    game.score, game.scoreline = "", game.scoreline_with(draft) or game.scoreline
    save(game)
    if game.is_confirmed and game.as_game.margin != margin:
        rerate(ladder, [game] if ladder.timeline.at(game.place).usual_margin else [])
