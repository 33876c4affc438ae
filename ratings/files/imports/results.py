"""Adding a file's games to a ladder."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache, lru_cache
from heapq import merge
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.elo import places
from ratings.errors import Refused
from ratings.figures import grouped
from ratings.files.formats.results import ResultsFile
from ratings.files.imports import corrections, elsewhere, known, left_level, listed, offers, undated
from ratings.files.imports.known import Change
from ratings.files.imports.options import (
    MAX_LISTED,
    Choice,
    ImportOptions,
    Summary,
    create_import,
    ladder_for,
    latest_today,
    start_summary,
)
from ratings.files.imports.people import People
from ratings.files.imports.rows import Rows
from ratings.ledger import bulk, writing
from ratings.ledger import services as ledger
from ratings.models import Club, Import, ImportedMember, Ladder, Match
from ratings.models.imports import count_corrections
from ratings.models.matches import (
    MAX_NOTE_LENGTH,
    MAX_SCORE_LENGTH,
    SCORE_COLUMNS,
    scoreline_columns,
)


def add(
    file: ResultsFile, options: ImportOptions, club: Club, progress: ledger.Progress
) -> Summary:
    doubles = file.doubles
    ladder, is_new = ladder_for(options, doubles=doubles > len(file.games) / 2)
    if doubles and not (ladder.doubles and ladder.matches.exists()):
        elsewhere.check_not_in_as_singles(file)
    none_fits = doubles == (0 if ladder.doubles else len(file.games))
    if file.games and none_fits:
        if ladder.doubles:
            cause = _("The file holds singles, but “%(slug)s” is a ladder for doubles.")
        else:
            cause = _("The file holds doubles, but “%(slug)s” is a ladder for singles.")
        advice = _("Import it into another ladder, or a new one.")
        raise Refused(f"{cause % {'slug': ladder.slug}} {advice}")
    with writing.ladder(ladder) as ladder:
        people = People(file.names, options.same)
        games, notes = left_level.marked(file.games, ladder)
        rows, bad_rows, shortened = Rows(games, people.ids).checked(ladder, latest_today(club))
        summary = start_summary(
            ladder, options, file.columns, [*file.bad_rows, *bad_rows], [*file.notes, *notes]
        )
        new, changes = _compare(file, rows, people, summary, options)
        renames = offers.ask(summary, options, people, changes)
        answers = [offers.answer_for(change, options) for change in changes]
        accepted = [each for each, to in zip(changes, answers, strict=True) if to == Choice.CORRECT]
        corrected, old = len(accepted) + len(renames), len(rows) - len(new)
        differing = sum(
            bool(each.result) and to != Choice.ADD
            for each, to in zip(changes, answers, strict=True)
        )
        summary.headline = _headline(len(new), corrected, options.pending)
        _add_notes(summary, old - differing, answers.count(Choice.SKIP), file.fixtures, shortened)
        people.tell(summary, renames)
        summary.warnings = elsewhere.warnings(ladder, new, file.has_dates) if new else []
        if old:
            shown = new.first(MAX_LISTED).games()
            summary.new_games = [
                _("Line %(line)s: %(game)s") % {"line": game.line, "game": offers.in_words(game)}
                for game in shown
            ]
            summary.more_new_games = len(new) - len(summary.new_games)
        if not (new or corrected):
            return summary

        summary.imported = imported = create_import(
            ladder,
            options,
            rows=len(new),
            corrected=corrected,
            leading_rows=None if file.has_dates or not new else old,
            made_ladder=is_new,
        )
        corrections.correct_names(imported, renames)
        touched = corrections.correct_games(imported, accepted, options.by, club.today)
        if new:
            playing = file.names if len(new) == len(file.games) else _names(new)
            ids = people.enrol({people.ids[name] for name in playing}, club.today, summary)
            ImportedMember.objects.bulk_create(people.entries(imported, ids).values())
            since = places.on(new[0].played_on, ladder.entries + 1)
            real = {name: ids[people.ids[name]] for name in playing}
            _insert(ladder, new, real, imported, options.pending, games.has_scores)
            touched.append(listed.keep_last(ladder, new, since, summary))
        # The replay needs about as much memory as the rows hold.
        games.clear()
        file.games.clear()
        if touched:
            ledger.rerate(ladder, min(touched), progress=progress)
        return summary


def _compare(
    file: ResultsFile, rows: Rows, people: People, summary: Summary, options: ImportOptions
) -> tuple[Rows, Sequence[Change]]:
    """The rows to add, and those that may be corrections, which are put in the summary."""
    ladder = summary.ladder
    earlier_ids = {people.ids[name]: once for name, once in people.earlier_ids.items()}
    no_games = [game for game in file.unplayed if (len(game.side1) > 1) == ladder.doubles]
    named = [name for game in no_games for name in game.side1 + game.side2]
    unplayed = Rows(no_games, People(dict.fromkeys(named), {}).ids if named else {})

    def is_another_game(change: Change) -> bool:
        return offers.answer_for(change, options) == Choice.ADD

    if file.has_dates:
        entered = ladder.matches.exclude(status=Match.Status.WITHDRAWN)
        found = known.compare(entered, rows, earlier_ids, unplayed)
        found = undated.with_dates(ladder, rows, earlier_ids, found)
    else:
        found = undated.compare(ladder, rows, earlier_ids, unplayed, is_another_game)
    summary.offers = offers.of_games(found.changes, rows, unplayed, people, options)
    if len(found.new) == len(rows):
        return rows, found.changes
    added = sorted(change.row for change in found.changes if is_another_game(change))
    return rows.only(index for index, _same in groupby(merge(found.new, added))), found.changes


def _names(rows: Rows) -> list[str]:
    sides = {side for game in rows.games() for side in (game.side1, game.side2)}
    return list({name for side in sides for name in side})


def _insert(
    ladder: Ladder,
    new: Rows,
    ids: dict[str, int],
    imported: Import,
    pending: bool,
    has_scores: bool,
) -> None:
    isoformat = cache(date.isoformat)
    fields = ["player1", "player2", "result", "played_on", "place", "kind", "score", "note"]
    # Columns that stay empty are not named: SQLite's driver is slow to bind a None.
    columns = lru_cache(20_000)(scoreline_columns if has_scores else lambda score: ())
    fields += SCORE_COLUMNS if has_scores else ()
    rows: Iterable[tuple[Any, ...]] = (
        (
            *(ids[side1[0]], ids[side2[0]], points, isoformat(day), ladder.next_place(day)),
            *(kind, score[:MAX_SCORE_LENGTH], note[:MAX_NOTE_LENGTH], *columns(scoreline)),
        )
        for _line, day, side1, side2, points, score, note, kind, scoreline in new.games()
    )
    if ladder.doubles:
        fields += ["partner1", "partner2"]
        partners = ((ids[game.side1[1]], ids[game.side2[1]]) for game in new.games())
        rows = ((*row, *two) for row, two in zip(rows, partners, strict=True))
    bulk.insert(
        Match,
        fields,
        rows,
        ladder=ladder.pk,
        imported=imported.pk,
        status=(Match.Status.PENDING if pending else Match.Status.CONFIRMED).value,
        disputes=0,
        version=1,
    )


def _headline(new: int, corrected: int, pending: bool) -> str:
    if not new:
        games = _("No new games")
    elif pending:
        games = ngettext(
            "%(count)s new game, waiting to be confirmed",
            "%(count)s new games, waiting to be confirmed",
            new,
        ) % {"count": grouped(new)}
    else:
        games = ngettext("%(count)s new game", "%(count)s new games", new) % {"count": grouped(new)}
    if not corrected:
        return games
    # Translators: A list of two counts, such as "2 new games, and 1 correction".
    return _("%(games)s, and %(corrections)s") % {
        "games": games,
        "corrections": count_corrections(corrected),
    }


def _add_notes(summary: Summary, had: int, skipped: int, fixtures: int, shortened: int) -> None:
    summary.note_count(
        had,
        ngettext(
            "Left out %(count)s game that the ladder already has.",
            "Left out %(count)s games that the ladder already has.",
            had,
        ),
    )
    summary.note_count(
        skipped,
        ngettext(
            "Left %(count)s game as the ladder has them.",
            "Left %(count)s games as the ladder has them.",
            skipped,
        ),
    )
    summary.note_count(
        fixtures,
        ngettext(
            "Left out %(count)s fixture with no result yet.",
            "Left out %(count)s fixtures with no result yet.",
            fixtures,
        ),
    )
    summary.note_count(
        shortened,
        ngettext(
            "Shortened the long note or score of %(count)s game.",
            "Shortened the long note or score of %(count)s games.",
            shortened,
        ),
    )
