"""gettext for the plain-Python packages, which import nothing else of Django."""

from django.utils.translation import gettext, gettext_lazy, gettext_noop, ngettext, pgettext

__all__ = ["gettext", "gettext_lazy", "gettext_noop", "ngettext", "pgettext"]
