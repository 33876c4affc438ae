"""A ladder's results and a player's history as plain rows, with names as one audience sees them."""

from collections.abc import Iterator
from operator import itemgetter

from django.utils import translation

from ratings.elo import places
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.files.formats.games import GameRow
from ratings.files.formats.writers import Cell, score_cell
from ratings.files.result_rows import COLUMNS, as_result
from ratings.ledger.entries import rates_whole_events
from ratings.ledger.roster import Roster, roster
from ratings.models import Club, Ladder, Match, RatingSnapshot
from ratings.scores.score import NO_SCORE

# Programs read these files, so their words are English in every language.
_RESULTS = {WIN: "win", DRAW: "draw", LOSS: "loss"}
HISTORY = (  # no-translate
    "Date", "Partner", "Opponent", "Result", "Score", "Kind", "Rating before", "Opponent’s rating",
    "Expected", "K", "Change", "Rating after", "Weight",
)  # fmt: skip


def english_roster(club: Club, *, for_visitor: bool = False) -> Roster:
    """An import knows a stand-in, such as "Former member 6", only by its English name."""
    with translation.override("en-gb"):
        return roster(club, for_visitor=for_visitor)


def results(ladder: Ladder, people: Roster) -> Iterator[GameRow]:
    """The confirmed games, in the order in which they are rated."""
    rows = Match.objects.filter(ladder=ladder).confirmed().oldest_first()
    for row in rows.values_list(*COLUMNS).iterator():
        one, two, points, day, partner1, partner2, kind, score, note, scoreline = as_result(row)
        side1 = (people[one].name, people[partner1].name) if partner1 else (people[one].name,)
        side2 = (people[two].name, people[partner2].name) if partner2 else (people[two].name,)
        if people.for_visitor:
            # Typed text may name a private member, and no page shows a visitor a score.
            score, note, scoreline = "", "", NO_SCORE
        yield GameRow(0, day, side1, side2, points, score, note, kind, scoreline)


def beyond_games(ladder: Ladder) -> list[str]:
    """What else the ratings depend on, which a file of results cannot hold."""
    has = {  # no-translate
        "starting points": ladder.starting_points.exists(),
        "adjustments": ladder.adjustments.exists(),
        "changes of rules": bool(ladder.timeline.changes),
        "events rated as a whole": rates_whole_events(ladder.timeline) and ladder.events.exists(),
    }
    return [what for what, is_there in has.items() if is_there]


def history(ladder: Ladder, member: int, people: Roster) -> list[list[Cell]]:
    """Oldest first, under the titles of `HISTORY`."""
    steps = RatingSnapshot.objects.filter(ladder=ladder, member=member).oldest_first().steps()
    own = Match.objects.filter(ladder=ladder).of(member).confirmed()
    games = {row[0]: row[1:] for row in own.values_list("pk", "place", *COLUMNS)}

    def facts(match: int) -> list[Cell]:
        result = as_result(games[match][1:])
        one, two, points, day, partner1, partner2, kind, text, _, scoreline = result
        sides = [one, partner1], [two, partner2]
        ours, theirs = sides if member in sides[0] else sides[::-1]
        score = score_cell(scoreline if ours is sides[0] else scoreline.flipped()) or text
        return [
            day,
            people.names(each for each in ours if each and each != member),
            people.names(filter(None, theirs)),
            _RESULTS[points if ours is sides[0] else 1 - points],
            "" if people.for_visitor else score,
            kind,
        ]

    lines: list[tuple[int, list[Cell]]] = []
    for step in steps:
        weight = step.weight if step.match in games else None
        if step.match and step.match in games:
            row = [*facts(step.match), step.before, step.opponent, step.expected, step.k]
        else:
            kind = "new season" if step.reason == "season" else "adjustment"  # no-translate
            row = [places.day_of(step.place), "", "", "", "", kind, step.before, None, None, None]
        lines.append((step.place, [*row, step.change, step.rating, weight]))
    for match in games.keys() - {step.match for step in steps}:
        lines.append((games[match][0], [*facts(match), *[None] * 7]))
    return [row for _, row in sorted(lines, key=itemgetter(0))]
