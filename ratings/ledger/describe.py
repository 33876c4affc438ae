"""Matches and days in words, the same on every page, in the admin and in email."""

from collections.abc import Sequence
from datetime import date

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ledger.roster import Roster
from ratings.models.matches import ResultFields
from ratings.scores.text import higher_first

NOUNS = {WIN: "win", DRAW: "draw", LOSS: "loss"}
SCORES = {noun: score for score, noun in NOUNS.items()}


def winners_first(match: ResultFields) -> tuple[Sequence[int], Sequence[int]]:
    return (match.side2, match.side1) if match.result == LOSS else (match.side1, match.side2)


def verb(match: ResultFields) -> str:
    return "drew with" if match.result == DRAW else "beat"


def headline(match: ResultFields, people: Roster) -> str:
    """Such as "Ann beat Bo"."""
    first, second = winners_first(match)
    return f"{people.names(first)} {verb(match)} {people.names(second)}"


def score(match: ResultFields) -> str:
    """To go beside the headline, which names the winner first."""
    return higher_first(match.score) if match.result == LOSS else match.score


def own_result(match: ResultFields, member: int, people: Roster) -> str:
    """Such as "draw with Bo"."""
    points = match.points_of(member)
    link = {WIN: "over", DRAW: "with", LOSS: "to"}[points]
    return f"{NOUNS[points]} {link} {people.names(match.opponents_of(member))}"


def day(when: date, today: date) -> str:
    if (today - when).days in (0, 1):
        return "today" if when == today else "yesterday"
    if 0 < (today - when).days < 300:
        return f"{when:%a} {when.day} {when:%b}"
    return full_day(when)


def full_day(when: date) -> str:
    return f"{when.day} {when:%b} {when.year}"
