"""An event as a TRF file."""

from ratings.figures import whole
from ratings.models import Club
from ratings.queries.event_ratings import effects
from ratings.queries.events import Sheet
from ratings.queries.roster import Roster


def as_trf(club: Club, sheet: Sheet, people: Roster) -> str:
    from ratings.formats.trf import Player, Tournament
    from ratings.formats.trf_writer import write_trf

    event, effect = sheet.event, effects(club, sheet).of
    seeds = dict.fromkeys([*sheet.lots, *sorted(effect, key=lambda m: (-effect[m].rating, m))])
    players = []
    for number, member in enumerate((each for each in seeds if each in effect), 1):
        person = people[member]
        name = f"{person.name} {number}" if person.hidden else person.name
        players.append(Player(member, name, whole(effect[member].rating)))
    days = sheet.days
    return write_trf(
        Tournament(
            event.name,
            players,
            sheet.plain,
            start=min(days, default=event.day),
            end=max(days, default=None),
            round_dates=days,
            planned_rounds=sheet.planned_rounds,
            system=event.system,
            colours=event.colours,
            is_finished=event.is_finished,
        )
    )
