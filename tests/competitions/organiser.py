"""The admin's pages of an event, used as a browser would."""

from tests.cast import client_of, text_of
from tests.page_forms import Forms


class Page:
    def __init__(self, response):
        self.response, self.text = response, text_of(response)
        self.path = response.wsgi_request.get_full_path()
        self.forms = Forms(response.content.decode(), {}).forms

    def press(self, name, value, picks=None, **typed):
        """Presses a button that is on the page, after picking an outcome for some boards."""
        action, fields = next(
            (action, fields)
            for _, action, fields, buttons in self.forms
            if {name: value} in buttons
        )
        for board, outcome in (picks or {}).items():
            seen = fields[f"board-{board.pk}"].partition(":")[0]
            typed[f"board-{board.pk}"] = f"{seen}:{outcome}"
        untouched = {key: fields[key] for key in fields if not key.startswith(("enter", "answer-"))}
        sent = untouched | typed | {name: value}
        return Page(self.response.client.post(action or self.path, sent, follow=True))

    def field(self, name):
        return next(fields[name] for _, _, fields, _ in self.forms if name in fields)


def page_of(member, path):
    return Page(client_of(member).get(path))


def desk(evening, path="run/"):
    return page_of(evening.cast.admin, evening.admin_url + path)
