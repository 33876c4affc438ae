from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.competitions.boxes import queries
from ratings.competitions.boxes.forms import SettingsForm
from ratings.competitions.queries.events import EventState
from ratings.errors import Refused
from ratings.models.systems import Field, System
from ratings.scores.boards import Board, Kind


class BoxLeague(System):
    code = queries.SYSTEM
    label = gettext_lazy("Box league")
    description = gettext_lazy(
        "Small groups play each other within a month or so. Then the best go up, and the last down."
    )
    attendance_help = gettext_lazy(
        "Those who are here play in the next period, and those who are away sit it out. "
        "Someone who withdraws also gives up what they have not yet played."
    )
    settings_form = SettingsForm
    first_admin_page = "admin:run"
    screen_template = "competitions/boxes/on_screen.html"
    is_rated_game_by_game = True
    has_crosstable = False
    has_venues = False
    has_fixed_opponents = True
    needs_results_to_finish = False
    takes_late_results = True

    def pair(self, field: Field, allow_rematch: bool) -> list[Board]:
        raise Refused(_("A box league has periods, and no rounds to pair."))

    def draw(self, lots: Sequence[int], ratings: Mapping[int, float]) -> list[int]:
        return list(lots)

    def revise(self, board: Board, number: int, before: Field, after: Field) -> Board:
        """Nobody waits for a player who has gone, and nobody scores for it."""
        if after.gone.isdisjoint(board.players):
            return Board(board.first, board.second)
        return Board(board.first, board.second, 0, 0, Kind.FORFEIT)

    def placings(self, state: EventState) -> list[Any]:
        return []  # Each box has its own.

    def progress(self, state: EventState) -> str:
        return queries.progress(state)

    def fixture_label(self, board: Any) -> str:
        return queries.box_name(board.round.number)

    def check_settings(self, state: EventState, settings: Mapping[str, Any]) -> None:
        if state.event.is_finished:
            raise Refused(_("This period is closed, so its rules stay as they were."))

    def page(self, visit: Any, event: Any) -> HttpResponse:
        from ratings.competitions.boxes import views

        return views.period(visit, event.pk)

    def screen_context(self, visit: Any, state: EventState) -> dict[str, Any]:
        return {"boxes": queries.tables(visit.club, state)}

    def organiser_page(self, request: Any, event: Any) -> HttpResponse:
        from ratings.competitions.boxes import admin

        return admin.run(request, event.pk)
