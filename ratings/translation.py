"""gettext for the plain-Python packages, which import nothing else of Django."""

from django.utils.formats import date_format
from django.utils.translation import (
    gettext,
    gettext_lazy,
    gettext_noop,
    ngettext,
    pgettext,
    pgettext_lazy,
)

__all__ = [
    "date_format",
    "gettext",
    "gettext_lazy",
    "gettext_noop",
    "ngettext",
    "pgettext",
    "pgettext_lazy",
]
