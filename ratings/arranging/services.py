"""Noting the time that a match's players have agreed."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from ratings.arranging import fixtures
from ratings.arranging.fixtures import Fixture
from ratings.errors import Refused
from ratings.ledger import actors, describe, writing
from ratings.ledger.actors import Actor
from ratings.models import Club

MAX_NOTICE = timedelta(days=366)


def agree_time(fixture: Fixture, when: datetime | None, by: Actor) -> None:
    """Any of its players may note the time, change it or clear it."""
    member = actors.require_member(by)
    with writing.lock() as club, writing.ladder(fixture.ladder) as ladder:
        current = fixtures.find(club, ladder, member.pk, fixture.kind, fixture.row.pk)
        if current is None:
            raise Refused(_("That match is no longer waiting to be played."))
        if when:
            _check(when, current, club)
        type(current.row).objects.filter(pk=current.row.pk).update(agreed_at=when)


def _check(when: datetime, fixture: Fixture, club: Club) -> None:
    day = when.astimezone(ZoneInfo(club.time_zone)).date()
    if day < club.today:
        raise Refused(_("That day is over. If you have played, report the result."))
    if fixture.deadline and day > fixture.deadline:
        why = _("This match has to be played by %(day)s.")
        raise Refused(why % {"day": describe.full_day(fixture.deadline)})
    if day > club.today + MAX_NOTICE:
        raise Refused(_("A time can be agreed up to a year ahead."))
