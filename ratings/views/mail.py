"""Asking for a sign-in link by email."""

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from ratings.forms.mail import LinkRequestForm
from ratings.services import notifications
from ratings.views.access import FORM, Who, page
from ratings.views.forms import bound, form_page
from ratings.views.visit import Visit


@page(Who.ANYONE, FORM)
def ask_for_link(visit: Visit) -> HttpResponse:
    if not settings.SENDS_EMAIL:
        raise Http404

    def ask(email: str) -> HttpResponse:
        notifications.ask_for_links(email, visit.client)
        visit.tell("If a member has that address, a link is on its way. It works for an hour.")
        return redirect("sign_in")

    return form_page(visit, "ask_for_link.html", bound(visit, LinkRequestForm), ask)


urlpatterns = [path("sign-in/email/", ask_for_link, name="ask_for_link")]
