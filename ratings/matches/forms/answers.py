"""The answers to “the same game, or another one?” and “which match?”, as a page sends them."""

import re

from django import forms

from ratings.matches.services.intake import ASK, Answer, Submission
from ratings.web.ids import ID_PATTERN, id_or_none

NO_FIXTURE = "none"

_ANSWER = re.compile(rf"(same|another)((?: {ID_PATTERN})+)")


def read(text: str) -> Answer:
    """Such as "same 12", or "another 12 15" for the games shown. Anything else answers nothing."""
    if not (said := _ANSWER.fullmatch(text)):
        return ASK
    ids = list(map(int, said[2].split()))
    return Answer(same_as=ids[0]) if said[1] == "same" else Answer(another=frozenset(ids))


def with_fixture(submission: Submission, text: str) -> Submission:
    """`text` is a board's id, or `NO_FIXTURE`. Anything else answers nothing."""
    if submission.outside_event or text == NO_FIXTURE:
        return submission._replace(outside_event=True)
    return submission._replace(fixture=id_or_none(text))


class AnswerField(forms.Field):
    def clean(self, value: str | None) -> Answer:
        return read(value or "")
