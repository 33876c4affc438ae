from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy
from markupsafe import Markup

from ratings import figures
from ratings.competitions.pairing import keizer
from ratings.competitions.pairing.keizer_round import pair_keizer
from ratings.competitions.queries.event_field import field_of
from ratings.competitions.queries.events import EventState
from ratings.competitions.queries.season_state import SeasonState
from ratings.competitions.services import events
from ratings.ledger import writing
from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster
from ratings.models import Board as StoredBoard
from ratings.models import Club, Event
from ratings.models.systems import Field, System
from ratings.scores.boards import Board
from ratings.web.jinja import macro
from ratings.web.visit import Visit

MAX_TOP_VALUE = 9999
MAX_REMATCH_GAP = 30
SHARES = {"0": "0", "1/4": "¼", "1/3": "⅓", "1/2": "½", "2/3": "⅔", "3/4": "¾", "1": "1"}


class KeizerSettings(forms.Form):
    top_value = forms.IntegerField(
        label=gettext_lazy("Value of first place"),
        required=False,
        min_value=2,
        max_value=MAX_TOP_VALUE,
        help_text=gettext_lazy(
            "Leave it empty for 1.5 times the number of players. It is raised if the last place "
            "would be worth less than 1."
        ),
    )
    odd_share = forms.ChoiceField(
        label=gettext_lazy("The odd player out scores"),
        choices=[(each, each) for each in SHARES],
        initial="2/3",
        help_text=gettext_lazy("As a share of their own value."),
    )
    absence_share = forms.ChoiceField(
        label=gettext_lazy("An absence scores"),
        choices=[(each, each) for each in SHARES],
        initial="1/3",
        help_text=gettext_lazy("As a share of their own value."),
    )
    max_absences = forms.IntegerField(
        label=gettext_lazy("Absences that score"),
        required=False,
        min_value=0,
        help_text=gettext_lazy("Any more score nothing. Leave it empty for no limit."),
    )
    rematch_gap = forms.IntegerField(
        label=gettext_lazy("Rounds without a rematch"),
        initial=4,
        min_value=0,
        max_value=MAX_REMATCH_GAP,
        help_text=gettext_lazy("After two players have met, where that can be avoided."),
    )


class Keizer(System):
    """Its draw is the order by rating in which players enter the ranking."""

    code = "keizer"
    label = gettext_lazy("Keizer")
    description = gettext_lazy(
        "A season of club nights. Whoever comes is paired down the ranking, and a win is worth "
        "more the higher the opponent stands."
    )
    attendance_help = gettext_lazy(
        "This applies from the next pairing. Someone who is away scores as the settings say."
    )
    settings_form = KeizerSettings
    is_rated_game_by_game = True
    has_crosstable = False
    needs_results_to_pair = True
    draw_prevents_merging = False
    page_template = "competitions/keizer.html"

    def pair(self, field: Field, allow_rematch: bool) -> list[Board]:
        table = keizer.ranking(field.lots, field.rounds, _rules(field.settings))
        order = keizer.joined([line.player for line in table], field.ratings, field.lots)
        present = [player for player in order if player in field.ratings]
        return pair_keizer(present, field.rounds, field.settings["rematch_gap"])

    def drawn(self, field: Field) -> list[int]:
        """Only a seat fixes a player's place in it."""
        seated = {each for boards in field.rounds for board in boards for each in board.players}
        fixed = [each for each in field.lots if each in seated]
        return keizer.seeded(fixed, seated.union(field.ratings) - set(fixed), field.all_ratings)

    def after_change(self, event: Event) -> None:
        """Someone who was given a seat by hand needs their place in the draw."""
        undrawn = event.entrants.filter(lot=None).values("member")
        boards = StoredBoard.objects.filter(round__event=event)
        if boards.filter(Q(first__in=undrawn) | Q(second__in=undrawn)).exists():
            with writing.lock() as club:
                state = events.current(event)
                events.store_draw(state, self.drawn(field_of(club, state)))

    def state_for_pages(self, event: Event) -> EventState:
        return SeasonState(event)

    def placings(self, state: EventState) -> list[keizer.Line]:
        return keizer.ranking(state.lots, state.plain, _rules(state.event.options))

    def points_text(self, points: float) -> str:
        return figures.points(points) if (2 * points).is_integer() else figures.decimal(points, 2)

    def page_context(self, visit: Visit, state: EventState) -> dict[str, Any]:
        # An address names an entry, since a member's id would tell a visitor who is private.
        entries = {each.member_id: each.pk for each in state.entrants}
        asked = visit.request.GET.get("sum")
        opened = tuple(member for member, pk in entries.items() if asked in (str(pk), "all"))
        return {"entries": entries, "standings": _table(visit.club, state, visit.people, opened)}


def _rules(settings: Mapping[str, Any]) -> keizer.Rules:
    shares = Fraction(settings["odd_share"]), Fraction(settings["absence_share"])
    return keizer.Rules(settings["top_value"], *shares, settings["max_absences"])


@cached
def _table(club: Club, state: EventState, people: Roster, opened: tuple[int, ...]) -> Markup:
    entries = {each.member_id: each.pk for each in state.entrants}
    return macro("competitions/parts/keizer_table.html", "table")(
        state, people, entries, opened, SHARES
    )
