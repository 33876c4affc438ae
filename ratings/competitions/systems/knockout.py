from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from ratings.competitions.knockout import names, views
from ratings.competitions.knockout.forms import SettingsForm
from ratings.competitions.queries.events import EventState
from ratings.competitions.services import knockouts
from ratings.errors import Refused
from ratings.models import Board, Event
from ratings.models.systems import Field, System
from ratings.scores.boards import Board as PlainBoard
from ratings.web.admin.base import Request
from ratings.web.visit import Visit


class Knockout(System):
    code = "knockout"
    label = gettext_lazy("Knock-out")
    description = gettext_lazy("A seeded bracket, for players or fixed pairs. Winners go through.")
    attendance_help = gettext_lazy(
        "The draw takes those who are here. After it, someone who is away keeps their tie, and "
        "someone who withdraws gives a walkover."
    )
    takes_doubles = True
    settings_form = SettingsForm
    is_rated_game_by_game = True
    has_crosstable = False
    has_fixed_opponents = True
    has_venues = False
    screen_template = "competitions/knockout/screen.html"
    organiser_template = "competitions/knockout/admin/run.html"

    def pair(self, field: Field, allow_rematch: bool) -> list[PlainBoard]:
        raise Refused(_("A knock-out is drawn once, and its ties follow from the results."))

    def planned_rounds(self, asked: int | None, drawn: int) -> int | None:
        return None

    def draw(self, lots: Sequence[int], ratings: Mapping[int, float]) -> list[int]:
        if lots and ratings.keys() - set(lots):
            raise Refused(_("The draw is made. To enter someone else, undo it first."))
        return list(lots)

    def placings(self, state: EventState) -> Any:
        return []

    def progress(self, state: EventState) -> str:
        if not state.rounds:
            return pgettext("an event's progress", "not yet drawn")
        if not (waiting := state.waiting):
            return pgettext("an event's progress", "all played")
        first = min(waiting, key=lambda board: (board.section, board.round.number))
        return first.label if first.section else names.round_name(first.number)

    def fixture_label(self, board: Board) -> str:
        return names.tie_name((board.section, board.number))

    def page(self, visit: Visit, event: Event) -> HttpResponse:
        return views.page(visit, event)

    def screen_context(self, visit: Visit, state: EventState) -> dict[str, Any]:
        return views.on_screen(visit, state)

    def organiser_page(self, request: Request, event: Event) -> HttpResponse | None:
        from ratings.competitions.knockout import admin  # The admin's forms list the systems.

        return admin.run(request, event)

    def check_settings(self, state: EventState, settings: Mapping[str, Any]) -> None:
        knockouts.check_settings(state, settings)

    def before_finish(self, state: EventState) -> None:
        knockouts.check_settled(state)

    def after_change(self, event: Event) -> None:
        knockouts.follow_results(event)
