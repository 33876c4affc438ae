"""The ways in: a password, or a link."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme

from ratings import names
from ratings.errors import Refused
from ratings.forms.account import JoinForm, SignInForm
from ratings.models import Link, Member
from ratings.services import demo, links, throttle
from ratings.views import errors
from ratings.views.access import ACTION, FORM, Who, page
from ratings.views.forms import bound, form_page
from ratings.views.set_up import set_up
from ratings.views.visit import SCREEN_COOKIE, Visit

JOIN_COOKIE = "joining"

# For each address, so that a stranger's guesses never lock a member out. A club shares its Wi-Fi.
TRIES_AT_A_NAME, TRIES_AT_ALL_NAMES, JOIN_REQUESTS = 10, 100, 40


@page(Who.ANYONE, FORM)
def sign_in(visit: Visit) -> HttpResponse:
    request = visit.request

    def enter(name: str, password: str) -> HttpResponse:
        tries = [
            throttle.attempt(f"sign in {visit.client} {names.key(name)}", TRIES_AT_A_NAME),
            throttle.attempt(f"sign in {visit.client}", TRIES_AT_ALL_NAMES),
        ]
        member = auth.authenticate(request, username=name, password=password)
        if not isinstance(member, Member):
            raise Refused("That name and password do not match.")
        throttle.forgive(tries)
        auth.login(request, member)
        wanted = request.GET.get("next", "")
        if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None):
            return redirect(wanted)
        return redirect("admin:index" if member.is_admin and visit.club.is_demo else "home")

    return form_page(
        visit,
        "sign_in.html",
        bound(visit, SignInForm),
        enter,
        is_set_up=Member.objects.admins().exists(),
        joining=Link.objects.with_token(request.COOKIES.get(JOIN_COOKIE, "")),
        demo=demo if visit.club.is_demo else None,
    )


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
        advice = "It has been used, has expired or was revoked. Ask an admin for a new one."
        return errors.problem(visit.request, 404, "This link no longer works", advice)
    match link.kind:
        case Link.Kind.SET_UP:
            return set_up(visit, link)
        case Link.Kind.SIGN_IN:
            return _sign_in_by_link(visit, link)
        case Link.Kind.JOIN:
            return _ask_to_join(visit)
    return _remembering(redirect("screen"), SCREEN_COOKIE, link)


def _sign_in_by_link(visit: Visit, link: Link) -> HttpResponse:
    if link.member and visit.request.method == "POST":
        links.spend(link)
        auth.login(visit.request, link.member)
        visit.tell("You stay signed in on this device. For another, set a password under Me.")
        return redirect("home")
    return visit.render("link.html", link=link)


def _ask_to_join(visit: Visit) -> HttpResponse:
    def ask(name: str, email: str) -> HttpResponse:
        throttle.attempt(f"join {visit.client}", JOIN_REQUESTS)
        link = links.ask_to_join(name, email)
        return _remembering(redirect(link.path), JOIN_COOKIE, link)

    return form_page(visit, "join.html", bound(visit, JoinForm), ask)


def _remembering(response: HttpResponse, cookie: str, link: Link) -> HttpResponse:
    response.set_cookie(
        cookie,
        link.token,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


urlpatterns = [
    path("sign-in/", sign_in, name="sign_in"),
    path("sign-out/", sign_out, name="sign_out"),
    path("link/<str:token>/", follow_link, name="link"),
]
