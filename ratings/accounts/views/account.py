"""A member's own settings."""

from typing import Any

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ratings.accounts.forms import DetailsForm, LeaveForm, PasswordForm
from ratings.members.services import erasure, members
from ratings.web.access import FORM, Who, page
from ratings.web.form_pages import bound, form_page
from ratings.web.forms.changes import ChangesOnly
from ratings.web.visit import Visit


class ChangedDetailsForm(ChangesOnly, DetailsForm):
    pass


@page(Who.MEMBERS, FORM)
def details(visit: Visit) -> HttpResponse:
    def save(**fields: Any) -> HttpResponse:
        members.update(visit.me, visit.me, **{name: fields[name] for name in form.changed_data})
        visit.tell(_("Saved."))
        return redirect("account")

    initial = {name: getattr(visit.me, name) for name in DetailsForm.base_fields}
    form = bound(visit, ChangedDetailsForm, initial=initial)
    return form_page(visit, "accounts/account.html", form, save)


@page(Who.MEMBERS, FORM)
def password(visit: Visit) -> HttpResponse:
    # It does not ask for the old one: someone who came by a link has none, or has forgotten it.
    def save(password: str) -> HttpResponse:
        member = members.update(visit.me, visit.me, password=make_password(password))
        visit.request.user = member
        auth.update_session_auth_hash(visit.request, member)
        visit.tell(_("Your password is set, and your other devices are signed out."))
        return redirect("account")

    return form_page(visit, "accounts/password.html", bound(visit, PasswordForm), save)


@page(Who.MEMBERS, FORM)
def leave(visit: Visit) -> HttpResponse:
    def save(erase: bool) -> HttpResponse:
        (erasure.erase if erase else members.leave)(visit.me, visit.me)
        auth.logout(visit.request)
        visit.tell(_("You have left the club."))
        return redirect("sign_in")

    return form_page(visit, "accounts/leave.html", bound(visit, LeaveForm), save)
