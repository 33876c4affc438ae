"""How a match went, as one side tells it. `matches/parts/score.html` shows the form."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.elo.steps import LOSS, WIN
from ratings.errors import Refused
from ratings.figures import listed_change
from ratings.ladders.queries import what_if
from ratings.ledger import describe
from ratings.ledger.table import Table
from ratings.models import Ladder, Match, Result
from ratings.models.matches import MAX_SCORE_LENGTH, ResultFields, with_score
from ratings.scores.parsing import MAX_TEXT_LENGTH, parse
from ratings.scores.score import MAX_COUNT, NO_SCORE, Ending, GameScore, Score, adds_up, of_games
from ratings.scores.scoring import MATCH_TIE_BREAK, Method, Scoring

# How it ended, and the side's points where that says who won.
ENDINGS: dict[str, tuple[Ending, float | None]] = {
    "": (Ending.PLAYED, None),
    "unfinished": (Ending.UNFINISHED, None),
    "retired-win": (Ending.RETIRED, WIN),
    "retired-loss": (Ending.RETIRED, LOSS),
    "walkover-win": (Ending.WALKOVER, WIN),
    "walkover-loss": (Ending.WALKOVER, LOSS),
}
_ENDING_LABELS = {
    "": gettext_lazy("Played to the end"),
    "unfinished": gettext_lazy("Unfinished: whoever leads wins"),
    "retired-win": gettext_lazy("Won: the other side retired"),
    "retired-loss": gettext_lazy("Lost by retiring"),
    "walkover-win": gettext_lazy("Won by a walkover"),
    "walkover-loss": gettext_lazy("Lost by a walkover"),
}
COUNTS = ("own", "other")


class ScoreForm(forms.Form):
    """Once it is valid, `points` and `scoreline` say how it went for the side that tells it."""

    result = forms.CharField(required=False)  # "win", "draw", "loss", or a score such as "3-1"
    score = forms.CharField(required=False, max_length=MAX_TEXT_LENGTH)
    ending = forms.ChoiceField(required=False, choices=list(_ENDING_LABELS.items()))
    friendly = forms.BooleanField(required=False)
    asked = forms.CharField(required=False)  # the unusual score that the sender was asked about

    data: dict[str, Any]  # a copy, which shows again with what has been asked
    points: float
    scoreline = NO_SCORE

    def __init__(self, data: Mapping[str, Any], ladder: Ladder) -> None:
        super().__init__(dict(data.items()))
        self.ladder, self.scoring = ladder, ladder.scoring
        self.has_score = self.scoring.method != Method.NONE
        self.game_boxes = _game_boxes(self.scoring)
        if self.has_score:
            for name in chain(COUNTS, *self.game_boxes):
                self.fields[name] = forms.CharField(required=False)
        else:
            self.fields["score"] = forms.CharField(required=False, max_length=MAX_SCORE_LENGTH)

    @property
    def won(self) -> list[Score]:
        return self.scoring.winning_scores

    @property
    def lost(self) -> list[Score]:
        return [score.flipped() for score in reversed(self.won)]

    @property
    def has_game_points(self) -> bool:
        return any(self.data.get(name) for pair in self.game_boxes for name in pair)

    def worth(self, table: Table, seats: Sequence[int]) -> dict[str, str]:
        """What each button would do to the rating of the first of `seats`, by its value."""
        changes = {}
        for points, scores in ((WIN, self.won), (LOSS, self.lost)):
            for score in scores:
                step = what_if.steps(table, seats, points, score.margin)[0]
                changes[score.counts_text] = listed_change(step.before, step.rating)
        return changes

    def clean(self) -> None:
        if any(name in self.errors for name in ScoreForm.base_fields):
            return
        try:
            if self.has_score:
                self.points, self.scoreline = self._read()
            elif (points := describe.SCORES.get(self.cleaned_data["result"])) is not None:
                self.points = points
            else:
                raise Refused(_("Choose the result."))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        question = unusual(self.scoreline, self.scoring)
        if question and self.cleaned_data["asked"] != str(self.scoreline):
            self.data["asked"] = str(self.scoreline)
            raise forms.ValidationError(question, code="unusual")

    def scored(self, result: Result) -> Result:
        """`result`, whose first side is the teller's, with its winner, its kind and its score."""
        kind = Match.Kind.FRIENDLY if self.cleaned_data["friendly"] else Match.Kind.RATED
        result = result._replace(result=self.points, kind=kind)
        if not self.has_score:
            return with_free_text(result, self.cleaned_data["score"])
        draws = self.ladder.timeline.on(result.played_on).draws
        return with_score(result, self.scoreline, draws=draws)

    def _read(self) -> tuple[float, Score]:
        data, example = self.cleaned_data, self.scoring.example
        ending, named = ENDINGS[data["ending"]]
        chosen = describe.SCORES.get(data["result"])
        typed = parse(data["score"], example) if data["score"] else NO_SCORE
        tapped = parse(data["result"], example) if chosen is None else NO_SCORE
        ending = ending or typed.ending
        boxed = Score(*self._numbers(COUNTS) or ())
        counted = [each for each in (typed, boxed, tapped) if each.own is not None]
        score = (counted[0] if counted else NO_SCORE)._replace(ending=ending)
        if rival := next((each for each in counted if each[:2] != score[:2]), None):
            if tapped:  # Without script, a button cannot be unticked.
                self.data["result"] = ""
            why = _("There are two scores here, %(one)s and %(other)s. Keep the right one.")
            raise Refused(why % {"one": rival.counts_text, "other": score.counts_text})
        if games := self._games():
            score = self._with_games(score, games)
        said = {each for each in (named, chosen, score.result) if each is not None}
        if not said or (ending == Ending.UNFINISHED and score.own is None):
            if ending in (Ending.RETIRED, Ending.WALKOVER):
                raise Refused(_("Say who won."))
            raise Refused(_("Give the score, such as %(example)s.") % {"example": example})
        if len(said) > 1:
            why = _("The score %(score)s does not fit the result. Check who won.")
            raise Refused(why % {"score": score})
        return said.pop(), Score(ending=ending) if ending == Ending.WALKOVER else score

    def _numbers(self, names: tuple[str, str]) -> tuple[int, int] | None:
        texts = [self.cleaned_data.get(name, "") for name in names]
        if not any(texts):
            return None
        box = forms.IntegerField(min_value=0, max_value=MAX_COUNT)
        try:
            return box.clean(texts[0]), box.clean(texts[1])
        except forms.ValidationError:
            why = _("“%(text)s” is not a score. Write it like this: %(example)s.")
            example = self.scoring.example if names == COUNTS else _game_example(self.scoring)
            raise Refused(why % {"text": "-".join(texts)[:30], "example": example}) from None

    def _games(self) -> tuple[GameScore, ...]:
        numbers = [pair for names in self.game_boxes if (pair := self._numbers(names))]
        return _as_games(numbers, self.scoring)

    def _with_games(self, score: Score, games: tuple[GameScore, ...]) -> Score:
        if len(games) > 1:
            counts = of_games(games, score.ending)
        else:  # Its points are not the counts, as they would be in a match of one game.
            [game] = games
            counts = Score(int(game.own > game.other), int(game.own < game.other), games)
            if score.ending and not self.scoring.is_usual(counts._replace(ending=score.ending)):
                counts = Score(0, 0)
        given = counts if score.own is None else score
        whole = Score(given.own, given.other, games, score.ending)
        if not adds_up(whole) or score.games not in ((), games):
            why = _("%(games)s does not add up to %(score)s. Check the numbers.")
            raise Refused(why % {"games": whole.games_text, "score": score or whole.counts_text})
        return whole


