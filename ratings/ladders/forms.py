"""A ladder's rules, as an admin sets them."""

from dataclasses import asdict
from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.elo.rules import Rules
from ratings.figures import short
from ratings.ladders.queries.margins import mean_margin
from ratings.ledger.checks import check_day
from ratings.models import Club, Ladder
from ratings.scores.score import MAX_COUNT
from ratings.scores.scoring import Method
from ratings.web.forms.fields import DayInput, as_form_error
from ratings.web.forms.numbers import Bounded, KField, RatingField

TIERS = [(f"tier{n}_rating", f"tier{n}_k") for n in (1, 2, 3)]
EARLY_GAMES = [("newcomer_games", "newcomer_k"), ("placement_games", "placement_k")]
ADAPTIVE = ["newcomer_deviation", "yearly_drift", "newcomer_pull"]
MARGIN = ["weighs_margin", "usual_margin"]

# The form's sections: a title, an introduction and the fields.
SECTIONS = [
    (
        gettext_lazy("How fast ratings move"),
        gettext_lazy(
            "K is the most that one game can move a rating. The adaptive rule works out each "
            "player’s K by itself, and takes no notice of the Ks on this page."
        ),
        ["method", "k"],
    ),
    (
        gettext_lazy("Margin of victory"),
        gettext_lazy(
            "The margin is the gap in the score, such as 2 for 3–1. A win by the usual margin "
            "moves ratings as much as ever, a narrower one less, and a wider one up to twice as "
            "much. The winner never loses points."
        ),
        MARGIN,
    ),
    (
        gettext_lazy("New players"),
        gettext_lazy(
            "A higher K finds a newcomer’s level sooner. Placement games come first, and a player "
            "is unranked until they are played. Leave a pair empty to do without."
        ),
        [name for pair in EARLY_GAMES for name in pair],
    ),
    (
        gettext_lazy("Strong players"),
        gettext_lazy(
            "From each of these ratings up, a player past their first games has another K."
        ),
        [*(name for pair in TIERS for name in pair), "tiers_for_good"],
    ),
    (
        gettext_lazy("The adaptive rule"),
        gettext_lazy(
            "It gives each rating a ±, and the wider that is, the faster the rating moves. "
            "Elo takes no notice of these."
        ),
        ADAPTIVE,
    ),
    (gettext_lazy("Expected scores and events"), "", ["expectation", "events"]),
    (gettext_lazy("Limits"), "", ["largest_gap", "floor", "draws"]),
    (gettext_lazy("From when"), "", ["since", "whole_history"]),
]


