"""A sport is a preset: it fills in a ladder's settings, each of which an admin can change.

Its own nouns are labels, and never go inside a sentence.
"""

from typing import Any, NamedTuple

from ratings.errors import Refused
from ratings.scores.scoring import Method, Scoring
from ratings.translation import gettext as _
from ratings.translation import gettext_lazy, pgettext_lazy

BOARD = pgettext_lazy("where a match is played", "Board")
COURT = pgettext_lazy("where a match is played", "Court")
TABLE = pgettext_lazy("where a match is played", "Table")
MATCH = pgettext_lazy("in place of a board or a court", "Match")

GAMES = pgettext_lazy("what a score counts", "Games")
SETS = pgettext_lazy("what a score counts", "Sets")
POINTS = pgettext_lazy("what a score counts", "Points")
GOALS = pgettext_lazy("what a score counts", "Goals")
FRAMES = pgettext_lazy("what a score counts", "Frames")
LEGS = pgettext_lazy("what a score counts", "Legs")


class Sport(NamedTuple):
    code: str
    label: Any
    venue: Any
    scoring: Scoring = Scoring()
    race_unit: Any = POINTS
    draws: bool = False
    colours: bool = False
    is_chess: bool = False  # PGN, TRF, performance ratings and FIDE's tie-breaks mean something

    @property
    def settings(self) -> dict[str, Any]:
        """A ladder's columns, as it fills them in. Whether there are draws is a rating rule."""
        method, best_of, play_to = self.scoring
        scoring = {"score_method": method.value, "best_of": best_of, "play_to": play_to}
        return {"sport": self.code, "colours": self.colours, **scoring}

    def units(self, scoring: Scoring) -> tuple[Any, Any]:
        """What the counts are of, and what each of those is made of, if anything."""
        if scoring.method == Method.SETS:
            return SETS, GAMES
        if scoring.has_games:
            return GAMES, POINTS
        return (self.race_unit if scoring.method == Method.RACE else POINTS), None


def _games(best_of: int, play_to: int) -> Scoring:
    return Scoring(Method.GAMES, best_of, play_to)


def _race(to: int) -> Scoring:
    return Scoring(Method.RACE, play_to=to)


_TENNIS = Scoring(Method.SETS, 3)
_ALL = (
    Sport("squash", gettext_lazy("Squash"), COURT, _games(5, 11)),
    Sport("racketball", gettext_lazy("Racketball"), COURT, _games(5, 11)),
    Sport("table-tennis", gettext_lazy("Table tennis"), TABLE, _games(5, 11)),
    Sport("badminton", gettext_lazy("Badminton"), COURT, _games(3, 21)),
    Sport("pickleball", gettext_lazy("Pickleball"), COURT, _games(1, 11)),
    Sport("tennis", gettext_lazy("Tennis"), COURT, _TENNIS),
    Sport("padel", gettext_lazy("Padel"), COURT, _TENNIS),
    Sport("table-football", gettext_lazy("Table football"), TABLE, _race(10), GOALS),
    Sport("pool", gettext_lazy("Pool"), TABLE, _race(3), FRAMES),
    Sport("snooker", gettext_lazy("Snooker"), TABLE, _race(2), FRAMES),
    Sport("darts", gettext_lazy("Darts"), BOARD, _race(3), LEGS),
    Sport("chess", gettext_lazy("Chess"), BOARD, draws=True, colours=True, is_chess=True),
    Sport("draughts", gettext_lazy("Draughts"), BOARD, draws=True, colours=True),
    Sport("go", pgettext_lazy("the board game", "Go"), BOARD, colours=True),
    Sport("other", gettext_lazy("Anything else"), MATCH, Scoring(Method.NUMBERS), draws=True),
)
SPORTS = {sport.code: sport for sport in _ALL}
# A ladder whose admin has picked no sport shows everything.
UNCHOSEN = SPORTS["chess"]._replace(code="", label=gettext_lazy("Not chosen"))


def get(code: str) -> Sport:
    if code and code not in SPORTS:
        why = _("“%(sport)s” is not a sport. Choose from: %(sports)s.")
        raise Refused(why % {"sport": code[:40], "sports": ", ".join(SPORTS)})
    return SPORTS.get(code, UNCHOSEN)
