"""Adding a file's games to a ladder."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from typing import Any

from ratings.elo import places
from ratings.errors import Refused
from ratings.figures import count
from ratings.formats.games import Game
from ratings.formats.options import BadRow
from ratings.formats.results import ResultsFile
from ratings.models import Club, Import, ImportedMember, Ladder, Match, Result
from ratings.models.matches import LONGEST_NOTE, LONGEST_SCORE
from ratings.services import bulk, checks, ledger, writing
from ratings.services.imports import known, listed
from ratings.services.imports.order import (
    Order,
    Summary,
    begin,
    keep_record,
    ladder_for,
    latest_today,
)
from ratings.services.imports.people import People


def add(file: ResultsFile, order: Order, club: Club, progress: ledger.Progress) -> Summary:
    doubles = sum(len(game.side1) > 1 for game in file.games)
    ladder, is_new = ladder_for(order, doubles=doubles > len(file.games) / 2)
    if file.games and doubles == (0 if ladder.doubles else len(file.games)):
        has, takes = ("singles", "doubles") if ladder.doubles else ("doubles", "singles")
        raise Refused(
            f"The file holds {has}, but “{ladder.slug}” is a ladder for {takes}. "
            "Import it into another ladder, or a new one."
        )
    with writing.ladder(ladder) as ladder:
        people = People(file.names, order.same)
        results, unfit = _results(file.games, ladder, people, latest_today(club))
        summary = begin(ladder, order, file.columns, [*file.bad_rows, *unfit], file.notes)
        earlier_ids = {people.ids[name]: once for name, once in people.earlier_ids.items()}
        if file.has_dates:
            entered = ladder.matches.exclude(status=Match.Status.WITHDRAWN)
            new = known.new_among(entered, results, earlier_ids)
        else:
            new = known.after_leading_rows(ladder, results, earlier_ids)
        _tell(summary, file, order, len(new), len(results) - len(new))
        people.tell(summary)
        if not new:
            return summary

        players = {each for result in new for each in result[:2] + result[4:6] if each}
        ids = people.enrol(players, club.today, summary)
        summary.imported = imported = keep_record(
            ladder,
            order,
            f"Imported {count(len(new), 'result')}.",
            rows=len(new),
            leading_rows=None if file.has_dates else len(results) - len(new),
            made_ladder=is_new,
        )
        ImportedMember.objects.bulk_create(people.entries(imported, ids).values())
        since = places.on(new[0].played_on, ladder.entries + 1)
        _insert(ladder, new, ids, imported, order.pending)
        since = listed.keep_last(ladder, new, since, summary.notes)
        if recounted := listed.recount(ladder):
            since = places.BEGINNING
        ledger.rerate(ladder, since, members=recounted, progress=progress)
        return summary


def _results(
    games: Sequence[Game], ladder: Ladder, people: People, today: date
) -> tuple[list[Result], list[BadRow]]:
    """The games that this ladder can take, and the others."""
    ids, results, unfit = people.ids, [], []
    for line, day, side1, side2, points, score, note, kind in games:
        partner1, partner2 = (ids[side1[1]], ids[side2[1]]) if len(side1) > 1 else (None, None)
        texts = kind, score[:LONGEST_SCORE], note[:LONGEST_NOTE]
        result = Result(ids[side1[0]], ids[side2[0]], points, day, partner1, partner2, *texts)
        try:
            checks.check_result(ladder, result, today)
            results.append(result)
        except Refused as cause:
            unfit.append(BadRow(line, f"{' & '.join(side1)} v {' & '.join(side2)}: {cause}"))
    return results, unfit


def _insert(
    ladder: Ladder, new: Sequence[Result], ids: dict[int, int], imported: Import, pending: bool
) -> None:
    spelt = cache(date.isoformat)
    fields = ["player1", "player2", "result", "played_on", "place", "kind", "score", "note"]
    rows: Iterable[tuple[Any, ...]] = (
        (ids[one], ids[two], points, spelt(day), ladder.next_place(day), kind, score, note)
        for one, two, points, day, _, _, kind, score, note in new
    )
    # Columns that stay empty are not named: SQLite's driver is slow to bind a None.
    if ladder.doubles:
        fields += ["partner1", "partner2"]
        partners = ([ids[each] for each in result[4:6] if each] for result in new)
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


def _tell(summary: Summary, file: ResultsFile, order: Order, new: int, old: int) -> None:
    waiting = ", waiting to be confirmed" if order.pending else ""
    summary.headline = f"{count(new, 'new game')}{waiting}" if new else "No new games"
    cut = sum(
        len(game.note) > LONGEST_NOTE or len(game.score) > LONGEST_SCORE for game in file.games
    )
    for number, noun, wording in (
        (old, "game", "Left out {} that the ladder already has."),
        (file.fixtures, "fixture", "Left out {} with no result yet."),
        (cut, "game", "Shortened the long note or score of {}."),
    ):
        if number:
            summary.notes.append(wording.format(count(number, noun)))
