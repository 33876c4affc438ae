"""What the pages' templates can call."""

from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.utils import translation
from django.utils.timezone import localdate
from django.utils.translation import pgettext
from django_htmx.jinja import htmx_script
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateNotFound

from ratings import figures
from ratings.addresses import url
from ratings.elo import places
from ratings.elo.replay import LETTERS
from ratings.ledger import describe, explain
from ratings.ledger.cache import per_language
from ratings.web import charts, jinja_i18n

_FILTERS = (
    figures.whole, figures.decimal, figures.signed, figures.direction, figures.percent,
    figures.points, figures.ordinal, charts.sparkline, describe.full_day,
    places.day_of, localdate, figures.short, figures.grouped,
)  # fmt: skip


class PagesLoader(FileSystemLoader):
    """Leaves the templates in folders called "admin" to Django's own engine."""

    def get_source(self, environment: Environment, template: str) -> Any:
        if _is_admin(template):
            raise TemplateNotFound(template)
        return super().get_source(environment, template)

    def list_templates(self) -> list[str]:
        return [each for each in super().list_templates() if not _is_admin(each)]


def _is_admin(template: str) -> bool:
    return "admin" in template.split("/")


@per_language
def form_letters() -> dict[str, str]:
    """The reader's letter for each one that a player's form is stored with."""
    return {
        "W": pgettext("one letter for a win", "W"),
        "D": pgettext("one letter for a draw", "D"),
        "L": pgettext("one letter for a loss", "L"),
    }


def environment(**options: Any) -> Environment:
    options.update(loader=PagesLoader(options["loader"].searchpath), extensions=["jinja2.ext.i18n"])
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja = Environment(**options)
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.filters.update({each.__name__: each for each in _FILTERS}, letter=LETTERS.get)
    jinja.globals.update(
        _=jinja_i18n.gettext,
        gettext=jinja_i18n.gettext,
        pgettext=jinja_i18n.pgettext,
        url=url,
        form_letters=form_letters,
        get_language=translation.get_language,
        static=cache(static),
        htmx_script=cache(htmx_script),
        get_messages=get_messages,
        sends_email=lambda: settings.SENDS_EMAIL,
        describe=describe,
        explain=explain,
        listed_change=figures.listed_change,
        listed_movement=figures.listed_movement,
        movement=figures.movement,
    )
    return jinja


@cache
def macro(template: str, name: str) -> Any:
    """A template's macro as a function, for a part of a page that is cached."""
    from django.template import engines

    return getattr(engines["jinja2"].env.get_template(template).module, name)  # type: ignore[attr-defined]
