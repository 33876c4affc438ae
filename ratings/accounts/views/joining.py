"""What the join link opens: the form, and what came of the requests made on this device."""

from django.http import HttpResponse
from django.shortcuts import redirect

from ratings import names
from ratings.accounts import services
from ratings.accounts.forms import JoinForm
from ratings.models import Link
from ratings.web import cookies, throttle
from ratings.web.form_pages import bound, form_page
from ratings.web.visit import Visit

JOIN_COOKIE = "joining"
JOIN_REQUESTS = 40  # for each network address: a club shares its Wi-Fi
MAX_REMEMBERED = 10  # A parent asks for each child on one phone.
DECLINED = "If you think that this is a mistake, speak to an admin of the club."


def asked_here(visit: Visit) -> list[Link]:
    """The links of this device's requests that are waiting, declined, or approved and unused."""
    tokens = visit.request.COOKIES.get(JOIN_COOKIE, "").split("|")[-MAX_REMEMBERED:]
    own = Link.objects.filter(kind__in=[Link.Kind.SIGN_IN, Link.Kind.DECLINED])
    return list(filter(None, map(own.select_related("member", "join_request").with_token, tokens)))


def ask(visit: Visit) -> HttpResponse:
    earlier = asked_here(visit)

    def send(name: str, email: str) -> HttpResponse:
        throttle.attempt(f"join {visit.client}", JOIN_REQUESTS)
        standing = [link for link in earlier if link.holder]
        for link in standing:
            if names.key(link.holder) == names.key(name):
                return redirect(link.path)
        link = services.ask_to_join(name, email)
        response = redirect(link.path)
        tokens = [each.token for each in (*standing, link)]
        cookies.set_lasting(response, JOIN_COOKIE, "|".join(tokens[-MAX_REMEMBERED:]))
        return response

    form = bound(visit, JoinForm)
    return form_page(visit, "accounts/join.html", form, send, earlier=earlier, declined=DECLINED)
