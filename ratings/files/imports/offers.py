"""Asking about what a file says differently from an earlier import."""

from collections.abc import Mapping, Sequence

from ratings.elo.steps import DRAW, LOSS
from ratings.figures import count
from ratings.files.formats.games import RATED, GameRow
from ratings.files.formats.options import NeedsOption
from ratings.files.imports.known import Change, Stored
from ratings.files.imports.options import MAX_LISTED, Choice, ImportOptions, Offer, Summary
from ratings.files.imports.people import People
from ratings.files.imports.rows import Rows
from ratings.ledger.describe import full_day
from ratings.scores.text import higher_first


def answer_for(change: Change, options: ImportOptions) -> str | None:
    answer = options.answer(_game_key(change))
    return Choice.SKIP if answer == Choice.ADD and not change.result else answer


def of_games(
    changes: Sequence[Change], rows: Rows, unplayed: Rows, people: People, options: ImportOptions
) -> list[Offer]:
    offers = []
    for change in changes[:MAX_LISTED]:
        row = (rows if change.result else unplayed).game(change.row)
        says = f"Line {row.line} says: {in_words(row) if change.result else 'not played'}"
        had = in_words(_as_game(change.stored, people.names))
        had += "" if change.stored.is_active else ", which does not count"
        offers.append(Offer(_game_key(change), f"The ladder has: {had}", says, bool(change.result)))
    return offers


def of_names(people: People) -> list[Offer]:
    return [
        Offer(_name_key(member), f"The club has: {people.names[member]}", f"The file says: {name}")
        for member, name in people.garbled.items()
    ]


def ask(
    summary: Summary, options: ImportOptions, people: People, changes: Sequence[Change] = ()
) -> dict[int, str]:
    """Stops an import that leaves one unanswered. Returns the names that are to be corrected."""
    summary.offers = [*of_names(people), *summary.offers][:MAX_LISTED]
    keys = [*map(_name_key, people.garbled), *map(_game_key, changes)]
    summary.offered = len(keys)
    summary.unanswered = sum(not options.answer(key) for key in keys)
    if summary.unanswered and not options.dry_run:
        lines = [f"{each.had}. {each.says}." for each in summary.offers]
        if more := summary.offered - len(lines):
            lines.append(f"And {more:,} more.")
        differs = f"The file differs from an earlier import in {count(len(keys), 'place')}."
        raise NeedsOption("\n".join([differs, *lines, "Nothing was imported."]), "changed")
    return {
        member: name
        for member, name in people.garbled.items()
        if options.answer(_name_key(member)) == Choice.CORRECT
    }


def in_words(game: GameRow) -> str:
    """Such as "Ann beat Bo (3-1, friendly) on 1 Mar 2026"."""
    first, second, score = " & ".join(game.side1), " & ".join(game.side2), game.score
    if game.result == LOSS:
        first, second, score = second, first, higher_first(score)
    details = ", ".join(filter(None, (score, "" if game.kind == RATED else game.kind)))
    headline = f"{first} {'drew with' if game.result == DRAW else 'beat'} {second}"
    return f"{headline}{details and f' ({details})'} on {full_day(game.day)}"


def _as_game(stored: Stored, names: Mapping[int, str]) -> GameRow:
    one, two, points, day, partner1, partner2, kind, score, _ = stored.now
    side1, side2 = (
        tuple(names[each] for each in side if each) for side in ((one, partner1), (two, partner2))
    )
    return GameRow(0, day, side1, side2, points, score, kind=kind)


def _game_key(change: Change) -> str:
    return f"game-{change.stored.id}"


def _name_key(member: int) -> str:
    return f"name-{member}"
