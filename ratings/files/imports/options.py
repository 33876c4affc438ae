"""What is asked of an import, the ladder that it goes to, and what is told of it afterwards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone

from ratings.elo.rules import DEFAULT_PRESET, PRESETS
from ratings.errors import Refused
from ratings.figures import count
from ratings.files.formats.options import MAX_BAD_ROWS, BadRow, BadRows, Column, TooManyBadRows
from ratings.ladders import services as ladders
from ratings.ladders.queries.standings import StandingsRow
from ratings.ledger import writing
from ratings.ledger.actors import Actor, member_of
from ratings.members.near import near_matches
from ratings.models import Club, Import, Ladder, Member
from ratings.models.imports import MAX_FILENAME_LENGTH

PASTED = "pasted rows"  # stands for a file's name
MAX_LISTED = 200  # of new games, and of offers


class Choice(StrEnum):
    """What to do where a file differs from an earlier import."""

    CORRECT = "correct"
    ADD = "add"
    SKIP = "skip"


class Offer(NamedTuple):
    """One such difference."""

    key: str
    had: str
    says: str
    may_be_added: bool = False


class Twins(NamedTuple):
    """Two members whom one name in a file may mean."""

    ids: tuple[int, int]
    text: str


@dataclass(frozen=True)
class ImportOptions:
    filename: str
    slug: str = Ladder.FIRST_SLUG
    by: Actor = field(kw_only=True)
    skip_bad_rows: bool = False
    same: Mapping[str, str] = field(default_factory=dict)  # a name in the file, and who it is
    dry_run: bool = False
    answers: Mapping[str, str] = field(default_factory=dict)  # by the key of an offer
    changed: str | None = None  # the answer to every other offer
    # For a ladder that has to be created.
    ladder_name: str = ""
    rules: str | None = None
    start: int | None = None
    # For results.
    pending: bool = False
    # For a list's ratings: where players stand on a day, or where they start.
    as_of: date | None = None
    are_starts: bool = False

    def answer(self, key: str) -> str | None:
        return self.answers.get(key) or self.changed


@dataclass
class Summary:
    ladder: Ladder
    columns: list[Column]
    bad_rows: list[BadRow]
    notes: list[str]
    headline: str = ""
    imported: Import | None = None  # None if the file held nothing new
    strangers: list[str] = field(default_factory=list)  # the names that were no member's
    new_members: list[str] = field(default_factory=list)
    old_members: list[str] = field(default_factory=list)
    twins: list[Twins] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    new_games: list[str] = field(default_factory=list)  # where the ladder had some of the file
    more_new_games: int = 0
    offers: list[Offer] = field(default_factory=list)  # the first of them
    offered: int = 0
    unanswered: int = 0
    standings: list[StandingsRow] = field(default_factory=list)  # of a dry run

    @cached_property
    def near(self) -> dict[str, list[str]]:
        return near_matches(self.strangers, self.old_members)


def latest_today(club: Club) -> date:
    """Until a club is set up it has no time zone, so today is the day on this machine."""
    return club.today if _is_set_up() else timezone.localdate(timezone=settings.HOST_TIME_ZONE)


def earliest_today(club: Club) -> date:
    return club.today if _is_set_up() else (timezone.now() - timedelta(hours=12)).date()


def _is_set_up() -> bool:
    return Member.objects.admins().exists()


def ladder_for(options: ImportOptions, *, doubles: bool = False) -> tuple[Ladder, bool]:
    """The ladder, and whether it had to be created."""
    if options.rules and options.rules not in PRESETS:
        raise Refused(f"“{options.rules}” is not a preset. Choose from: {', '.join(PRESETS)}.")
    if ladder := Ladder.objects.filter(slug=options.slug).first():
        _check_agrees(ladder, options)
        return ladder, False
    name = "Ladder" if options.slug == Ladder.FIRST_SLUG else options.slug.replace("-", " ").title()
    ladder = Ladder(name=options.ladder_name or name, slug=options.slug, doubles=doubles)
    try:
        ladder.clean_fields()
    except ValidationError:
        raise Refused(
            f"“{options.slug}” cannot be a ladder’s short name. Use up to 50 letters, digits and "
            "hyphens."
        ) from None
    if options.start is not None:
        ladder.start_rating = options.start
    return ladders.create(ladder, PRESETS[options.rules or DEFAULT_PRESET], by=options.by), True


def _check_agrees(ladder: Ladder, options: ImportOptions) -> None:
    advice = (
        "Leave the option out, change the ladder in the admin, or name a new one with --ladder."
    )
    if options.rules and set(ladder.timeline.all) != {PRESETS[options.rules]}:
        raise Refused(f"The ladder “{ladder.slug}” has other rules than {options.rules}. {advice}")
    if options.start not in (None, ladder.start_rating):
        raise Refused(
            f"The ladder “{ladder.slug}” starts players at {ladder.start_rating}, "
            f"not {options.start}. {advice}"
        )


def begin(
    ladder: Ladder,
    options: ImportOptions,
    columns: list[Column],
    bad_rows: Sequence[BadRow],
    notes: Sequence[str],
) -> Summary:
    rows = sorted(bad_rows, key=attrgetter("sheet", "line"))
    if len(rows) > MAX_BAD_ROWS:
        raise TooManyBadRows(rows, columns)
    if rows and not options.skip_bad_rows:
        raise BadRows(rows, columns)
    return Summary(ladder, columns, rows, list(notes))


def keep_record(ladder: Ladder, options: ImportOptions, brought: str, **details: Any) -> Import:
    if corrected := details.get("corrected"):
        brought += f" and {count(corrected, 'correction')}"
    writing.record(f"Imported {brought}.", options.by, ladder=ladder)
    return ladder.imports.create(
        filename=storable(options.filename), by=member_of(options.by), **details
    )


def storable(filename: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in filename[-MAX_FILENAME_LENGTH:])
