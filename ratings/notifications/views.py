"""Asking for a sign-in link by email."""

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ratings.notifications import services
from ratings.notifications.forms import LinkRequestForm
from ratings.web.access import FORM, Who, page
from ratings.web.form_pages import bound, form_page
from ratings.web.visit import Visit


@page(Who.ANYONE, FORM)
def ask_for_link(visit: Visit) -> HttpResponse:
    if not settings.SENDS_EMAIL:
        raise Http404

    def ask(email: str) -> HttpResponse:
        services.ask_for_links(email, visit.client)
        visit.tell(_("If a member has that address, a link is on its way. It works for an hour."))
        return redirect("sign_in")

    return form_page(visit, "notifications/ask_for_link.html", bound(visit, LinkRequestForm), ask)
