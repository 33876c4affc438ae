"""One request to a page: who asks, for which ladder, and with what in the address."""

import datetime
from copy import copy
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.ledger import describe, entries
from ratings.ledger.checks import EARLIEST_DAY
from ratings.ledger.roster import Person, Roster, roster
from ratings.ledger.table import Table, table
from ratings.models import Club, Ladder, Link, Member
from ratings.web.ids import id_or_none
from ratings.web.requests import ClubRequest

SCREEN_COOKIE = "screen"
INVALID = 422  # a form that comes back with errors; htmx is set to show it


class Visit:
    def __init__(self, request: ClubRequest, slug: str | None = None) -> None:
        self.request = request
        self.club: Club = request.club
        self.today = self.club.today
        self.member: Member | None = request.user if request.user.is_authenticated else None
        self.member_id = self.member.pk if self.member else None
        self.is_screen = False
        self._slug = slug

    @property
    def me(self) -> Member:
        """The member, on a page that only members get."""
        assert self.member
        return self.member

    @property
    def client(self) -> str:
        """The network address that the request came from."""
        return self.request.META.get("REMOTE_ADDR", "")

    @property
    def may_look(self) -> bool:
        return self.member is not None or self.club.is_public

    @cached_property
    def screen_link(self) -> Link | None:
        screens = Link.objects.filter(kind__in=[Link.Kind.SCREEN, Link.Kind.KIOSK])
        return screens.with_token(self.request.COOKIES.get(SCREEN_COOKIE, ""))

    @cached_property
    def ladders(self) -> list[Ladder]:
        return list(Ladder.objects.all())

    @cached_property
    def ladder(self) -> Ladder:
        """The one that the address names, or else the club's first."""
        for ladder in self.ladders:
            if self._slug in (None, ladder.slug):
                return ladder
        raise Http404

    @cached_property
    def people(self) -> Roster:
        return roster(self.club, for_visitor=not (self.member or self.is_screen))

    @cached_property
    def table(self) -> Table:
        return table(self.club, self.ladder)

    @cached_property
    def events_rated_singly(self) -> set[int]:
        return entries.events_rated_singly(self.ladder)

    @property
    def stamp(self) -> str:
        """Changes whenever the ladder's pages do. They tell of a member's results on any ladder."""
        ladders = "".join(each.revision[:12] for each in self.ladders)
        return f"{self.club.revision[:12]}{ladders}{self.today}"

    @property
    def is_up_to_date(self) -> bool:
        """Whether this is a page polling for news, when there is none."""
        return self.request.headers.get("X-Seen") == self.stamp

    def on(self, ladder: Ladder) -> "Visit":
        """The same visit, for the part of a page that is about another ladder."""
        other = copy(self)
        other.ladder = ladder
        vars(other).pop("table", None)
        return other

    def person(self, member: int) -> Person:
        if self.people[member].hidden:
            raise Http404
        return self.people[member]

    def group(self) -> int | None:
        """The one that the address filters by."""
        group = self.number("group")
        if group and group not in self.people.groups:
            raise Http404
        return group

    def text(self, name: str) -> str:
        return self.request.GET.get(name, "").strip()[:100]

    def number(self, name: str) -> int | None:
        if not (text := self.text(name)):
            return None
        if (number := id_or_none(text)) is None:
            raise Refused(_("In this address, “%(name)s” must be a whole number.") % {"name": name})
        return number

    def date(self, name: str) -> datetime.date | None:
        try:
            day = datetime.date.fromisoformat(self.text(name)) if self.text(name) else None
        except ValueError:
            problem = _("In this address, “%(name)s” must be a date such as 2026-03-01.")
            raise Refused(problem % {"name": name}) from None
        return day and max(day, EARLIEST_DAY)

    def address(self, **changes: object) -> str:
        """This page's address, with some parameters changed, or dropped where None."""
        query = self.request.GET.copy()
        for name, value in changes.items():
            query.setlist(name, [] if value is None else [str(value)])
        return f"{self.request.path}?{query.urlencode()}".removesuffix("?")

    def day(self, when: datetime.date) -> str:
        return describe.day(when, self.today)

    def tell(self, text: str) -> None:
        """Shows a line on the next page."""
        messages.success(self.request, text)

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        return render(self.request, template, {"visit": self, **context}, status=status)
