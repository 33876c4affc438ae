"""Where every player stands now, without reading all of a large club again after each result."""

from typing import NamedTuple

from django.db import connection

from ratings.elo.steps import STATE_FIELDS, Players, Step
from ratings.models import Ladder, Standing


class _Read(NamedTuple):
    past_revision: str
    last_id: int
    players: Players


_last_read: dict[int, _Read] = {}


def players_now(ladder: Ladder) -> Players:
    """A changed standing is a new row, and a replay that drops one renews the past revision."""
    players, last_id = Players(float(ladder.start_rating)), 0
    is_committed = not connection.in_atomic_block  # A rollback hands its ids out again.
    known = _last_read.get(ladder.pk)
    if is_committed and known and known.past_revision == ladder.past_revision:
        players.update(known.players)
        last_id = known.last_id
    changed = Standing.objects.filter(ladder=ladder, pk__gt=last_id)
    for pk, *state in changed.values_list("pk", *STATE_FIELDS):
        players[state[0]] = Step(*state)
        last_id = max(pk, last_id)
    if is_committed:
        _last_read[ladder.pk] = _Read(ladder.past_revision, last_id, players)
    return players
