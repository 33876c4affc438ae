"""Marking days away."""

from datetime import date, timedelta

from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.ledger import actors, writing
from ratings.ledger.actors import Actor
from ratings.members.services import members
from ratings.models import Member

MAX_NOTICE = timedelta(days=366)


def mark(member: Member, first_day: date, last_day: date, by: Actor) -> None:
    """Days that touch or overlap others of theirs become one stretch with them."""
    actors.require_self_or_admin(by, member)
    with writing.club() as club:
        if last_day < first_day:
            raise Refused(_("The last day is before the first."))
        if last_day < club.today:
            raise Refused(_("Those days are over."))
        if last_day > club.today + MAX_NOTICE:
            raise Refused(_("Days away can be marked up to a year ahead."))
        own, day = members.fresh(member).absences, timedelta(days=1)
        own.filter(last_day__lt=club.today).delete()
        first_day = max(first_day, club.today)
        for each in own.filter(first_day__lte=last_day + day, last_day__gte=first_day - day):
            first_day, last_day = min(first_day, each.first_day), max(last_day, each.last_day)
            each.delete()
        own.create(first_day=first_day, last_day=last_day)


def remove(member: Member, absence_id: int, by: Actor) -> None:
    actors.require_self_or_admin(by, member)
    with writing.club():
        member.absences.filter(pk=absence_id).delete()
