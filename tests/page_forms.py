"""The forms of a page, as a browser would send them."""

import re
from html.parser import HTMLParser


class Forms(HTMLParser):
    """What each button of a page would send, with every required field filled in."""

    def __init__(self, page, fillers):
        super().__init__()
        self.fillers, self.forms, self.select = fillers, [], {}
        self.feed(page)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        name, value, kind = given.get("name"), given.get("value") or "", given.get("type")
        if tag == "form":
            self.forms.append((given.get("method"), given.get("action"), {}, []))
        if (
            not self.forms
            or name == "csrfmiddlewaretoken"
            or "disabled" in given
            or "formmethod" in given
        ):
            return
        *_, fields, buttons = self.forms[-1]
        if tag == "button" or kind == "submit":
            buttons.append({name: value} if name else {})
        elif tag == "select":
            self.select = given
        elif tag == "option" and (name := self.select.get("name")):
            is_wanting = name not in fields or ("required" in self.select and not fields[name])
            if "selected" in given or is_wanting:
                fields[name] = value
        elif "checked" in given:
            fields[name] = value or "on"
        elif tag in ("input", "textarea") and name and kind != "file":
            filler = self.fillers.get(given.get("list") or kind, "Some long text")
            fields.setdefault(name, value or (filler if "required" in given else ""))

    def handle_endtag(self, tag):
        self.select = {} if tag == "select" else self.select

    def posts(self):
        for method, action, fields, buttons in self.forms:
            for button in one_of_a_kind(buttons) if method == "post" else ():
                yield action, fields | button


def one_of_a_kind(items):
    """One of those that differ only in their numbers, such as the rows of a list."""
    kinds = {}
    for each in items:
        kinds.setdefault(re.sub(r"\d+", "", str(each)), each)
    return list(kinds.values())
