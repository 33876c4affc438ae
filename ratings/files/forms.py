"""Sending a file, and saying how to read it."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.text import slugify

from ratings.files.formats.dates import ORDERS
from ratings.files.formats.layouts import RESULT_ROLES
from ratings.files.formats.members import MEMBER_ROLES
from ratings.files.formats.options import NeedsOption, ReadOptions
from ratings.files.formats.text import check_size
from ratings.files.imports import File, ImportOptions, elsewhere
from ratings.files.imports.options import PASTED, Choice
from ratings.files.imports.spellings import ENCODINGS
from ratings.models import Import, Ladder, Member, Upload
from ratings.web.forms.fields import PRESET_CHOICES, DayInput, as_form_error

NEW_LADDER = "+"
COLUMN, SHEET, SAME, ANSWER = "column", "sheet", "same:", "answer:"

_AUTOMATIC = [("", "As the file suggests")]
ANSWERS = {
    Choice.CORRECT.value: "Correct it, as the file says",
    Choice.ADD.value: "Add it as another game",
    Choice.SKIP.value: "Leave it as it is",
}


def _choice(label: str, choices: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices), required=False)


class UploadForm(forms.Form):
    subject = forms.ChoiceField(label="It holds", choices=Import.Subject, required=False)
    file = forms.FileField(required=False, help_text="CSV, TSV, XLSX, XLS, ODS or PGN, to 50 MB.")
    rows = forms.CharField(
        label="Or paste rows from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 6, "wrap": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        file, rows = data.get("file"), data.get("rows", "")
        if not self.errors and bool(file) == bool(rows.strip()):
            raise forms.ValidationError("Choose a file or paste rows: one of the two.")
        with as_form_error():
            check_size(file.size if file else 0)
        return {
            "data": file.read() if file else rows.encode(),
            "filename": file.name if file else PASTED,
            "subject": data.get("subject") or Import.Subject.RESULTS,
        }


class PreviewForm(forms.Form):
    """The sheets, columns and names differ from file to file, so the page draws those."""

    READING = ("header", "date_order", "date", "oldest", "pairs", "encoding")

    ladder = _choice("Into", [])
    name = forms.CharField(label="Its name", max_length=60, required=False)
    rules = _choice("Its rules", PRESET_CHOICES)
    meaning = _choice(
        "The ratings are where players",
        [("", "Choose…"), ("stand", "stand now"), ("start", "start, before any game here")],
    )
    as_of = forms.DateField(label="“Now” is the end of", required=False, widget=DayInput)
    header = _choice("Header", [*_AUTOMATIC, ("yes", "There is one"), ("no", "There is none")])
    date_order = _choice("Dates", [*_AUTOMATIC, *((k, v.capitalize()) for k, v in ORDERS.items())])
    date = forms.DateField(
        label="Day of undated games",
        required=False,
        widget=DayInput,
        help_text="For dates without a year: the last day that they can be.",
    )
    oldest = _choice("Oldest game", [*_AUTOMATIC, ("first", "At the top"), ("last", "At the end")])
    pairs = _choice(
        "“Ada,Bram” is", [*_AUTOMATIC, ("yes", "A pair of players"), ("no", "One player")]
    )
    encoding = _choice("Alphabet", [*_AUTOMATIC, *ENCODINGS.items()])
    pending = forms.BooleanField(label="Leave the games to be confirmed", required=False)
    changed = _choice("With each of these", [("", "Choose…"), *ANSWERS.items()])

    def __init__(self, data: Any, upload: Upload) -> None:
        super().__init__(data)
        self.sent, self.upload = data, upload
        self.is_results = upload.subject == Import.Subject.RESULTS
        self.ladders = dict(Ladder.objects.values_list("slug", "name"))
        self._offer_ladders("As the file suggests")
        for_results = "date_order", "date", "oldest", "pairs", "pending"
        for name in ("meaning", "as_of") if self.is_results else for_results:
            del self.fields[name]

    def _offer_ladders(self, suggestion: str) -> None:
        choices = [*self.ladders.items(), (NEW_LADDER, "A new ladder…")]
        first = [("", suggestion)] if len(self.ladders) > 1 else []
        self.fields["ladder"].choices = first + choices  # type: ignore[attr-defined]

    @property
    def roles(self) -> dict[str, str]:
        return RESULT_ROLES if self.is_results else MEMBER_ROLES

    @property
    def is_unusual(self) -> bool:
        return any(map(self.sent.get, self.READING))

    @property
    def same(self) -> dict[str, str]:
        """Each name in the file that is said to be somebody else's."""
        return self._said(SAME)

    @property
    def answers(self) -> dict[str, str]:
        return {key: said for key, said in self._said(ANSWER).items() if said in ANSWERS}

    @property
    def columns(self) -> list[str] | None:
        """None while they are as the file suggested, so that each sheet keeps its own."""
        roles = self.sent.getlist(COLUMN)
        shown_for = self.sent.get("columns_of")
        if shown_for and shown_for != (self.sent.getlist(SHEET) or [shown_for])[0]:
            return None  # They describe a sheet that is no longer the first to be read.
        return roles if roles and ",".join(roles) != self.sent.get("suggested") else None

    @property
    def sheets(self) -> list[str] | None:
        """None while they are as the file suggested, so that it can still ask about them."""
        ticked = self.sent.getlist(SHEET)
        return ticked if ticked and ticked != self.sent.getlist("suggested_sheet") else None

    @property
    def has_no_sheet(self) -> bool:
        return "columns_of" in self.sent and SHEET not in self.sent

    def _said(self, prefix: str) -> dict[str, str]:
        said = ((name, self.sent[name].strip()) for name in self.sent if name.startswith(prefix))
        return {name.removeprefix(prefix): text for name, text in sorted(said) if text}

    def reading(self) -> ReadOptions:
        chosen: dict[str, Any] = {
            name: self.cleaned_data.get(name) or None for name in self.READING
        }
        for name in ("header", "pairs"):
            chosen[name] = chosen[name] and chosen[name] == "yes"
        return ReadOptions(self.columns, sheets=self.sheets, **chosen)

    def order(self, file: File, by: Member) -> ImportOptions:
        data = self.cleaned_data
        slug = data["ladder"] or self._suggest_ladder(file)
        is_new = slug == NEW_LADDER
        if data.get("meaning") == "stand" and not data["as_of"]:
            raise NeedsOption("Give the day on which the list was right.", "as_of")
        return ImportOptions(
            self.upload.filename,
            self._new_slug(data["name"]) if is_new else slug,
            by=by,
            skip_bad_rows=True,
            same=self.same,
            answers=self.answers,
            changed=data["changed"] or None,
            ladder_name=data["name"] if is_new or not self.ladders else "",
            rules=data["rules"] if is_new else None,
            pending=data.get("pending", False),
            as_of=data["as_of"] if data.get("meaning") == "stand" else None,
            are_starts=data.get("meaning") == "start",
        )

    def _suggest_ladder(self, file: File) -> str:
        if not (ladder := elsewhere.likeliest_ladder(file, self.upload.filename)):
            return Ladder.FIRST_SLUG
        self._offer_ladders(f"{ladder} (suggested)")
        return ladder.slug

    def _new_slug(self, name: str) -> str:
        if not name:
            raise NeedsOption("Give the new ladder a name.", "name")
        if name.casefold() in map(str.casefold, self.ladders.values()):
            raise NeedsOption(f"There is already a ladder called “{name}”.", "name")
        stem = slugify(name)[:40] or "ladder"
        slugs = [stem, *(f"{stem}-{number}" for number in range(2, len(self.ladders) + 2))]
        return next(slug for slug in slugs if slug not in self.ladders)
