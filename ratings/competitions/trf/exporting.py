"""An event as a TRF file."""

from django.utils.translation import gettext as _

from ratings.competitions.queries.event_ratings import effects
from ratings.competitions.queries.events import EventState
from ratings.errors import Refused
from ratings.figures import whole
from ratings.ledger.roster import Roster
from ratings.models import Club

HIDDEN_NAME = "Private member"  # no-translate: a file is the same in every language


def as_trf(club: Club, state: EventState, people: Roster) -> str:
    from ratings.competitions.trf.reader import Player, Tournament
    from ratings.competitions.trf.writer import write_trf

    if state.event.ladder.doubles:
        raise Refused(_("A TRF file holds singles, and this event is doubles."))
    if not state.system.has_crosstable:
        raise Refused(_("A TRF file cannot hold this kind of event."))
    event, effect = state.event, effects(club, state).of
    seeds = dict.fromkeys([*state.lots, *sorted(effect, key=lambda m: (-effect[m].rating, m))])
    players = []
    for number, member in enumerate((each for each in seeds if each in effect), 1):
        person = people[member]
        name = f"{HIDDEN_NAME} {number}" if person.hidden else person.name
        players.append(Player(member, name, whole(effect[member].rating)))
    days = state.days
    return write_trf(
        Tournament(
            event.name,
            players,
            state.plain,
            start=min(days, default=event.day),
            end=max(days, default=None),
            round_dates=days,
            planned_rounds=state.planned_rounds,
            system=event.system,
            colours=event.has_colours,
            is_finished=event.is_finished,
        )
    )
