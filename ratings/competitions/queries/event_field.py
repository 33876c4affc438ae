"""An event as its system of pairing sees it."""

from datetime import date, timedelta

from ratings.competitions.queries.events import EventState
from ratings.ledger.roster import roster
from ratings.ledger.table import table
from ratings.models import Club, Entrant, Match
from ratings.models.systems import Field

Status = Entrant.Status


def field_of(club: Club, state: EventState) -> Field:
    """With the draw as it is stored, which may lack those who have come since."""
    players, gone = table(club, state.event.ladder).players, set(roster(club).departed)
    gone.update(each.member_id for each in state.entrants if each.status == Status.WITHDRAWN)
    status = {each.member_id: each.status for each in state.entrants if each.member_id not in gone}
    return Field(
        colours=state.event.has_colours,
        planned_rounds=state.planned_rounds,
        rounds=state.plain,
        ratings={each: players[each].rating for each in status if status[each] == Status.HERE},
        byes=[each for each in status if status[each] == Status.BYE],
        lots=state.lots,
        gone=gone,
        playing=set(state.next_boards),
        met_lately=_met_lately(state, club.today),
        doubles=state.event.ladder.doubles,
        settings=state.event.options,
        all_ratings={each.member_id: players[each.member_id].rating for each in state.entrants},
    )


def drawn_field(club: Club, state: EventState) -> Field:
    """With everyone who is here in the draw."""
    field = field_of(club, state)
    return field._replace(lots=state.system.drawn(field))


def _met_lately(state: EventState, today: date) -> list[tuple[int, int]]:
    if not (days := state.system.recent_days):
        return []
    games = state.event.ladder.matches.active().filter(played_on__gte=today - timedelta(days))
    played = games.exclude(event=state.event).exclude(kind=Match.Kind.FORFEIT)
    return sorted(played.values_list("player1", "player2"))