class RulesForm(forms.Form):
    method = forms.ChoiceField(
        label=gettext_lazy("Rule"),
        choices=[
            ("elo", gettext_lazy("Elo: the Ks set here")),
            ("adaptive", gettext_lazy("Adaptive: K follows uncertainty")),
        ],
    )
    k = KField(label=gettext_lazy("The usual K"), required=False)
    newcomer_games = Bounded(0, 200, whole=True, label=gettext_lazy("First games"), required=False)
    newcomer_k = KField(label=gettext_lazy("K in those"), required=False)
    placement_games = Bounded(
        0, 50, whole=True, label=gettext_lazy("Placement games"), required=False
    )
    placement_k = KField(label=gettext_lazy("K in placement"), required=False)
    tiers_for_good = forms.BooleanField(
        label=gettext_lazy("A player keeps that K after dropping below the rating"), required=False
    )
    weighs_margin = forms.BooleanField(
        label=gettext_lazy("A wider win counts for more"), required=False
    )
    usual_margin = Bounded(1, MAX_COUNT, label=gettext_lazy("The usual margin"), required=False)
    newcomer_deviation = Bounded(
        150,
        1000,
        label=gettext_lazy("A newcomer’s ±"),
        required=False,
        help_text=gettext_lazy("Also the most that one grows to."),
    )
    yearly_drift = Bounded(
        0,
        500,
        label=gettext_lazy("Growth in a year"),
        required=False,
        help_text=gettext_lazy("More suits players who change fast."),
    )
    newcomer_pull = Bounded(
        0,
        1,
        label=gettext_lazy("A newcomer’s head start"),
        required=False,
        help_text=gettext_lazy("The share of the way to their first opponent, such as 0.7."),
    )
    expectation = forms.ChoiceField(
        label=gettext_lazy("The expected score comes from"),
        choices=[
            ("formula", gettext_lazy("Elo’s formula")),
            ("table", gettext_lazy("Elo’s table, in whole percents")),
        ],
    )
    events = forms.ChoiceField(
        label=gettext_lazy("An event is rated"),
        choices=[
            ("game", gettext_lazy("Game by game")),
            ("sum", gettext_lazy("As a whole: sum over its games")),
            ("average", gettext_lazy("As a whole: average opponent")),
        ],
    )
    largest_gap = Bounded(
        50,
        2000,
        label=gettext_lazy("Largest gap"),
        required=False,
        help_text=gettext_lazy("A wider one counts as this."),
    )
    floor = RatingField(
        label=gettext_lazy("Floor"),
        required=False,
        help_text=gettext_lazy("No game takes a rating lower."),
    )
    draws = forms.BooleanField(
        label=gettext_lazy("Games can be drawn"),
        required=False,
        help_text=gettext_lazy(
            "Turned off, it refuses new draws. Those on record stay, and still score ½."
        ),
    )
    since = forms.DateField(
        label=gettext_lazy("From the start of"), widget=DayInput, required=False
    )
    whole_history = forms.BooleanField(
        label=gettext_lazy("Rate the whole history by these rules instead"), required=False
    )

    rules: Rules
    first_day: date | None  # None for the whole history

    def __init__(self, data: QueryDict | None, club: Club, ladder: Ladder, shown: Rules) -> None:
        super().__init__(data, initial={**_initial(shown), "since": club.today})
        self.ladder, self.today = ladder, club.today
        mean, in_use = mean_margin(club, ladder), ladder.timeline.on(club.today)
        self.initial["usual_margin"] = shown.usual_margin or in_use.usual_margin or mean
        has_margin = bool(self.initial["usual_margin"] or self["weighs_margin"].value())
        self.has_scores = has_margin or ladder.scoring.method != Method.NONE
        self.fields["usual_margin"].help_text = (
            _("On this ladder it averages %(mean)s.") % {"mean": short(mean)}
            if mean
            else _("No result has a score yet.")
        )
        if not ladder.preset.is_chess:
            self.fields["draws"].label = _("A game can end level")
            self.fields["draws"].help_text = _(
                "Turned off, a new result needs a winner. Level ones on record stay."
            )
        for number, (rating, k) in enumerate(TIERS, 1):
            self.fields[rating] = RatingField(
                label=_("Tier %(number)d: from") % {"number": number}, required=False
            )
            self.fields[k] = KField(
                label=_("Tier %(number)d: K") % {"number": number}, required=False
            )

    def sections(self) -> list[dict[str, Any]]:
        """Each can stand in for a form in "web/admin/fields.html"."""
        return [
            {"title": title, "text": text, "visible_fields": [self[name] for name in names]}
            for title, text, names in SECTIONS
            if self.has_scores or names != MARGIN
        ]

    def clean_since(self) -> date | None:
        if day := self.cleaned_data["since"]:
            with as_form_error():
                check_day(day, self.today)
        return day

    def clean(self) -> None:
        if not self.errors:
            self._check_complete()
        if self.errors:
            return
        self.first_day = None if self.cleaned_data["whole_history"] else self.cleaned_data["since"]
        with as_form_error():
            self.rules = self._as_rules()
        if set(self.ladder.timeline.since(self.first_day)) == {self.rules}:
            raise forms.ValidationError(
                _("The ladder has these rules already, so nothing changes.")
            )

    def _check_complete(self) -> None:
        data = dict(self.cleaned_data)
        if not (data["since"] or data["whole_history"]):
            self.add_error("since", _("Give a day, or choose the whole history."))
        if data["weighs_margin"] and data["usual_margin"] is None:
            self.add_error("usual_margin", _("Give the usual margin, such as 2."))
        if data["method"] == "adaptive":
            return
        if data["k"] is None:
            self.add_error("k", _("Give a K, such as 20."))
        for games, k in EARLY_GAMES:
            if data[games] and data[k] is None:
                self.add_error(k, _("Give the K for these games."))
            if data[games] is None and data[k]:
                self.add_error(games, _("Say how many games get this K, or clear it."))
        taken = set()
        for rating, k in TIERS:
            if (data[rating] is None) != (data[k] is None):
                self.add_error(
                    k if data[k] is None else rating, _("A tier needs a rating and a K.")
                )
            elif data[k] and data[rating] in taken:
                self.add_error(rating, _("Another tier starts at this rating."))
            taken.add(data[rating])

    def _as_rules(self) -> Rules:
        """What is switched off keeps its default, so that equal rules compare equal."""
        data = self.cleaned_data
        chosen = {name: data[name] for name in ("events", "largest_gap", "floor", "draws")}
        chosen["table"] = data["expectation"] == "table"
        chosen["usual_margin"] = data["usual_margin"] if data["weighs_margin"] else None
        if data["method"] == "adaptive":
            chosen |= {name: data[name] for name in ADAPTIVE if data[name] is not None}
            return Rules(adaptive=True, placement_games=data["placement_games"] or 0, **chosen)
        for games, k in EARLY_GAMES:
            if data[games]:
                chosen |= {games: data[games], k: data[k]}
        tiers = sorted(((data[rating], data[k]) for rating, k in TIERS if data[k]), reverse=True)
        for_good = bool(tiers) and data["tiers_for_good"]
        return Rules(k=data["k"], tiers=tuple(tiers), tiers_for_good=for_good, **chosen)


def _initial(rules: Rules) -> dict[str, Any]:
    initial = asdict(rules)
    initial["weighs_margin"] = bool(rules.usual_margin)
    initial |= {name: int(initial[name]) for name in ADAPTIVE if not initial[name] % 1}
    initial["method"] = "adaptive" if rules.adaptive else "elo"
    initial["expectation"] = "table" if rules.table else "formula"
    for games, k in EARLY_GAMES:
        if not initial[games]:
            initial[games] = initial[k] = None
    for names, tier in zip(TIERS, sorted(rules.tiers), strict=False):
        initial.update(zip(names, tier, strict=True))
    return initial
