"""How a member can be reached, and when they cannot."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from ratings import phones
from ratings.addresses import url
from ratings.arranging import contacts
from ratings.arranging.forms import AbsenceForm, ContactForm
from ratings.members import away
from ratings.members.services import absences, members
from ratings.models import Member
from ratings.web.access import FORM, Who, page
from ratings.web.form_pages import bound, form_page
from ratings.web.ids import id_or_none
from ratings.web.visit import Visit


@page(Who.MEMBERS)
def contact(visit: Visit, member: int) -> HttpResponse:
    person = visit.person(member)
    if person.left_on:
        raise Http404
    [seen] = contacts.seen_by(visit.me.pk, [member], visit.club, visit.ladders)
    return visit.render("arranging/contact.html", person=person, contact=seen)


@page(Who.MEMBERS, FORM)
def contact_details(visit: Visit) -> HttpResponse:
    def save(phone: str, contact_for: str) -> HttpResponse:
        members.update(visit.me, visit.me, phone=phone, contact_for=contact_for)
        visit.tell(_("Saved. You can change it under My account."))
        back = visit.text("next")
        is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        return redirect(back if is_ours else url("contact_details"))

    initial = {
        "phone": phones.shown(visit.me.phone),
        "contact_for": visit.me.contact_for or Member.Audience.NOBODY,
    }
    form = bound(visit, ContactForm, initial=initial)
    return form_page(visit, "arranging/contact_details.html", form, save)


@page(Who.MEMBERS, FORM)
def days_away(visit: Visit) -> HttpResponse:
    if absence := id_or_none(visit.request.POST.get("remove", "")):
        absences.remove(visit.me, absence, visit.me)
        visit.tell(_("Those days are no longer marked."))
        return redirect("days_away")

    def mark(first_day: date, last_day: date) -> HttpResponse:
        absences.mark(visit.me, first_day, last_day, visit.me)
        visit.tell(_("Your days away are marked."))
        return redirect("days_away")

    form = bound(visit, AbsenceForm, initial={"first_day": visit.today})
    own = away.days_away(visit.club, [visit.me.pk])
    return form_page(visit, "arranging/days_away.html", form, mark, absences=own)
