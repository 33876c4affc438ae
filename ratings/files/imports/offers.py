"""Asking about what a file says differently from an earlier import."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.elo.steps import LOSS
from ratings.figures import grouped
from ratings.files.formats.games import GameRow
from ratings.files.formats.options import NeedsOption
from ratings.files.imports.known import Change, Stored
from ratings.files.imports.options import MAX_LISTED, Choice, ImportOptions, Offer, Summary
from ratings.files.imports.people import People
from ratings.files.imports.rows import Rows
from ratings.ledger import describe
from ratings.models import Match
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
        if change.result:
            says = _("Line %(line)s says: %(game)s") % {"line": row.line, "game": in_words(row)}
        else:
            says = _("Line %(line)s says: not played") % {"line": row.line}
        if change.stored.is_active:
            had = _("The ladder has: %(game)s")
        else:
            had = _("The ladder has: %(game)s, which does not count")
        had %= {"game": in_words(_as_game(change.stored, people.names))}
        offers.append(Offer(_game_key(change), had, says, bool(change.result)))
    return offers


def of_names(people: People) -> list[Offer]:
    return [
        Offer(
            _name_key(member),
            _("The club has: %(name)s") % {"name": people.names[member]},
            _("The file says: %(name)s") % {"name": name},
        )
        for member, name in people.garbled.items()
    ]


def ask(
    summary: Summary, options: ImportOptions, people: People, changes: Sequence[Change] = ()
) -> dict[int, str]:
    """Refuses an import while an offer has no answer. Returns the names to correct, by member."""
    summary.offers = [*of_names(people), *summary.offers][:MAX_LISTED]
    keys = [*map(_name_key, people.garbled), *map(_game_key, changes)]
    summary.offered = len(keys)
    summary.unanswered = sum(not options.answer(key) for key in keys)
    if summary.unanswered and not options.dry_run:
        lines = list(map(str, summary.offers))
        if more := summary.offered - len(lines):
            lines.append(
                ngettext("And %(count)s more.", "And %(count)s more.", more)
                % {"count": grouped(more)}
            )
        differs = ngettext(
            "The file differs from an earlier import in %(count)s place.",
            "The file differs from an earlier import in %(count)s places.",
            len(keys),
        ) % {"count": grouped(len(keys))}
        raise NeedsOption("\n".join([differs, *lines, _("Nothing was imported.")]), "changed")
    return {
        member: name
        for member, name in people.garbled.items()
        if options.answer(_name_key(member)) == Choice.CORRECT
    }


def in_words(game: GameRow) -> str:
    """Such as "Ann beat Bo (3-1, friendly) on 1 Mar 2026"."""
    first, second, score = " & ".join(game.side1), " & ".join(game.side2), game.score
    scoreline = game.scoreline
    if game.result == LOSS:
        first, second, score, scoreline = second, first, higher_first(score), scoreline.flipped()
    headline = describe.headline_format(game.result, len(game.side1), game.kind) % {
        "first": first,
        "second": second,
    }
    kind = "" if game.kind == Match.Kind.RATED else describe.kind(Match(kind=game.kind))
    details = ", ".join(filter(None, (str(scoreline) or score, kind)))
    # Translators: The headline is such as "Ann beat Bo", and the details "3-1, friendly".
    words = _("%(headline)s (%(details)s) on %(day)s") if details else _("%(headline)s on %(day)s")
    return words % {"headline": headline, "details": details, "day": describe.full_day(game.day)}


def _as_game(stored: Stored, names: Mapping[int, str]) -> GameRow:
    one, two, points, day, partner1, partner2, kind, score, _note, scoreline = stored.now
    side1, side2 = (
        tuple(names[each] for each in side if each) for side in ((one, partner1), (two, partner2))
    )
    return GameRow(0, day, side1, side2, points, score, kind=kind, scoreline=scoreline)


def _game_key(change: Change) -> str:
    return f"game-{change.stored.id}"


def _name_key(member: int) -> str:
    return f"name-{member}"
