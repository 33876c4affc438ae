"""What in a result is possible, but more likely a slip of the hand."""

from datetime import date

from ratings.elo.steps import WIN
from ratings.ledger.describe import full_day
from ratings.models import Result
from ratings.scores.text import higher_first

# Just under a year, so that today's date with last year's number is caught.
MAX_USUAL_AGE_DAYS = 360


def doubts(result: Result, today: date) -> list[str]:
    return list(filter(None, (about_day(result.played_on, today), about_score(result))))


def about_day(day: date, today: date) -> str:
    if (today - day).days > MAX_USUAL_AGE_DAYS:
        return f"Old date: {full_day(day)} is about a year ago or more."
    return ""


def about_score(result: Result) -> str:
    if result.result == WIN and higher_first(result.score) != result.score:
        return f"Odd score: {result.score} reads as a win for the loser."
    return ""
