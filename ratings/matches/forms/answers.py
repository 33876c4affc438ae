"""The answer to “the same game, or another one?”, as a page sends it."""

import re

from django import forms

from ratings.matches.services.intake import ASK, Answer
from ratings.web.ids import ID_PATTERN

_ANSWER = re.compile(rf"(same|another)((?: {ID_PATTERN})+)")


def read(text: str) -> Answer:
    """Such as "same 12", or "another 12 15" for the games shown. Anything else answers nothing."""
    if not (said := _ANSWER.fullmatch(text)):
        return ASK
    ids = list(map(int, said[2].split()))
    return Answer(same_as=ids[0]) if said[1] == "same" else Answer(another=frozenset(ids))


class AnswerField(forms.Field):
    def clean(self, value: str | None) -> Answer:
        return read(value or "")
