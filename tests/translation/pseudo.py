"""A made-up language that brackets every translated word, so that the others stand out."""

import re
from functools import cache
from html.parser import HTMLParser
from io import BytesIO

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import template, trans_real

from tests.processes import ROOT

LANGUAGE = "de"  # Its dates and numbers differ from English ones.
KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}{ending}": DEFAULT_KEYWORDS[name]
    for name in ("gettext", "ngettext", "pgettext", "npgettext")
    for ending in ("_lazy", "_noop")
}
NO_WORDS = re.compile(r"(%(?:\(\w+\))?[-+.\d]*[sdfg%]|\{\w*\}|<[^>]*>|&#?\w+;)")
READ_ALOUD = {"aria-label", "placeholder", "title", "alt", "label"}


def is_jinja(path):
    return "admin" not in path.relative_to(ROOT).parts


@cache
def messages():
    """What a catalogue would be made from."""
    found = set()
    for path in [*ROOT.glob("ratings/**/*.py"), *ROOT.glob("templates/**/*.html")]:
        method, source = "python", path.read_text(encoding="utf-8")
        if path.suffix == ".html" and is_jinja(path):
            method = "jinja2.ext:babel_extract"
        elif path.suffix == ".html":
            source = re.sub(r"(?m)^\s+", "", template.templatize(source))
            source = "\n".join(re.findall(r"\b\w*gettext\(.*\) |\b_\(.*\) ", source))
        options = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
        for _, message, *_ in extract(method, BytesIO(source.encode()), KEYWORDS, options=options):
            found.update([message] if isinstance(message, str) else message)
    return found


def bracketed(message):
    parts = NO_WORDS.split(message)
    return "".join(part if n % 2 or not part else f"⟦{part}⟧" for n, part in enumerate(parts))


class Pseudo(trans_real.DjangoTranslation):
    """It leaves alone what neither our catalogue nor Django's would hold."""

    def gettext(self, message):
        context, _, text = message.rpartition(trans_real.CONTEXT_SEPARATOR)
        if "date format" in context:
            return text
        return bracketed(text) if text in messages() or message in self._catalog else message

    def ngettext(self, one, many, number):
        text = (one if number == 1 else many).rpartition(trans_real.CONTEXT_SEPARATOR)[2]
        return bracketed(text) if text in messages() or (one, 0) in self._catalog else text


class Readable(HTMLParser):
    """What a page shows or has read aloud, but for what is marked `translate="no"`."""

    def __init__(self, page):
        super().__init__()
        self.texts, self.skipped = [], None
        self.feed(page)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag in ("script", "style", "code", "textarea") or given.get("translate") == "no":
            self.skipped = self.skipped or tag
        names = READ_ALOUD | ({"value"} if given.get("type") == "submit" else set())
        self.texts += [value for name, value in pairs if name in names and value]

    def handle_endtag(self, tag):
        self.skipped = None if tag == self.skipped else self.skipped

    def handle_data(self, data):
        if not self.skipped:
            self.texts.append(data)