def unusual(score: Score, scoring: Scoring) -> str:
    """What to ask about it, if anything."""
    if scoring.is_usual(score):
        return ""
    question = _(
        "%(score)s is an unusual score here, where %(example)s is a usual one. If it is right, "
        "send it again."
    )
    is_in_a_game = scoring.is_usual(score._replace(games=()))
    example = _game_example(scoring) if is_in_a_game and scoring.has_games else scoring.example
    return question % {"score": score, "example": example}


def with_free_text(result: Result, text: str) -> Result:
    """On a ladder without scores any text is kept. It is data too where it fits the result."""
    try:
        score = parse(text) if len(text) <= MAX_SCORE_LENGTH else NO_SCORE
    except Refused:
        score = NO_SCORE
    if (score.result, result.result) == (WIN, LOSS):  # A loser often gives the winner's first.
        score = score.flipped()
    fits = score.result == result.result and not score.ending
    return result._replace(score=text, scoreline=score if fits else NO_SCORE)


def as_entered(match: ResultFields, member: int, ladder: Ladder) -> dict[str, Any]:
    """A stored result, as this player would have filled in a `ScoreForm`."""
    points, scoring = match.points_of(member), ladder.scoring
    data = {"result": describe.NOUNS[points], "friendly": match.is_friendly}
    if scoring.method == Method.NONE or (match.score and not match.scoreline):
        return data | {"score": match.score}
    score = match.scoreline_of(member)
    ending = Ending.WALKOVER if match.kind == Match.Kind.FORFEIT else score.ending
    data["ending"] = next(
        (code for code, each in ENDINGS.items() if each in ((ending, None), (ending, points))), ""
    )
    data["asked"] = str(score)
    if score.own is None:
        return data | ({"result": ""} if ending else {})
    counts, boxes = Score(score.own, score.other), _game_boxes(scoring)
    numbers = [(game.own, game.other) for game in score.games]
    if len(numbers) > len(boxes) or _as_games(numbers, scoring) != score.games:
        return data | {"result": "", "score": str(score._replace(ending=Ending.PLAYED))}
    for names, pair in zip(boxes, numbers, strict=False):
        data.update(zip(names, map(str, pair), strict=True))
    if {counts, counts.flipped()} & set(scoring.winning_scores):
        return data | {"result": counts.counts_text}
    return data | {"result": "", "own": str(score.own), "other": str(score.other)}


def _game_boxes(scoring: Scoring) -> list[tuple[str, str]]:
    numbers = range(1, scoring.best_of + 1) if scoring.has_games else ()
    return [(f"own{number}", f"other{number}") for number in numbers]


def _as_games(numbers: Sequence[tuple[int, int]], scoring: Scoring) -> tuple[GameScore, ...]:
    """A deciding set that goes to ten is a match tie-break."""
    decider = scoring.best_of if scoring.method == Method.SETS and scoring.best_of > 1 else None
    return tuple(
        GameScore(*pair, None, number == decider and max(pair) >= MATCH_TIE_BREAK)
        for number, pair in enumerate(numbers, 1)
    )


def _game_example(scoring: Scoring) -> str:
    if scoring.method == Method.SETS:
        return "6-4"
    return Scoring(Method.GAMES, 1, scoring.play_to).example
