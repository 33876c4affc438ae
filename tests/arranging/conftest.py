from datetime import UTC, datetime

import pytest
import time_machine

from ratings.challenges import services as challenges
from ratings.club import services as club
from ratings.competitions.services import events, rounds
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Board, Entrant, Event, Round


@pytest.fixture(autouse=True)
def clock():
    """A Wednesday, when London is an hour ahead of UTC."""
    with time_machine.travel(datetime(2026, 4, 1, 9, tzinfo=UTC)) as traveller:
        yield traveller


@pytest.fixture
def cast(cast):
    club.update({"time_zone": "Europe/London"}, HOST)
    members.update(cast.ann, HOST, email="ann@example.org")
    cast.bo = members.update(cast.bo, HOST, email="bo@example.org", phone="+447400123456")
    return cast


@pytest.fixture
def challenge(cast):
    """Ann's, which Bo has accepted. It is to be played by 15 April."""
    return challenges.accept(challenges.make(cast.ladder, cast.ann, cast.bo.pk).pk, cast.bo)


@pytest.fixture
def board(cast):
    """Ann against Bo, by 10 April."""
    event = Event(ladder=cast.ladder, name="Spring Cup", system="round_robin")
    events.create(event, HOST)
    events.attend(event, dict.fromkeys((cast.ann.pk, cast.bo.pk), Entrant.Status.HERE), HOST)
    rounds.pair(event, 1, HOST)
    with writing.ladder(cast.ladder):
        Round.objects.update(deadline="2026-04-10")
    return Board.objects.get()
