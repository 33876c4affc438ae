"""Jinja's new-style gettext, with each message looked up once for each language.

Django tries a chain of catalogues for every message, and a page has dozens.
"""

from django.utils import translation
from jinja2 import pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import Markup

from ratings.ledger.cache import per_language


@pass_eval_context
def gettext(page: EvalContext, message: str, /, **values: object) -> str:
    return _translated(None, message, page.autoescape) % values


@pass_eval_context
def pgettext(page: EvalContext, context: str, message: str, /, **values: object) -> str:
    return _translated(context, message, page.autoescape) % values


@per_language
def _translated(context: str | None, message: str, is_html: bool) -> str:
    """Markup escapes the values that are put into it."""
    text = translation.pgettext(context, message) if context else translation.gettext(message)
    return Markup(text) if is_html else text
