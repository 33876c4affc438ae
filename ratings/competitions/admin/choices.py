"""What the organiser can choose for a board, in the sport's own terms, and reading it back."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ratings.competitions.services import boards
from ratings.competitions.services.board_reports import REPORTABLE
from ratings.errors import Refused
from ratings.ledger import describe
from ratings.ledger.roster import Roster
from ratings.matches.forms.score import ScoreForm
from ratings.models import Board, Event, Ladder
from ratings.scores.parsing import parse
from ratings.scores.score import NO_SCORE, Ending, Score
from ratings.scores.scoring import Method
from ratings.web.ids import parse_ids

MAX_SCORE_BUTTONS = 4  # for each side; with more, two numbers are typed
TYPED = ("score", "own", "other")  # the fields of a `ScoreForm` that each board has
FORFEITS = ("first-forfeit", "second-forfeit", "neither")

Choice = tuple[str, str]  # as `boards.enter` takes it, and its label


class Offer(NamedTuple):
    scores: list[Choice]
    winners: list[Choice]
    not_played: list[Choice]
    has_boxes: bool


class BadScore(Refused):
    def __init__(self, problems: list[str], asked: dict[int, str]) -> None:
        super().__init__(" ".join(problems))
        self.asked = asked  # by board, the unusual score that is taken if it is sent again


def has_scores(ladder: Ladder) -> bool:
    return ladder.scoring.method != Method.NONE


def offer(event: Event, board: Board, people: Roster, *, draws: bool) -> Offer:
    if event.is_chess:
        winners, forfeits = ["1–0", "½–½", "0–1"], ["+/−", "−/+", "−/−"]
    else:
        sides = [{"name": people.names(side)} for side in (board.side1, board.side2)]
        first, second = (_("%(name)s won") % side for side in sides)
        winners = [first, pgettext("a game's result", "Draw"), second]
        forfeits = [*(_("Walkover to %(name)s") % side for side in sides), _("Neither came")]
    played = zip(REPORTABLE.values(), winners, strict=True)
    won = event.ladder.scoring.winning_scores
    won = won if len(won) <= MAX_SCORE_BUTTONS else []
    scores = [_choice("first", each) for each in won]
    scores += [_choice("second", each.flipped()) for each in reversed(won)]
    if has_scores(event.ladder) and (stored := board.scoreline):
        # What it has takes the place of the same counts, so that saving keeps each game's points.
        own = _choice(REPORTABLE[board.outcome.first or 0], stored)
        scores = list(
            dict.fromkeys([*(own if each[1] == own[1] else each for each in scores), own])
        )
    return Offer(
        scores,
        [each for each in played if draws or each[0] != "draw"],
        [*zip(FORFEITS, forfeits, strict=True), ("none", _("No result"))],
        has_boxes=has_scores(event.ladder) and not won,
    )


def with_typed_scores(
    event: Event, picked: Mapping[int, tuple[str, str]], sent: Mapping[str, object]
) -> dict[int, tuple[str, str]]:
    """A typed score replaces what a board showed, and has to fit a button that was pressed."""
    choices, problems, asked = dict(picked), [], {}
    shown = {
        each.pk: each for each in Board.objects.filter(round__event=event, pk__in=_typed(sent))
    }
    for pk, board in shown.items():
        seen, choice = picked.get(pk, (str(sent.get(f"seen-{pk}", "")), ""))
        data = {name: sent.get(f"{name}-{pk}", "") for name in (*TYPED, "asked")}
        if choice != boards.shown_choice(seen):
            data |= _as_told(choice)
        elif _needs_a_winner(str(data["score"])):
            data |= _as_told(boards.code_of(choice))
        form = ScoreForm(data, event.ladder)
        if form.is_valid():
            code, score = REPORTABLE[form.points], form.scoreline
            if score.ending == Ending.WALKOVER:
                code, score = f"{code}-forfeit", NO_SCORE
            choices[pk] = seen, boards.choice_of(code, score)
        for problem in (each for errors in form.errors.values() for each in errors):
            said = {"result": board, "reason": problem}
            problems.append(_("%(result)s: %(reason)s") % said)
        asked[pk] = str(form.data["asked"])
    if problems:
        raise BadScore(problems, asked)
    return choices


def _typed(sent: Mapping[str, object]) -> list[int]:
    filled = (name.partition("-") for name in sent if str(sent[name]).strip())
    return parse_ids(pk for field, _dash, pk in filled if field in TYPED and pk)


def _needs_a_winner(text: str) -> bool:
    try:
        return parse(text).ending in (Ending.RETIRED, Ending.WALKOVER)
    except Refused:
        return False


def _as_told(choice: str) -> dict[str, object]:
    if counts := boards.score_of(choice).counts_text:
        return {"result": counts}
    nouns = {code: describe.NOUNS[points] for points, code in REPORTABLE.items()}
    return {"result": nouns.get(boards.code_of(choice).removesuffix("-forfeit"), "")}


def _choice(code: str, score: Score) -> Choice:
    return boards.choice_of(code, score), describe.scoreline(score)
