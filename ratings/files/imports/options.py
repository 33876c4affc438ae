"""An import's options, the ladder that it goes to, and the summary that it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from ratings.elo.rules import DEFAULT_PRESET, PRESETS, preset_of
from ratings.errors import Refused
from ratings.figures import grouped
from ratings.files import audit
from ratings.files.formats.options import MAX_BAD_ROWS, BadRow, BadRows, Column, TooManyBadRows
from ratings.ladders import services as ladders
from ratings.ladders.queries.standings import StandingsRow
from ratings.ladders.queries.starts import SuitedStart
from ratings.ledger.actors import Actor, member_of
from ratings.ledger.checks import EARLIEST_DAY
from ratings.members.near import near_matches
from ratings.models import Club, Import, Ladder, Member
from ratings.models.imports import MAX_FILENAME_LENGTH
from ratings.positions import services as positions
from ratings.scores import sports
from ratings.scores.score import MAX_COUNT

MAX_LISTED = 200  # of new games, and of offers


class Choice(StrEnum):
    """What to do where a file differs from an earlier import."""

    CORRECT = "correct"
    ADD = "add"
    SKIP = "skip"


class Offer(NamedTuple):
    """A difference between the file and an earlier import, for the admin to decide on."""

    key: str
    had: str
    says: str
    may_be_added: bool = False

    def __str__(self) -> str:
        return f"{self.had}. {self.says}."


class Duplicates(NamedTuple):
    """Two members whom one name in a file may mean."""

    ids: tuple[int, int]
    text: str


@dataclass(frozen=True)
class ImportOptions:
    filename: str  # empty for pasted rows
    slug: str = Ladder.FIRST_SLUG
    by: Actor = field(kw_only=True)
    skip_bad_rows: bool = False
    same: Mapping[str, str] = field(default_factory=dict)  # a name in the file, and who it is
    dry_run: bool = False
    answers: Mapping[str, str] = field(default_factory=dict)  # by the key of an offer
    changed: str | None = None  # the answer to every other offer
    # For a ladder that has to be created.
    ladder_name: str = ""
    sport: str | None = None
    rules: str | None = None
    ranked_by: str | None = None
    usual_margin: float | None = None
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
    unknown_names: list[str] = field(default_factory=list)
    new_members: list[str] = field(default_factory=list)
    old_members: list[str] = field(default_factory=list)
    duplicates: list[Duplicates] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    new_games: list[str] = field(default_factory=list)  # only if some of the file was known
    more_new_games: int = 0
    offers: list[Offer] = field(default_factory=list)  # the first of them
    offered: int = 0
    unanswered: int = 0
    suited_start: SuitedStart | None = None  # only for a list with ratings
    standings: list[StandingsRow] = field(default_factory=list)  # only after a dry run

    def note_count(self, number: int, sentence: str, **values: str) -> None:
        """Adds a note about `number` things, if there are any. Its placeholder is %(count)s."""
        if number:
            self.notes.append(sentence % {"count": grouped(number), **values})

    @cached_property
    def near(self) -> dict[str, list[str]]:
        return near_matches(self.unknown_names, self.old_members)


def latest_today(club: Club) -> date:
    """Until a club is set up it has no time zone, so today is the day on this machine."""
    return club.today if _is_set_up() else timezone.localdate(timezone=settings.HOST_TIME_ZONE)


def earliest_today(club: Club) -> date:
    """Until a club is set up, the day in the time zone that is furthest behind."""
    return club.today if _is_set_up() else (timezone.now() - timedelta(hours=12)).date()


def _is_set_up() -> bool:
    return Member.objects.admins().exists()


def ladder_for(options: ImportOptions, *, doubles: bool = False) -> tuple[Ladder, bool]:
    """The ladder, and whether it had to be created."""
    if options.rules and options.rules not in PRESETS:
        raise Refused(
            _("“%(name)s” is not a preset. Choose from: %(presets)s.")
            % {"name": options.rules, "presets": ", ".join(PRESETS)}
        )
    sports.get(options.sport or "")
    if options.usual_margin is not None and not 0 < options.usual_margin <= MAX_COUNT:
        cause = _("The usual margin is more than 0, and at most %(limit)s.")
        raise Refused(cause % {"limit": grouped(MAX_COUNT)})
    if ladder := Ladder.objects.filter(slug=options.slug).first():
        _check_agrees(ladder, options)
        return ladder, False
    name = (
        _("Ladder") if options.slug == Ladder.FIRST_SLUG else options.slug.replace("-", " ").title()
    )
    ladder = Ladder(name=options.ladder_name or name, slug=options.slug, doubles=doubles)
    try:
        ladder.clean_fields()
    except ValidationError:
        raise Refused(
            _(
                "“%(slug)s” cannot be a ladder’s short name. Use up to 50 letters, digits and "
                "hyphens."
            )
            % {"slug": options.slug}
        ) from None
    if options.start is not None:
        ladder.start_rating = options.start
    rules = replace(PRESETS[options.rules or DEFAULT_PRESET], usual_margin=options.usual_margin)
    ladders.create(ladder, rules, by=options.by, sport=options.sport or "")
    if options.ranked_by == Ladder.RankedBy.POSITION:
        positions.start(ladder, [], EARLIEST_DAY, options.by)
        ladder.refresh_from_db()
    return ladder, True


def _check_agrees(ladder: Ladder, options: ImportOptions) -> None:
    every, margin = ladder.timeline.all, options.usual_margin
    presets = {preset_of(replace(each, usual_margin=None) if margin else each) for each in every}
    if options.sport and options.sport != ladder.sport:
        cause = _("The ladder “%(slug)s” does not have the sport %(sport)s.") % {
            "slug": ladder.slug,
            "sport": options.sport,
        }
    elif margin and {each.usual_margin for each in every} != {margin}:
        cause = _("The ladder “%(slug)s” does not have a usual margin of %(asked)g.") % {
            "slug": ladder.slug,
            "asked": margin,
        }
    elif options.rules and presets != {options.rules}:
        cause = _("The ladder “%(slug)s” has other rules than %(preset)s.") % {
            "slug": ladder.slug,
            "preset": options.rules,
        }
    elif options.ranked_by not in (None, ladder.ranked_by):
        cause = (
            _("The ladder “%(slug)s” is ranked by position.")
            if ladder.by_position
            else _("The ladder “%(slug)s” is ranked by rating.")
        ) % {"slug": ladder.slug}
    elif options.start not in (None, ladder.start_rating):
        cause = _("The ladder “%(slug)s” starts players at %(rating)s, not %(asked)s.") % {
            "slug": ladder.slug,
            "rating": ladder.start_rating,
            "asked": options.start,
        }
    else:
        return
    advice = _(
        "Leave the option out, change the ladder in the admin, or name a new one with --ladder."
    )
    raise Refused(f"{cause} {advice}")


def start_summary(
    ladder: Ladder,
    options: ImportOptions,
    columns: list[Column],
    bad_rows: Sequence[BadRow],
    notes: Sequence[str],
) -> Summary:
    """Refuses a file with bad rows, unless they may be skipped."""
    rows = sorted(bad_rows, key=attrgetter("sheet", "line"))
    if len(rows) > MAX_BAD_ROWS:
        raise TooManyBadRows(rows, columns)
    if rows and not options.skip_bad_rows:
        raise BadRows(rows, columns)
    return Summary(ladder, columns, rows, list(notes))


def create_import(ladder: Ladder, options: ImportOptions, **fields: Any) -> Import:
    imported = ladder.imports.create(
        filename=storable(options.filename), by=member_of(options.by), **fields
    )
    audit.IMPORTED.log(
        options.by,
        ladder=ladder,
        subject=imported.subject,
        rows=imported.rows,
        corrections=imported.corrected,
    )
    return imported


def storable(filename: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in filename[-MAX_FILENAME_LENGTH:])
