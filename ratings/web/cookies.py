from django.conf import settings
from django.http import HttpResponseBase


def set_lasting(response: HttpResponseBase, name: str, value: str) -> None:
    """A cookie that lets its holder in, kept as long and as safely as a session's."""
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",  # no-translate
    )
