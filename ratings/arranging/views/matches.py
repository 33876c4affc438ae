"""The page on which a match's players arrange it, and its calendar file."""

from datetime import datetime

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ratings.arranging import calendars, contacts, fixtures, services
from ratings.arranging.fixtures import Fixture
from ratings.arranging.forms import TimeForm
from ratings.web.access import FORM, Who, page
from ratings.web.form_pages import bound, form_page
from ratings.web.visit import Visit


@page(Who.MEMBERS, FORM)
def arrange(visit: Visit, **ids: int) -> HttpResponse:
    if not (fixture := _own(visit, **ids)):
        return _not_open(visit)

    def save(agreed_at: datetime | None) -> HttpResponse:
        if form.has_changed():
            services.agree_time(fixture, agreed_at, visit.me)
        visit.tell(_("The time is noted.") if agreed_at else _("No time is noted."))
        return redirect(fixture.address)

    me = visit.me.pk
    others = fixture.opponents_of(me) + fixture.partners_of(me)
    form = bound(visit, TimeForm, initial={"agreed_at": fixture.row.agreed_at})
    seen = contacts.seen_by(me, others, visit.club, [visit.ladder])
    return form_page(visit, "arranging/match.html", form, save, fixture=fixture, contacts=seen)


@page(Who.MEMBERS)
def calendar(visit: Visit, **ids: int) -> HttpResponse:
    if not (fixture := _own(visit, **ids)):
        return _not_open(visit)
    if not fixture.row.agreed_at:
        return redirect(fixture.address)
    first, second = map(visit.people.names, fixture.sides)
    file = calendars.write(
        _("%(first)s against %(second)s") % {"first": first, "second": second},
        fixture.label,
        visit.club.name,
        fixture.row.agreed_at,
        visit.request.build_absolute_uri(fixture.address),
    )
    saved_as = {"Content-Disposition": 'attachment; filename="match.ics"'}
    return HttpResponse(file, "text/calendar; charset=utf-8", headers=saved_as)


def _own(visit: Visit, board_id: int | None = None, challenge_id: int = 0) -> Fixture | None:
    kind, pk = ("challenge", challenge_id) if board_id is None else ("fixture", board_id)
    return fixtures.find(visit.club, visit.ladder, visit.me.pk, kind, pk)


def _not_open(visit: Visit) -> HttpResponse:
    """A calendar or an email still leads here once the match is over."""
    return visit.render("arranging/not_open.html", 404)
