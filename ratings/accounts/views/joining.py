"""What the join link opens: the form, and what came of the requests made on this device."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from ratings import names
from ratings.accounts import services
from ratings.accounts.forms import JoinForm
from ratings.models import Link
from ratings.web import cookies, throttle
from ratings.web.form_pages import bound, form_page
from ratings.web.visit import Visit

JOIN_COOKIE = "joining"
MAX_REQUESTS_PER_ADDRESS = 40  # A whole club may share one Wi-Fi address.
MAX_REMEMBERED = 10  # A parent asks for each child on one phone.
DECLINED_ADVICE = _("If you think that this is a mistake, speak to an admin of the club.")


def asked_here(visit: Visit) -> list[Link]:
    """The links of this device's requests that are waiting, declined, or approved and unused."""
    tokens = visit.request.COOKIES.get(JOIN_COOKIE, "").split("|")[-MAX_REMEMBERED:]
    own = Link.objects.filter(kind__in=[Link.Kind.SIGN_IN, Link.Kind.DECLINED])
    return list(filter(None, map(own.select_related("member", "join_request").with_token, tokens)))


def ask(visit: Visit) -> HttpResponse:
    earlier = asked_here(visit)

    def send(name: str, email: str) -> HttpResponse:
        throttle.attempt(f"join:{visit.client}", MAX_REQUESTS_PER_ADDRESS)
        still_open = [link for link in earlier if link.holder]
        for link in still_open:
            if names.key(link.holder) == names.key(name):
                return redirect(link.path)
        link = services.ask_to_join(name, email)
        response = redirect(link.path)
        tokens = [each.token for each in (*still_open, link)]
        cookies.set_lasting(response, JOIN_COOKIE, "|".join(tokens[-MAX_REMEMBERED:]))
        return response

    form = bound(visit, JoinForm)
    return form_page(
        visit, "accounts/join.html", form, send, earlier=earlier, declined=DECLINED_ADVICE
    )
