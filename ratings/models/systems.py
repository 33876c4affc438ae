"""What a system of pairing is told, and what it decides.

The systems are in `competitions.systems`, and register themselves here when Django starts.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from django import forms
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.errors import Refused
from ratings.scores.boards import Board

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DEFAULT = "swiss"
REGISTRY: dict[str, "System"] = {}


class Field(NamedTuple):
    """All that a pairing depends on."""

    colours: bool
    planned_rounds: int | None
    rounds: list[list[Board]]
    ratings: dict[int, float]  # of those who are here
    byes: list[int]  # who has asked for one
    lots: list[int]  # the players in the order of the draw
    gone: set[int]  # who has withdrawn, or left the club
    playing: set[int]  # who has a game still to report
    met_lately: list[tuple[int, int]]  # a pair for each game in the last `System.recent_days`
    doubles: bool
    settings: Mapping[str, Any] = MappingProxyType({})
    all_ratings: Mapping[int, float] = MappingProxyType({})  # of every entrant


class System(ABC):
    """A subclass with a `code` of its own is registered. It needs a `label` and `pair`."""

    code: ClassVar[str]  # Stored with each event, so it never changes.
    label: ClassVar["StrOrPromise"]
    description: ClassVar["StrOrPromise"] = ""
    attendance_help: ClassVar["StrOrPromise"] = gettext_lazy(
        "This applies from the next pairing. Someone who is away scores nothing."
    )

    takes_singles: ClassVar[bool] = True
    takes_doubles: ClassVar[bool] = False
    is_for_chess: ClassVar[bool] = False  # Only a club with a chess ladder is offered it.

    is_offered: ClassVar[bool] = True  # on the form that starts an event
    settings_form: ClassVar[type[forms.Form]] = forms.Form  # Its values are `Event.settings`.
    first_admin_page: ClassVar[str] = "admin:entrants"  # which takes the new event's id
    is_rated_game_by_game: ClassVar[bool] = False  # whatever the ladder's rules say of events
    draw_prevents_merging: ClassVar[bool] = True  # of two members who are both in it
    has_venues: ClassVar[bool] = True  # whether a board's number says where to play
    has_crosstable: ClassVar[bool] = True  # and with it, in chess, a TRF file

    page_template: ClassVar[str] = "competitions/event.html"
    screen_template: ClassVar[str] = "competitions/parts/rounds_on_screen.html"
    organiser_template: ClassVar[str] = "competitions/admin/run.html"

    # The draw says who meets whom. So no opponent is changed by hand, and there is no Buchholz.
    has_fixed_opponents: ClassVar[bool] = False
    allows_requested_byes: ClassVar[bool] = False
    needs_results_to_pair: ClassVar[bool] = False
    needs_results_to_finish: ClassVar[bool] = True
    days_to_play: ClassVar[int | None] = None  # After these, an unplayed board lapses.
    takes_late_results: ClassVar[bool] = False  # Once finished, if played by the deadline.
    pairs_whoever_is_free: ClassVar[bool] = False  # So its rounds overlap, and share the courts.
    recent_days: ClassVar[int] = 0

    def __init_subclass__(cls) -> None:
        if "code" in vars(cls):
            if cls.code in REGISTRY:
                raise TypeError(f"Two systems have the code {cls.code!r}.")
            REGISTRY[cls.code] = cls()

    @abstractmethod
    def pair(self, field: Field, allow_rematch: bool) -> list[Board]:
        """The next round's boards in order, with any byes last."""

    def takes(self, *, doubles: bool) -> bool:
        return self.takes_doubles if doubles else self.takes_singles

    def planned_rounds(self, asked: int | None, drawn: int) -> int | None:
        """How many rounds there are, given the number asked for and the players in the draw."""
        return asked

    def draw(self, lots: Sequence[int], ratings: Mapping[int, float]) -> list[int]:
        """An order of the players that is kept from round to round, given the one so far."""
        return []

    def drawn(self, field: Field) -> list[int]:
        """The draw with everyone who is here, for a system whose `draw` would need more."""
        return self.draw(field.lots, field.ratings)

    def revise(self, board: Board, number: int, before: Field, after: Field) -> Board:
        """What becomes of a board of round `number`, with no game, as players come or go."""
        return board

    # The hooks below are given what this layer cannot import: an `Event`, its `EventState`, a
    # stored `Board`, a `Visit` or an admin's `Request`.

    def rounds_in_state(self, event: Any) -> Any:
        """The rounds that `EventState` loads. An event that runs for years needs only its last."""
        return event.rounds.all()

    def state_for_pages(self, event: Any) -> Any:
        """An `EventState` that is quicker to read than the whole one, which services get."""
        return None

    def placings(self, state: Any) -> Any:
        """Its own table, in place of the one by points and tie-breaks."""
        return None

    def points_text(self, points: float) -> str:
        """A total of its own table, where halves or plain figures would not do."""
        return ""

    def progress(self, state: Any) -> str:
        """Its own words for how far a running event is, in place of "round 3"."""
        return ""

    def fixture_label(self, board: Any) -> str:
        """Such as "Box 2" or "Semi-final". It may read `board.round.event`, and makes no query."""
        return str(board.round)

    def page(self, visit: Any, event: Any) -> HttpResponse | None:
        """A view of its own, in place of the event's usual page."""
        return None

    def page_context(self, visit: Any, state: Any) -> dict[str, Any]:
        """What `page_template` gets on the usual page, beside or in place of the usual values."""
        return {}

    def screen_context(self, visit: Any, state: Any) -> dict[str, Any]:
        """What `screen_template` gets as `own`."""
        return {}

    def organiser_page(self, request: Any, event: Any) -> HttpResponse | None:
        """A view of its own, for GET and POST, in place of the organiser's usual page."""
        return None

    def check_settings(self, state: Any, settings: Mapping[str, Any]) -> None:  # noqa: B027
        """Refuses new settings that come too late. `state.event` still has the old ones."""

    def before_finish(self, state: Any) -> None:  # noqa: B027
        """Refuses to let the event finish, or tidies it up."""

    def after_change(self, event: Any) -> None:  # noqa: B027
        """Called in the transaction of any change to the event or to one of its matches."""

    @property
    def trf_type(self) -> str:
        """What a TRF file calls it, which is the same in every language."""
        with translation.override(None):
            return str(self.label)

    def fits(self, description: str, players: int, rounds: int) -> bool:
        """Whether this is what another program's file means, by its description in lower case."""
        return False


def strongest_first(ratings: Mapping[int, float], but: Collection[int] = ()) -> list[int]:
    return sorted(ratings.keys() - set(but), key=lambda player: (-ratings[player], player))


def get(code: str) -> System:
    if code not in REGISTRY:
        known = ", ".join(sorted(REGISTRY))
        raise Refused(
            _("“%(code)s” is no system of pairing. The systems are %(known)s.")
            % {"code": code[:40], "known": known}
        )
    return REGISTRY[code]


def offered() -> list[System]:
    """By name, with the default and its variants first."""
    default = type(get(DEFAULT))
    return sorted(
        REGISTRY.values(), key=lambda each: (not isinstance(each, default), str(each.label))
    )


def rated_game_by_game() -> list[str]:
    return [code for code, each in REGISTRY.items() if each.is_rated_game_by_game]


def taking_late_results() -> list[str]:
    return [code for code, each in REGISTRY.items() if each.takes_late_results]


def guess(description: str, players: int, rounds: int) -> System:
    """The system of an event that another program has described."""
    fitting = (each for each in offered() if each.fits(description.lower(), players, rounds))
    return next(fitting, get(DEFAULT))
