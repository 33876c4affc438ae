"""How much a request may hold. It is checked before anything reads the form."""

from django.http import HttpResponse
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _

from clubladder.middleware.basics import Handler
from ratings.addresses import url
from ratings.models import Link
from ratings.web.requests import ClubRequest
from ratings.web.views import errors

MB = 1024**2
MAX_FORM_BYTES = 1 * MB
MAX_UPLOAD_BYTES = 100 * MB


def limit(respond: Handler) -> Handler:
    def middleware(request: ClubRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > MAX_FORM_BYTES:
            max_bytes = MAX_UPLOAD_BYTES if _may_upload(request) else MAX_FORM_BYTES
            if int(length) > max_bytes:
                advice = _("This page takes at most %(size)d MB.") % {"size": max_bytes // MB}
                if (
                    request.path.startswith(url("admin:index"))
                    and not request.user.is_authenticated
                ):
                    advice = _("Sign in, then send it again.")
                return errors.too_large(request, advice)
        return respond(request)

    return middleware


def _may_upload(request: ClubRequest) -> bool:
    try:
        page = resolve(request.path_info)
    except Resolver404:
        return False
    if page.view_name == "link":
        return bool(Link.objects.filter(kind=Link.Kind.SET_UP).with_token(page.kwargs["token"]))
    is_admin_form = request.path.startswith(reverse("admin:app_list", args=["ratings"]))
    return is_admin_form and request.user.is_authenticated and request.user.is_admin
