from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.competitions.boxes import points, wording
from ratings.competitions.boxes.points import Points
from ratings.web.forms.fields import DayInput
from ratings.web.forms.numbers import Bounded

MAX_POINTS = 100


class SettingsForm(forms.Form):
    size = Bounded(3, 10, whole=True, initial=5, label=gettext_lazy("Players in a box"))
    moving = Bounded(
        1,
        5,
        whole=True,
        initial=2,
        label=gettext_lazy("How many go up, and down"),
        help_text=gettext_lazy("From a box of under four it is one, and never more than half."),
    )
    months = Bounded(1, 12, whole=True, initial=1, label=gettext_lazy("Months in a period"))
    minimum = Bounded(
        0,
        9,
        whole=True,
        initial=0,
        label=gettext_lazy("Matches needed to stay in"),
        help_text=gettext_lazy("Whoever plays fewer is left out of the next period."),
    )
    bonus = Bounded(0, MAX_POINTS, initial=0, label=gettext_lazy("Bonus for playing everyone"))


class DeadlineForm(forms.Form):
    deadline = forms.DateField(label=gettext_lazy("Last day"), widget=DayInput)


class NextPeriodForm(DeadlineForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=100)
    field_order = ("name", "deadline")


class FirstPeriodForm(DeadlineForm):
    start = forms.DateField(label=gettext_lazy("First day"), widget=DayInput)
    pasted = forms.CharField(
        label=gettext_lazy("Or paste your boxes"),
        required=False,
        strip=False,
        max_length=50_000,
        widget=forms.Textarea({"rows": 4}),
        help_text=gettext_lazy("A name to a line, best first, with an empty line between boxes."),
    )
    field_order = ("start", "deadline", "pasted")


class PointsForm(forms.Form):
    """Two numbers for each score: the points of the side ahead, and of the other."""

    def __init__(self, data: Any, table: Points) -> None:
        super().__init__(data)
        self.to_win = points.to_win_of(table)
        self.rows = {row: self._fields_of(row) for row in points.rows(self.to_win)}
        for row, names in self.rows.items():
            score = {"score": wording.row_name(row, self.to_win)}
            labels = _("%(score)s: the winner") % score, _("%(score)s: the loser") % score
            if len(names) == 1:
                labels = (_("%(score)s: each player") % score,) * 2
            for name, label, value in zip(names, labels, table[row], strict=False):
                self.fields[name] = Bounded(0, MAX_POINTS, initial=value, label=label)
                self.fields[name].widget.attrs["aria-label"] = label

    @staticmethod
    def _fields_of(row: str) -> list[str]:
        won, _dash, lost = row.partition("-")
        return (
            [f"won-{row}"] if row == points.DRAWN or won == lost else [f"won-{row}", f"lost-{row}"]
        )

    def lines(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (wording.row_name(row, self.to_win), [self[name] for name in names])
            for row, names in self.rows.items()
        ]

    def table(self) -> Points:
        typed = self.cleaned_data
        return {row: [typed[names[0]], typed[names[-1]]] for row, names in self.rows.items()}
