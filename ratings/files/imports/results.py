"""Adding a file's games to a ladder."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from heapq import merge
from itertools import groupby
from typing import Any

from ratings.elo import places
from ratings.errors import Refused
from ratings.figures import count
from ratings.files.formats.results import ResultsFile
from ratings.files.imports import corrections, elsewhere, known, listed, offers, undated
from ratings.files.imports.known import Change
from ratings.files.imports.options import (
    MAX_LISTED,
    Choice,
    ImportOptions,
    Summary,
    begin,
    keep_record,
    ladder_for,
    latest_today,
)
from ratings.files.imports.people import People
from ratings.files.imports.rows import Rows
from ratings.ledger import bulk, writing
from ratings.ledger import services as ledger
from ratings.models import Club, Import, ImportedMember, Ladder, Match
from ratings.models.matches import MAX_NOTE_LENGTH, MAX_SCORE_LENGTH


def add(file: ResultsFile, options: ImportOptions, club: Club, progress: ledger.Progress) -> Summary:
    doubles = file.doubles
    ladder, is_new = ladder_for(options, doubles=doubles > len(file.games) / 2)
    if doubles and not (ladder.doubles and ladder.matches.exists()):
        elsewhere.check_not_in_as_singles(file)
    if file.games and doubles == (0 if ladder.doubles else len(file.games)):
        has, takes = ("singles", "doubles") if ladder.doubles else ("doubles", "singles")
        raise Refused(
            f"The file holds {has}, but “{ladder.slug}” is a ladder for {takes}. "
            "Import it into another ladder, or a new one."
        )
    with writing.ladder(ladder) as ladder:
        people = People(file.names, options.same)
        rows, unfit, shortened = Rows(file.games, people.ids).checked(ladder, latest_today(club))
        summary = begin(ladder, options, file.columns, [*file.bad_rows, *unfit], file.notes)
        new, changes = _compare(file, rows, people, summary, options)
        respelt = offers.ask(summary, options, people, changes)
        answers = [offers.answer_for(change, options) for change in changes]
        accepted = [each for each, to in zip(changes, answers, strict=True) if to == Choice.CORRECT]
        corrected, old = len(accepted) + len(respelt), len(rows) - len(new)
        held = sum(
            bool(each.result) and to != Choice.ADD
            for each, to in zip(changes, answers, strict=True)
        )
        _tell(summary, options, len(new), corrected)
        _note(summary, old - held, "game", "Left out {} that the ladder already has.")
        _note(summary, answers.count(Choice.SKIP), "game", "Left {} as the ladder has them.")
        _note(summary, file.fixtures, "fixture", "Left out {} with no result yet.")
        _note(summary, shortened, "game", "Shortened the long note or score of {}.")
        people.tell(summary, respelt)
        summary.cautions = elsewhere.cautions(ladder, new, file.has_dates) if new else []
        if old:
            shown = new.first(MAX_LISTED).games()
            summary.new_games = [f"Line {game.line}: {offers.in_words(game)}" for game in shown]
            summary.more_new_games = len(new) - len(summary.new_games)
        if not (new or corrected):
            return summary

        summary.imported = imported = keep_record(
            ladder,
            options,
            count(len(new), "result"),
            rows=len(new),
            corrected=corrected,
            leading_rows=None if file.has_dates or not new else old,
            made_ladder=is_new,
        )
        corrections.correct_names(imported, respelt)
        touched = corrections.correct_games(imported, accepted, options.by, club.today)
        if new:
            playing = file.names if len(new) == len(file.games) else _names(new)
            ids = people.enrol({people.ids[name] for name in playing}, club.today, summary)
            ImportedMember.objects.bulk_create(people.entries(imported, ids).values())
            since = places.on(new[0].played_on, ladder.entries + 1)
            real = {name: ids[people.ids[name]] for name in playing}
            _insert(ladder, new, real, imported, options.pending)
            touched.append(listed.keep_last(ladder, new, since, summary.notes))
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
    return rows.only(index for index, _ in groupby(merge(found.new, added))), found.changes


def _names(rows: Rows) -> list[str]:
    sides = {side for game in rows.games() for side in (game.side1, game.side2)}
    return list({name for side in sides for name in side})


def _insert(
    ladder: Ladder, new: Rows, ids: dict[str, int], imported: Import, pending: bool
) -> None:
    spelt = cache(date.isoformat)
    fields = ["player1", "player2", "result", "played_on", "place", "kind", "score", "note"]
    rows: Iterable[tuple[Any, ...]] = (
        (
            *(ids[side1[0]], ids[side2[0]], points, spelt(day), ladder.next_place(day)),
            *(kind, score[:MAX_SCORE_LENGTH], note[:MAX_NOTE_LENGTH]),
        )
        for _, day, side1, side2, points, score, note, kind in new.games()
    )
    # Columns that stay empty are not named: SQLite's driver is slow to bind a None.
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


def _tell(summary: Summary, options: ImportOptions, new: int, corrected: int) -> None:
    waiting = ", waiting to be confirmed" if options.pending else ""
    summary.headline = f"{count(new, 'new game')}{waiting}" if new else "No new games"
    if corrected:
        summary.headline += f", and {count(corrected, 'correction')}"


def _note(summary: Summary, number: int, noun: str, wording: str) -> None:
    if number:
        summary.notes.append(wording.format(count(number, noun)))
