"""How much a request may hold. It is checked before anything reads the form."""

from typing import Any

from django.http import HttpResponse

from clubladder.middleware import Handler
from ratings.models import Link
from ratings.views import errors

MB = 1024**2
LARGEST_FORM = 1 * MB
LARGEST_UPLOAD = 100 * MB


def limit(respond: Handler) -> Handler:
    def middleware(request: Any) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > LARGEST_FORM:
            most = LARGEST_UPLOAD if _may_upload(request) else LARGEST_FORM
            if int(length) > most:
                advice = f"This page takes at most {most // MB} MB."
                if request.path.startswith("/admin/") and not request.user.is_authenticated:
                    advice = "Sign in, then send it again."
                return errors.too_large(request, advice)
        return respond(request)

    return middleware


def _may_upload(request: Any) -> bool:
    match request.path.split("/"):
        case ["", "admin", "ratings", *_]:
            return request.user.is_authenticated and request.user.is_admin
        case ["", "link", token, *_]:
            return bool(Link.objects.filter(kind=Link.Kind.SET_UP).with_token(token))
    return False
