"""Adding a list's members to the club, and their ratings to a ladder."""

from collections.abc import Mapping
from datetime import date

from ratings.elo import places
from ratings.errors import Refused
from ratings.figures import count
from ratings.files.formats.members import MemberRow as Row
from ratings.files.formats.members import MembersFile
from ratings.files.formats.options import BadRow, NeedsOption
from ratings.files.imports import corrections, offers, starts
from ratings.files.imports.options import (
    ImportOptions,
    Summary,
    begin,
    keep_record,
    ladder_for,
    latest_today,
)
from ratings.files.imports.people import People
from ratings.ladders import services as ladders
from ratings.ledger import checks, writing
from ratings.ledger import services as ledger
from ratings.ledger.describe import full_day
from ratings.models import Adjustment, Club, Import, ImportedMember, Ladder, Member

REASON = "From the list of members"


def add(file: MembersFile, options: ImportOptions, club: Club, progress: ledger.Progress) -> Summary:
    ladder, is_new = ladder_for(options)
    with writing.ladder(ladder) as ladder:
        _check_meaning(file, options, ladder, club)
        people = People((row.name for row in file.members), options.same)
        rows, unfit = _rows(file, people)
        summary = begin(ladder, options, file.columns, [*file.bad_rows, *unfit], file.notes)
        respelt = offers.ask(summary, options, people)
        people.tell(summary, respelt)
        emails = _missing_emails(rows)
        standing = _new_standings(rows, ladder, options.as_of) if options.as_of else {}
        current = starts.of(ladder)
        seeds = {} if options.as_of else _new_starts(rows, current)
        touched = {*respelt, *emails, *standing, *seeds, *(each for each in rows if each < 0)}
        ids = people.enrol(touched | people.with_new_spellings, club.today, summary)
        _tell(summary, options, len(ids), len(rows.keys() - ids), len(standing or seeds), len(emails))
        if not ids:
            return summary

        summary.imported = imported = keep_record(
            ladder,
            options,
            count(len(ids), "member"),
            subject=Import.Subject.MEMBERS,
            rows=len(ids),
            corrected=len(respelt),
            made_ladder=is_new,
        )
        corrections.correct_names(imported, respelt)
        entries = people.entries(imported, ids)
        for each, email in emails.items():
            entries[ids[each]].gave_email = True
            Member.objects.filter(pk=ids[each]).update(email=email)
        for each, start in seeds.items():
            entries[ids[each]].start_before, entries[ids[each]].start_after = current[each], start
        starts.change(ladder, {ids[each]: start for each, start in seeds.items()})
        if options.as_of:
            for each, row in standing.items():
                entries[ids[each]].adjustment = _stand(ladder, ids[each], row, options.as_of)
            Adjustment.objects.bulk_create(filter(None, (e.adjustment for e in entries.values())))
        ImportedMember.objects.bulk_create(entries.values())

        if restarted := [ids[each] for each in seeds]:
            ledger.rerate(ladder, members=restarted, progress=progress)
        elif options.as_of and standing:
            ledger.rerate(ladder, places.on(options.as_of), progress=progress)
        return summary


def has_ratings(file: MembersFile) -> bool:
    return any(row.rating is not None for row in file.members)


def _check_meaning(file: MembersFile, options: ImportOptions, ladder: Ladder, club: Club) -> None:
    if options.as_of:
        checks.check_day(options.as_of, latest_today(club))
    elif not options.are_starts and has_ratings(file) and ladder.matches.exists():
        raise NeedsOption(
            "The ladder already has games. Say whether the list’s ratings are where players "
            "stand on a day, or where they started before those games.",
            "as_of",
        )


def _rows(file: MembersFile, people: People) -> tuple[dict[int, Row], list[BadRow]]:
    rows: dict[int, Row] = {}
    unfit = []
    for row in file.members:
        member = people.ids[row.name]
        try:
            ladders.check_start(row.rating, row.games or 0)
            if member not in people.erased:
                rows[member] = rows[member].joined(row) if member in rows else row
        except Refused as cause:
            unfit.append(BadRow(row.line, str(cause)))
    return rows, unfit


def _missing_emails(rows: Mapping[int, Row]) -> dict[int, str]:
    """An address opens an account, so a file never replaces one."""
    have_one = set(Member.objects.exclude(email="").values_list("pk", flat=True))
    return {each: row.email for each, row in rows.items() if row.email and each not in have_one}


def _new_starts(
    rows: Mapping[int, Row], current: Mapping[int, starts.Start]
) -> dict[int, starts.Start]:
    found = {}
    for member, row in rows.items():
        pairs = zip((row.rating, row.games), current[member], strict=True)
        if (start := [old if new is None else new for new, old in pairs]) != current[member]:
            found[member] = start
    return found


def _new_standings(rows: Mapping[int, Row], ladder: Ladder, day: date) -> dict[int, Row]:
    that_day = ladder.adjustments.filter(
        kind=Adjustment.Kind.STAND_AT, place__gte=places.on(day), place__lt=places.after(day)
    )
    stood = dict(that_day.order_by("place").values_list("member", "amount"))
    return {each: row for each, row in rows.items() if row.rating not in (None, stood.get(each))}


def _stand(ladder: Ladder, member: int, row: Row, day: date) -> Adjustment:
    return Adjustment(
        ladder=ladder,
        member_id=member,
        kind=Adjustment.Kind.STAND_AT,
        amount=row.rating or 0,
        games=row.games,
        reason=REASON,
        place=ladder.next_place(day),
    )


def _tell(
    summary: Summary, options: ImportOptions, touched: int, same: int, rated: int, emails: int
) -> None:
    new = len(summary.new_members)
    changed = f", and {touched - new:,} brought up to date" if touched > new else ""
    summary.headline = f"{count(new, 'new member')}{changed}" if touched else "Nothing new"
    meaning = f"at the end of {full_day(options.as_of)}" if options.as_of else "before their first game"
    for number, wording in (
        (rated, f"Set the rating or games of {{}} as they stood {meaning}."),
        (emails, "Gave an email address to {}."),
        (same, "Left {} unchanged."),
    ):
        if number:
            summary.notes.append(wording.format(count(number, "member")))
