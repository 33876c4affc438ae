"""What the set-up link opens: starting a club, or taking one over from its backup."""

from typing import IO, Any

from django.contrib import auth
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ratings.accounts import services
from ratings.accounts.forms import SetUpForm, TakeOverForm
from ratings.elo.rules import DEFAULT_PRESET, PRESETS
from ratings.models import Link
from ratings.web.form_pages import bound, form_page
from ratings.web.visit import Visit


def set_up(visit: Visit, link: Link) -> HttpResponse:
    return (_take_over if visit.text("from") == "backup" else _start)(visit, link)


def _start(visit: Visit, link: Link) -> HttpResponse:
    def start(rules: str = DEFAULT_PRESET, **answers: Any) -> HttpResponse:
        auth.login(visit.request, services.set_up(link, rules=PRESETS[rules], **answers))
        return redirect("admin:index")

    form = bound(visit, SetUpForm, ladders=visit.ladders)
    return form_page(visit, "accounts/set_up.html", form, start, link=link)


def _take_over(visit: Visit, link: Link) -> HttpResponse:
    def take_over(backup: IO[bytes], name: str, password: str) -> HttpResponse:
        admin = services.take_over(link, backup, name, password)
        visit.request.session.flush()  # The restore deleted this browser's session.
        auth.login(visit.request, admin)
        visit.tell(
            _(
                "The club is restored, and members’ passwords still work. "
                "Links from the old site do not: make new ones under Links."
            )
        )
        return redirect("admin:index")

    return form_page(
        visit, "accounts/take_over.html", bound(visit, TakeOverForm), take_over, link=link
    )
