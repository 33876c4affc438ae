from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from ratings.competitions.knockout import names
from ratings.competitions.knockout.seeding import MAX_SIDES, Seeding
from ratings.ledger.roster import Person
from ratings.models import Round
from ratings.web.forms.fields import DayInput
from ratings.web.forms.numbers import Bounded


class SettingsForm(forms.Form):
    third_place = forms.BooleanField(
        label=gettext_lazy("A match for third place"), required=False, initial=False
    )
    plate = forms.BooleanField(
        label=gettext_lazy("A plate"),
        required=False,
        initial=False,
        help_text=gettext_lazy("A second knock-out, for those who lose their first match."),
    )


class DrawForm(forms.Form):
    seeding = forms.TypedChoiceField(
        label=gettext_lazy("Seeding"),
        coerce=Seeding,
        choices=[
            (Seeding.RATING.value, gettext_lazy("By rating")),
            (Seeding.LOT.value, gettext_lazy("By lot")),
            (Seeding.HAND.value, gettext_lazy("By hand")),
        ],
    )

    def __init__(self, data: Any, players: Sequence[Person]) -> None:
        super().__init__(data)
        self.players = {f"number-{each.id}": each for each in players}
        for name, person in self.players.items():
            self.fields[name] = Bounded(1, MAX_SIDES, whole=True, label=person.name, required=False)

    @property
    def numbers(self) -> dict[int, int]:
        told = self.cleaned_data
        return {person.id: told[name] for name, person in self.players.items() if told[name]}


class DeadlinesForm(forms.Form):
    def __init__(self, data: Any, rounds: Sequence[Round]) -> None:
        super().__init__(data)
        self.rounds = {f"deadline-{each.number}": each for each in rounds}
        for name, each in self.rounds.items():
            self.fields[name] = forms.DateField(
                label=names.round_name(2 ** (len(rounds) - each.number)),
                required=False,
                initial=each.deadline,
                show_hidden_initial=True,  # so that a stale page saves only what it changed
                widget=DayInput,
            )

    @property
    def changes(self) -> dict[int, date | None]:
        return {self.rounds[name].number: self.cleaned_data[name] for name in self.changed_data}
