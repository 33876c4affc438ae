"""A Keizer event with a season of club nights behind it."""

from datetime import timedelta
from random import Random

from ratings.competitions.services import boards, events, rounds
from ratings.ledger.actors import HOST
from ratings.models import Event

NIGHTS = 35
PLAYERS = 50
TURNOUT = 0.7


def addresses(club):
    """It is finished afterwards, so that the other rows' pages stay as they were."""
    dice = Random(1)
    players = {club.me.pk, *sorted(club.cast.table.players)[-PLAYERS + 1 :]}
    event = events.create(Event(ladder=club.ladder, name="Club nights", system="keizer"), HOST)
    for night in range(1, NIGHTS + 1):
        here = dice.sample(sorted(players), round(TURNOUT * len(players)))
        events.attend(event, dict.fromkeys(players, "away") | dict.fromkeys(here, "here"), HOST)
        day = club.cast.today - timedelta(NIGHTS - night + 1)
        rounds.pair(event, night, HOST, day=day)
        choices = {
            board.pk: (boards.state(board), dice.choice(["first", "draw", "second"]))
            for board in events.current(event).unfinished
        }
        boards.enter(event, choices, HOST, day)
    page = f"/ladders/{club.ladder.slug}/events/{event.pk}/"
    yield "a Keizer season", page
    yield "a Keizer season, with one sum", f"{page}?sum={event.entrants.get(member=club.me).pk}"
    yield "admin/a Keizer season", f"/admin/ratings/event/{event.pk}/run/"
    events.finish(event, HOST)
