"""A knock-out's bracket as pages show it."""

from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from ratings.competitions.knockout import names
from ratings.competitions.knockout.queries import Draw, deciding
from ratings.competitions.pairing.bracket import NOBODY, Key, Section, Tie, Way
from ratings.ledger import describe
from ratings.ledger.roster import Roster
from ratings.scores.score import NO_SCORE, Ending


class Line(NamedTuple):
    name: str
    seed: int | None = None
    scored: int | None = None
    has_won: bool = False


class Card(NamedTuple):
    lines: list[Line]
    notes: list[str]
    is_bye: bool


class Column(NamedTuple):
    name: str
    deadline: date | None
    cards: list[Card]


def columns(draw: Draw, section: Section, people: Roster, today: date) -> list[Column]:
    """A section's rounds, but for any first ones in which nobody plays."""
    ties = [tie for key, tie in draw.ties.items() if key[0] == section]
    ties.sort(key=lambda tie: (draw.shape.round_of(tie.key[1]), tie.key))
    found: list[Column] = []
    for number, group in groupby(ties, lambda tie: draw.shape.round_of(tie.key[1])):
        in_round, deadline = list(group), draw.rounds[number - 1].deadline
        if found or not all(tie.is_bye for tie in in_round):
            is_late = bool(deadline and deadline < today)
            key = in_round[0].key
            name = names.round_name(key[1]) if section == Section.MAIN else names.tie_name(key)
            cards = [_card(draw, tie, people, is_late=is_late) for tie in in_round]
            found.append(Column(name, deadline, cards))
    return found


def title(draw: Draw, key: Key, people: Roster) -> str:
    """Such as "Semi-final: Ann v Bo"."""
    first, second = (people.names(draw.sides[seed or 0]) for seed in draw.ties[key].sides)
    tie = names.tie_name(key)
    return _("%(tie)s: %(one)s v %(other)s") % {"tie": tie, "one": first, "other": second}


def _card(draw: Draw, tie: Tie, people: Roster, *, is_late: bool) -> Card:
    boards = draw.boards.get(tie.key, [])
    decider, waiting = deciding(boards), any(each.is_open for each in boards)
    score = decider.scoreline if decider and not people.for_visitor else NO_SCORE
    if decider and draw.is_turned(decider):
        score = score.flipped()
    lines = [
        Line(people.names(draw.sides[seed]), seed, count, bool(tie.verdict) and tie.winner == seed)
        if seed
        else Line(_("Bye") if seed == NOBODY else _candidates(draw, tie, n, people))
        for n, (seed, count) in enumerate(zip(tie.sides, (score.own, score.other), strict=True))
    ]
    notes = [str(describe.ENDINGS[score.ending])] if score.ending else _way(tie)
    if decider and decider.game and (decider.is_disputed or decider.game.is_pending):
        notes.append(_("Disputed") if decider.is_disputed else _("Not yet confirmed"))
    if waiting and tie.key in draw.results:
        notes.append(_("Drawn, so they play again"))
    if waiting and is_late:
        notes.append(_("Past its deadline"))
    if tie.key in draw.kept:
        notes.append(_("The result changed, and the draw stays as played"))
    elif tie.key in draw.followed.held:
        notes.append(_("The result changed, and the organiser will decide"))
    return Card(lines, notes, tie.is_bye)


def _way(tie: Tie) -> list[str]:
    if not tie.verdict or tie.verdict.way == Way.PLAYED:
        return []
    return [str(describe.ENDINGS[Ending.WALKOVER]) if tie.winner else _("Neither came")]


def _candidates(draw: Draw, tie: Tie, place: int, people: Roster) -> str:
    feeder = draw.ties[tie.feeders[place]]
    if not feeder.is_ready or feeder.verdict:
        return _("To be decided")
    one, other = (
        " & ".join(map(people.first_name, draw.sides[seed or 0])) for seed in feeder.sides
    )
    return _("%(one)s or %(other)s") % {"one": one, "other": other}
