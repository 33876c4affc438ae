"""Sending a file, and saying how to read it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from django import forms
from django.http import QueryDict
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from ratings.files.formats.dates import ORDERS
from ratings.files.formats.layouts import RESULT_ROLES
from ratings.files.formats.members import MEMBER_ROLES
from ratings.files.formats.options import NeedsOption, ReadOptions
from ratings.files.formats.text import check_size
from ratings.files.imports import File, ImportOptions, elsewhere
from ratings.files.imports.options import Choice
from ratings.files.imports.spellings import ENCODINGS
from ratings.models import Import, Ladder, Member, Upload
from ratings.web.forms.fields import PRESET_CHOICES, DayInput, as_form_error
from ratings.web.forms.sports import SportField

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NEW_LADDER = "+"
COLUMN, SHEET, SAME, ANSWER = "column", "sheet", "same:", "answer:"

_AUTOMATIC = [("", gettext_lazy("As the file suggests"))]
ANSWERS = {
    Choice.CORRECT.value: gettext_lazy("Correct it, as the file says"),
    Choice.ADD.value: gettext_lazy("Add it as another game"),
    Choice.SKIP.value: gettext_lazy("Leave it as it is"),
}


def _choice(
    label: "StrOrPromise", choices: Iterable[tuple[str, "StrOrPromise"]]
) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices), required=False)


class UploadForm(forms.Form):
    subject = forms.ChoiceField(
        label=gettext_lazy("It holds"), choices=Import.Subject, required=False
    )
    file = forms.FileField(
        label=gettext_lazy("File"),
        required=False,
        help_text=gettext_lazy("CSV, TSV, XLSX, XLS or ODS, to 50 MB."),
    )
    rows = forms.CharField(
        label=gettext_lazy("Or paste rows from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 6, "wrap": "off"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if any(ladder.preset.is_chess for ladder in Ladder.objects.all()):
            self.fields["file"].help_text = _("CSV, TSV, XLSX, XLS, ODS or PGN, to 50 MB.")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        file, rows = data.get("file"), data.get("rows", "")
        if not self.errors and bool(file) == bool(rows.strip()):
            raise forms.ValidationError(_("Choose a file or paste rows: one of the two."))
        with as_form_error():
            check_size(file.size if file else 0)
        return {
            "data": file.read() if file else rows.encode(),
            "filename": file.name if file else "",
            "subject": data.get("subject") or Import.Subject.RESULTS,
        }


class PreviewForm(forms.Form):
    """The sheets, columns and names differ from file to file, so the page draws those."""

    READING = ("header", "date_order", "date", "oldest", "pairs", "encoding")

    ladder = _choice(pgettext_lazy("the ladder to import into", "Into"), [])
    name = forms.CharField(label=gettext_lazy("Its name"), max_length=60, required=False)
    sport = SportField(required=False)
    rules = _choice(gettext_lazy("Its rules"), PRESET_CHOICES)
    # Translators: Each choice completes the label.
    meaning = _choice(
        gettext_lazy("The ratings are where players"),
        [
            ("", gettext_lazy("Choose…")),
            ("stand", gettext_lazy("stand now")),
            ("start", gettext_lazy("start, before any game here")),
        ],
    )
    as_of = forms.DateField(
        label=gettext_lazy("“Now” is the end of"), required=False, widget=DayInput
    )
    header = _choice(
        gettext_lazy("Header"),
        [*_AUTOMATIC, ("yes", gettext_lazy("There is one")), ("no", gettext_lazy("There is none"))],
    )
    date_order = _choice(gettext_lazy("Dates"), [*_AUTOMATIC, *ORDERS.items()])
    date = forms.DateField(
        label=gettext_lazy("Day of undated games"),
        required=False,
        widget=DayInput,
        help_text=gettext_lazy("For dates without a year: the last day that they can be."),
    )
    oldest = _choice(
        gettext_lazy("Oldest game"),
        [*_AUTOMATIC, ("first", gettext_lazy("At the top")), ("last", gettext_lazy("At the end"))],
    )
    pairs = _choice(
        gettext_lazy("“Ada,Bram” is"),
        [
            *_AUTOMATIC,
            ("yes", gettext_lazy("A pair of players")),
            ("no", gettext_lazy("One player")),
        ],
    )
    encoding = _choice(gettext_lazy("Alphabet"), [*_AUTOMATIC, *ENCODINGS.items()])
    pending = forms.BooleanField(
        label=gettext_lazy("Leave the games to be confirmed"), required=False
    )
    changed = _choice(
        gettext_lazy("With each of these"), [("", gettext_lazy("Choose…")), *ANSWERS.items()]
    )

    def __init__(self, data: QueryDict, upload: Upload) -> None:
        super().__init__(data)
        self.sent, self.upload = data, upload
        self.is_results = upload.subject == Import.Subject.RESULTS
        self.ladders = dict(Ladder.objects.values_list("slug", "name"))
        self._offer_ladders(str(_AUTOMATIC[0][1]))
        for_results = "date_order", "date", "oldest", "pairs", "pending"
        for name in ("meaning", "as_of") if self.is_results else for_results:
            del self.fields[name]

    def _offer_ladders(self, suggestion: str) -> None:
        choices = [*self.ladders.items(), (NEW_LADDER, _("A new ladder…"))]
        first = [("", suggestion)] if len(self.ladders) > 1 else []
        self.fields["ladder"].choices = first + choices  # type: ignore[attr-defined]

    @property
    def roles(self) -> Mapping[str, "StrOrPromise"]:
        return RESULT_ROLES if self.is_results else MEMBER_ROLES

    @property
    def is_unusual(self) -> bool:
        return any(map(self.sent.get, self.READING))

    @property
    def same(self) -> dict[str, str]:
        """Each name in the file that is said to be somebody else's."""
        return self._prefixed(SAME)

    @property
    def answers(self) -> dict[str, str]:
        return {key: said for key, said in self._prefixed(ANSWER).items() if said in ANSWERS}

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

    def _prefixed(self, prefix: str) -> dict[str, str]:
        said = (
            (name, self.sent.get(name, "").strip()) for name in self.sent if name.startswith(prefix)
        )
        return {name.removeprefix(prefix): text for name, text in sorted(said) if text}

    def read_options(self) -> ReadOptions:
        chosen: dict[str, Any] = {
            name: self.cleaned_data.get(name) or None for name in self.READING
        }
        for name in ("header", "pairs"):
            chosen[name] = chosen[name] and chosen[name] == "yes"
        return ReadOptions(self.columns, sheets=self.sheets, **chosen)

    def import_options(self, file: File, by: Member) -> ImportOptions:
        data = self.cleaned_data
        slug = data["ladder"] or self._suggest_ladder(file)
        is_new = slug == NEW_LADDER
        if data.get("meaning") == "stand" and not data["as_of"]:
            raise NeedsOption(_("Give the day on which the list was right."), "as_of")
        if is_new:
            slug = self._new_slug(data["name"])
            if not data["sport"]:
                raise NeedsOption(_("Choose the new ladder’s sport."), "sport")
        return ImportOptions(
            self.upload.filename,
            slug,
            by=by,
            skip_bad_rows=True,
            same=self.same,
            answers=self.answers,
            changed=data["changed"] or None,
            ladder_name=data["name"] if is_new or not self.ladders else "",
            sport=data["sport"] if is_new or not self.ladders else None,
            rules=data["rules"] if is_new else None,
            pending=data.get("pending", False),
            as_of=data["as_of"] if data.get("meaning") == "stand" else None,
            are_starts=data.get("meaning") == "start",
        )

    def _suggest_ladder(self, file: File) -> str:
        if not (ladder := elsewhere.likeliest_ladder(file, self.upload.filename)):
            return Ladder.FIRST_SLUG
        self._offer_ladders(_("%(ladder)s (suggested)") % {"ladder": ladder})
        return ladder.slug

    def _new_slug(self, name: str) -> str:
        if not name:
            raise NeedsOption(_("Give the new ladder a name."), "name")
        if name.casefold() in map(str.casefold, self.ladders.values()):
            raise NeedsOption(
                _("There is already a ladder called “%(name)s”.") % {"name": name}, "name"
            )
        stem = slugify(name)[:40] or "ladder"
        slugs = [stem, *(f"{stem}-{number}" for number in range(2, len(self.ladders) + 2))]
        return next(slug for slug in slugs if slug not in self.ladders)
