"""Closing a season, and undoing that."""

from datetime import date

from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger import actors, bulk, checks, writing
from ratings.ledger.actors import Actor
from ratings.ledger.describe import full_day
from ratings.models import Adjustment, Ladder, Season, SeasonLine
from ratings.models.seasons import MAX_SEASON_NAME_LENGTH
from ratings.seasons import audit, queries


def close(
    ladder: Ladder,
    name: str,
    last_day: date,
    pull: float = 0,
    *,
    by: Actor,
    after: int | None,
) -> Season:
    """Stores the table of a day, then pulls ratings a share of the way to the starting rating.

    `after` is the latest closed season that the caller knew of, so a form counts only once.
    """
    actors.require_admin(by)
    if not (name := " ".join(name.split())):
        raise Refused(_("A season needs a name."))
    checks.check_text(name, "name", MAX_SEASON_NAME_LENGTH)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        latest = ladder.seasons.first()
        if (latest and latest.pk) != after:
            raise Refused(
                _(
                    "A season of %(ladder)s was closed or reopened after you opened this form, "
                    "so nothing more was closed. Start again from Seasons."
                )
                % {"ladder": ladder}
            )
        checks.check_day(last_day, club.today)
        if ladder.seasons.filter(text__iexact=name).exists():
            raise Refused(
                _("%(ladder)s already has a season called “%(name)s”.")
                % {"ladder": ladder, "name": name}
            )
        first_day = queries.first_day(ladder, latest)
        if first_day and last_day < first_day:
            raise Refused(
                _("This season’s first game was on %(day)s, after that day.")
                % {"day": full_day(first_day)}
            )
        lines = queries.running(club, ladder, latest, last_day)
        if not (first_day and (games := queries.games_in(ladder, lines))):
            raise Refused(_("This season has no rated game yet, so there is nothing to close."))
        season = Season(ladder=ladder, text=name, first_day=first_day, games=games)
        if pull:
            season.pull = ladders.adjust(
                ladder, None, Adjustment.Kind.SEASON, pull, last_day, reason="", by=by
            )
        season.place = ladder.next_place(last_day)
        season.save()
        bulk.insert(SeasonLine, queries.SeasonRow._fields, lines, season=season.pk)
        audit.CLOSED.log(by, ladder=ladder, season=name, day=last_day)
        return season


def reopen(season_id: int, by: Actor) -> None:
    """Undoes the latest close: its table goes, and so does its pull."""
    actors.require_admin(by)
    with writing.lock():
        season = Season.objects.filter(pk=season_id).first()
        if season is None:
            raise Refused(_("This season has already been reopened."))
        with writing.ladder(season.ladder_id) as ladder:
            if season != ladder.seasons.first():
                raise Refused(_("Only a ladder’s latest season can be reopened."))
            pull = season.pull
            season.delete()
            if pull:
                ladders.remove_adjustment(pull, by)
            audit.REOPENED.log(by, ladder=ladder, season=season.text)
