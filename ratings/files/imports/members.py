"""Adding a list's members to the club, and their ratings to a ladder."""

from collections.abc import Mapping
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings import phones
from ratings.elo import places
from ratings.errors import Refused
from ratings.figures import grouped
from ratings.files.formats.members import MemberRow as Row
from ratings.files.formats.members import MembersFile
from ratings.files.formats.options import BadRow, NeedsOption
from ratings.files.imports import corrections, groups, offers, phone_numbers, starts
from ratings.files.imports.options import (
    ImportOptions,
    Summary,
    create_import,
    ladder_for,
    latest_today,
    start_summary,
)
from ratings.files.imports.people import People
from ratings.ladders import services as ladders
from ratings.ledger import checks, writing
from ratings.ledger import services as ledger
from ratings.ledger.describe import full_day
from ratings.models import Adjustment, Club, Import, ImportedMember, Ladder, Member


def add(
    file: MembersFile, options: ImportOptions, club: Club, progress: ledger.Progress
) -> Summary:
    ladder, is_new = ladder_for(options)
    with writing.ladder(ladder) as ladder:
        _check_meaning(file, options, ladder, club)
        people = People((row.name for row in file.members), options.same)
        rows, bad_rows, read_as = _rows(file, people, club)
        summary = start_summary(
            ladder, options, file.columns, [*file.bad_rows, *bad_rows], file.notes
        )
        renames = offers.ask(summary, options, people)
        people.tell(summary, renames)
        emails = _missing_emails(rows)
        numbers, joining = phone_numbers.missing(rows), groups.missing(rows)
        dated = _new_dated_ratings(rows, ladder, options.as_of) if options.as_of else {}
        current = starts.of(ladder)
        seeds = {} if options.as_of else _new_starts(rows, current)
        newcomers = (each for each in rows if each < 0)
        touched = {*renames, *emails, *numbers, *joining, *dated, *seeds, *newcomers}
        ids = people.enrol(touched | people.with_new_spellings, club.today, summary)
        summary.headline = _headline(len(summary.new_members), len(ids))
        _add_notes(summary, options, len(dated or seeds), len(emails), len(rows.keys() - ids))
        phone_numbers.tell(summary, len(numbers), read_as)
        if not ids:
            return summary

        summary.imported = imported = create_import(
            ladder,
            options,
            subject=Import.Subject.MEMBERS,
            rows=len(ids),
            corrected=len(renames),
            made_ladder=is_new,
        )
        corrections.correct_names(imported, renames)
        entries = people.entries(imported, ids)
        for each, email in emails.items():
            entries[ids[each]].gave_email = True
            Member.objects.filter(pk=ids[each]).update(email=email)
        for each, number in numbers.items():
            entries[ids[each]].gave_phone = True
            Member.objects.filter(pk=ids[each]).update(phone=number)
        groups.join(imported, {ids[each]: names for each, names in joining.items()}, summary)
        for each, start in seeds.items():
            entries[ids[each]].start_before, entries[ids[each]].start_after = current[each], start
        starts.change(ladder, {ids[each]: start for each, start in seeds.items()})
        if options.as_of:
            for each, row in dated.items():
                entries[ids[each]].adjustment = _adjustment(ladder, ids[each], row, options.as_of)
            Adjustment.objects.bulk_create(filter(None, (e.adjustment for e in entries.values())))
        ImportedMember.objects.bulk_create(entries.values())

        if restarted := [ids[each] for each in seeds]:
            ledger.rerate(ladder, members=restarted, progress=progress)
        elif options.as_of and dated:
            ledger.rerate(ladder, places.on(options.as_of), progress=progress)
        return summary


def has_ratings(file: MembersFile) -> bool:
    return any(row.rating is not None for row in file.members)


def _check_meaning(file: MembersFile, options: ImportOptions, ladder: Ladder, club: Club) -> None:
    if options.as_of:
        checks.check_day(options.as_of, latest_today(club))
    elif not options.are_starts and has_ratings(file) and ladder.matches.exists():
        raise NeedsOption(
            _(
                "The ladder already has games. Say whether the list’s ratings are where players "
                "stand on a day, or where they started before those games."
            ),
            "as_of",
        )


def _rows(
    file: MembersFile, people: People, club: Club
) -> tuple[dict[int, Row], list[BadRow], dict[str, str]]:
    """By member, those that are refused, and what each phone number is read as."""
    rows: dict[int, Row] = {}
    bad_rows, read_as = [], {}
    for row in file.members:
        member = people.ids[row.name]
        try:
            ladders.check_start(row.rating, row.games or 0)
            if member not in people.erased:
                if row.phone:
                    read_as[row.phone] = phones.read(row.phone, club.time_zone)
                    row = row._replace(phone=read_as[row.phone])
                rows[member] = rows[member].joined(row) if member in rows else row
        except Refused as cause:
            bad_rows.append(BadRow(row.line, str(cause)))
    return rows, bad_rows, read_as


def _missing_emails(rows: Mapping[int, Row]) -> dict[int, str]:
    """Whoever gets a member's email can sign in as them, so a file never replaces an address."""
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


def _new_dated_ratings(rows: Mapping[int, Row], ladder: Ladder, day: date) -> dict[int, Row]:
    that_day = ladder.adjustments.filter(
        kind=Adjustment.Kind.STAND_AT, place__gte=places.on(day), place__lt=places.after(day)
    )
    stood = dict(that_day.order_by("place").values_list("member", "amount"))
    return {each: row for each, row in rows.items() if row.rating not in (None, stood.get(each))}


def _adjustment(ladder: Ladder, member: int, row: Row, day: date) -> Adjustment:
    return Adjustment(
        ladder=ladder,
        member_id=member,
        kind=Adjustment.Kind.STAND_AT,
        amount=row.rating or 0,
        games=row.games,
        place=ladder.next_place(day),
    )


def _headline(new: int, touched: int) -> str:
    if not touched:
        return _("Nothing new")
    added = ngettext("%(count)s new member", "%(count)s new members", new) % {"count": grouped(new)}
    if not (updated := touched - new):
        return added
    # Translators: Follows a count, as in "2 new members, and 3 brought up to date".
    return ngettext(
        "%(added)s, and %(count)s brought up to date",
        "%(added)s, and %(count)s brought up to date",
        updated,
    ) % {"added": added, "count": grouped(updated)}


def _add_notes(
    summary: Summary, options: ImportOptions, rated: int, emails: int, unchanged: int
) -> None:
    if options.as_of:
        summary.note_count(
            rated,
            ngettext(
                "Set the rating or games of %(count)s member as they stood at the end of %(day)s.",
                "Set the rating or games of %(count)s members as they stood at the end of %(day)s.",
                rated,
            ),
            day=full_day(options.as_of),
        )
    else:
        summary.note_count(
            rated,
            ngettext(
                "Set the rating or games of %(count)s member as they stood before their first "
                "game.",
                "Set the rating or games of %(count)s members as they stood before their first "
                "game.",
                rated,
            ),
        )
    summary.note_count(
        emails,
        ngettext(
            "Gave an email address to %(count)s member.",
            "Gave an email address to %(count)s members.",
            emails,
        ),
    )
    summary.note_count(
        unchanged,
        ngettext(
            "Left %(count)s member unchanged.", "Left %(count)s members unchanged.", unchanged
        ),
    )
