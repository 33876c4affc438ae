"""Signing in, with a password or a link, and signing out."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from ratings import names
from ratings.accounts import services
from ratings.accounts.forms import SignInForm
from ratings.accounts.views import joining
from ratings.accounts.views.set_up import set_up
from ratings.demo import services as demo
from ratings.errors import Refused
from ratings.models import FormerName, Link, Member
from ratings.web import cookies, throttle
from ratings.web.access import ACTION, FORM, Who, page
from ratings.web.form_pages import bound, form_page
from ratings.web.views import errors
from ratings.web.visit import SCREEN_COOKIE, Visit

# Both count per network address, so that a stranger's guesses never lock a member out.
# The second is high because a whole club may share one Wi-Fi address.
MAX_TRIES_PER_NAME, MAX_TRIES_PER_ADDRESS = 10, 100


@page(Who.ANYONE, FORM)
def sign_in(visit: Visit) -> HttpResponse:
    request = visit.request
    if settings.IS_DEMO and (chosen := request.POST.get("enter_as")):
        return _enter_demo(visit, chosen)

    def enter(name: str, password: str) -> HttpResponse:
        tries = [
            throttle.attempt(f"sign_in:{visit.client}:{names.key(name)}", MAX_TRIES_PER_NAME),
            throttle.attempt(f"sign_in:{visit.client}", MAX_TRIES_PER_ADDRESS),
        ]
        member = _authenticate(visit, name, password)
        throttle.forgive(tries)
        auth.login(request, member)
        wanted = request.GET.get("next", "")
        if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None):
            return redirect(wanted)
        return redirect("home")

    return form_page(
        visit,
        "accounts/sign_in.html",
        bound(visit, SignInForm),
        enter,
        is_set_up=Member.objects.admins().exists(),
        joining=joining.asked_here(visit),
        demo=demo if settings.IS_DEMO else None,
    )


def _authenticate(visit: Visit, name: str, password: str) -> Member:
    """Also tries “Ann Lee (2)” for “Ann Lee”: she may not know that an upgrade added the number."""
    digest = FormerName.digest_of(name)
    numbered = Member.objects.filter(is_numbered=True, former_names__digest=digest)
    for each in (name, *numbered.values_list("name", flat=True)):
        member = auth.authenticate(visit.request, username=each, password=password)
        if isinstance(member, Member):
            return member
    raise Refused(_("That name and password do not match."))


def _enter_demo(visit: Visit, name: str) -> HttpResponse:
    member = get_object_or_404(Member.objects.current(), name=name)
    auth.login(visit.request, member)
    return redirect("admin:index" if member.is_admin else "home")


@page(Who.ANYONE, ACTION)
def sign_out(visit: Visit) -> HttpResponse:
    auth.logout(visit.request)
    return redirect("home")


@page(Who.ANYONE, FORM)
def follow_link(visit: Visit, token: str) -> HttpResponse:
    """Only a POST spends a link, because chat apps fetch links to preview them."""
    link = Link.objects.with_token(token)
    if link is None and visit.member:
        return redirect("home")
    if link is None:
        advice = _("It has been used, has expired or was revoked. Ask an admin for a new one.")
        return errors.problem(visit.request, 404, _("This link no longer works"), advice)
    match link.kind:
        case Link.Kind.SET_UP:
            return set_up(visit, link)
        case Link.Kind.SIGN_IN:
            return _sign_in_by_link(visit, link)
        case Link.Kind.JOIN:
            return joining.ask(visit)
        case Link.Kind.DECLINED:
            return errors.problem(
                visit.request, 404, _("Your request was declined"), str(joining.DECLINED_ADVICE)
            )
        case Link.Kind.SCREEN | Link.Kind.KIOSK:
            response = redirect("screen")
            cookies.set_lasting(response, SCREEN_COOKIE, link.token)
            return response
    raise Refused(_("This site does not know that kind of link. Ask an admin for a new one."))


def _sign_in_by_link(visit: Visit, link: Link) -> HttpResponse:
    is_switch = visit.member_id not in (None, link.member_id)
    # The form may have been opened before another member signed in, without the warning.
    is_confirmed = not is_switch or "switch" in visit.request.POST
    if link.member and visit.request.method == "POST" and is_confirmed:
        services.spend(link)
        auth.login(visit.request, link.member)
        visit.tell(_("You stay signed in on this device. For another, set a password under Me."))
        return redirect("home")
    return visit.render("accounts/link.html", link=link, is_switch=is_switch)
