"""What in a result is possible, but more likely a typing mistake."""

from datetime import date

from django.utils.translation import gettext as _

from ratings.elo.steps import WIN
from ratings.ledger.describe import full_day, full_scoreline
from ratings.models import Result
from ratings.scores.score import Score
from ratings.scores.scoring import Scoring
from ratings.scores.text import higher_first

# Just under a year, so that today's date with last year's number is caught.
MAX_USUAL_AGE_DAYS = 360


def doubts(result: Result, today: date) -> list[str]:
    return list(filter(None, (about_day(result.played_on, today), about_score(result))))


def about_day(day: date, today: date) -> str:
    if (today - day).days > MAX_USUAL_AGE_DAYS:
        return _("Old date: %(day)s is about a year ago or more.") % {"day": full_day(day)}
    return ""


def about_score(result: Result) -> str:
    """For a score that is only text. One that is data cannot contradict its result."""
    if result.result == WIN and not result.scoreline and higher_first(result.score) != result.score:
        return _("Odd score: %(score)s reads as a win for the loser.") % {"score": result.score}
    return ""


def about_unusual(score: Score, scoring: Scoring) -> str:
    if scoring.is_usual(score):
        return ""
    why = _("Unusual score: %(score)s, and its sender was not asked about it.")
    return why % {"score": full_scoreline(score)}
