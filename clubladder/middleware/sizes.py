"""How much a request may hold. It is checked before anything reads the form."""

from typing import Any

from django.http import HttpResponse

from clubladder.middleware.basics import Handler
from ratings.models import Link
from ratings.web.views import errors

MB = 1024**2
MAX_FORM_BYTES = 1 * MB
MAX_UPLOAD_BYTES = 100 * MB


def limit(respond: Handler) -> Handler:
    def middleware(request: Any) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > MAX_FORM_BYTES:
            most = MAX_UPLOAD_BYTES if _may_upload(request) else MAX_FORM_BYTES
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
