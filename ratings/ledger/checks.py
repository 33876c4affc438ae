"""What can be a result, whoever enters it."""

from collections.abc import Collection
from datetime import date

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.errors import Refused
from ratings.models import Ladder, Match, Member, Result
from ratings.models.matches import MAX_NOTE_LENGTH, MAX_SCORE_LENGTH

EARLIEST_DAY = date(1800, 1, 1)


def check_day(day: date, today: date) -> None:
    if day > today:
        raise Refused(f"{day.day} {day:%B %Y} is in the future.")
    if day < EARLIEST_DAY:
        raise Refused(f"The year {day.year} is too long ago; write it with four digits.")


def check_text(text: str, what: str, longest: int = MAX_NOTE_LENGTH) -> None:
    if len(text) > longest:
        raise Refused(f"The {what} has {len(text)} characters; the limit is {longest}.")


def check_result(ladder: Ladder, result: Result, today: date) -> None:
    """Everything that needs no query."""
    players = players_of(result)
    if len(set(players)) < len(players):
        raise Refused("The same player appears twice in this game.")
    if len(players) != (4 if ladder.doubles else 2):
        sides = "two players a side" if ladder.doubles else "one player a side"
        raise Refused(f"{ladder} takes {sides}.")
    if result.result not in (WIN, DRAW, LOSS) or result.kind not in Match.Kind.values:
        raise Refused("A game is won, drawn or lost, and is rated, friendly or a forfeit.")
    check_day(result.played_on, today)
    if result.result == DRAW and not ladder.timeline.on(result.played_on).draws:
        raise Refused(f"{ladder} has no draws.")
    if result.result == DRAW and result.kind == Match.Kind.FORFEIT:
        raise Refused("A forfeit has a winner.")
    check_text(result.score, "score", MAX_SCORE_LENGTH)
    check_text(result.note, "note")


def check_members(ids: Collection[int], *, current: bool = False) -> None:
    found = list(Member.objects.filter(pk__in=ids).order_by().values_list("name", "left_on"))
    if len(found) < len(set(ids)):
        raise Refused("One of these players is no longer in the list of members.")
    for name, left_on in found:
        if current and left_on:
            raise Refused(f"{name} has left the club.")


def players_of(result: Result) -> list[int]:
    partners = filter(None, (result.partner1_id, result.partner2_id))
    return [result.player1_id, result.player2_id, *partners]
