"""The only writer of snapshots, standings and the moves of a position ladder.

Confirming, entering late, correcting, voiding, importing, merging and changing the rules all
change the ledger's entries and then call `rerate` with the earliest place that they touched.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from math import isclose
from typing import Any

from ratings.elo import places
from ratings.elo.positions import Move, Positions
from ratings.elo.replay import Entry, replay
from ratings.elo.steps import STATE_FIELDS, Game, Step, WholeEvent
from ratings.ledger import bulk, positions, writing
from ratings.ledger import entries as ledger
from ratings.models import Ladder, Member, PositionMove, RatingSnapshot, Standing

# Wraps the entries of a long replay, to show how far it has come.
Progress = Callable[[list[Entry]], Iterable[Entry]]

FEW = 200  # Past this many entries or players, reading everyone is quicker than naming them.
MAX_DIFFERENCES = 20


def rerate(
    ladder: Ladder,
    since: int = places.BEGINNING,
    *,
    members: Collection[int] = (),
    events: Collection[int | None] = (),
    progress: Progress = iter,
) -> None:
    """Replays from a place on. Name `members` whose start changed and `events` whose games did."""
    with writing.lock(), writing.ladder(ladder) as ladder:
        if ladder.by_position:
            _replay_positions(ladder, since)
        since = ledger.replay_start(ladder, since, events)
        entries = ledger.entries(ladder, since)
        standings = Standing.objects.filter(ladder=ladder)
        touched = _touched(ladder, since, entries, members)
        players = ledger.players_before(ladder, since, touched)

        RatingSnapshot.objects.filter(ladder=ladder, place__gte=since).delete()
        steps = replay(progress(entries), players, ladder.timeline)
        bulk.insert(RatingSnapshot, Step._fields, steps, ladder=ladder.pk)

        (standings if touched is None else standings.filter(member__in=touched)).delete()
        states = (player.state for player in players.values())
        bulk.insert(Standing, STATE_FIELDS, states, ladder=ladder.pk)


def _replay_positions(ladder: Ladder, since: int) -> None:
    moves = positions.before(ladder, since).replay(positions.entries(ladder, since))
    PositionMove.objects.filter(ladder=ladder, place__gte=since).delete()
    bulk.insert(PositionMove, Move._fields, moves, ladder=ladder.pk)


def _touched(
    ladder: Ladder, since: int, entries: list[Entry], members: Collection[int]
) -> set[int] | None:
    """Everyone whose standing the replay may change, or None for all."""
    if not since or len(entries) > FEW:
        return None
    stale = Standing.objects.filter(ladder=ladder, place__gte=since)
    touched = {*members, *stale.values_list("member", flat=True)}
    for entry in entries:
        if isinstance(entry, Game | WholeEvent):
            for game in [entry] if isinstance(entry, Game) else entry.games:
                touched.update((game.player1, game.player2))
                touched.update(filter(None, (game.partner1, game.partner2)))
        elif entry.member is None:
            return None
        else:
            touched.add(entry.member)
    return touched if len(touched) <= FEW else None


def forget(ladder: Ladder) -> None:
    """Drops the output of a ladder that is being deleted."""
    RatingSnapshot.objects.filter(ladder=ladder).delete()
    Standing.objects.filter(ladder=ladder).delete()
    forget_positions(ladder)


def forget_positions(ladder: Ladder) -> None:
    PositionMove.objects.filter(ladder=ladder).delete()


def verify(ladder: Ladder, progress: Progress = iter) -> list[str]:
    """The first differences between what is stored and a replay from nothing."""
    # Under the lock, so that a result confirmed meanwhile is not taken for a difference.
    with writing.lock():
        ladder = Ladder.objects.get(pk=ladder.pk)
        players = ledger.starting_points(ladder)
        replayed = replay(progress(ledger.entries(ladder)), players, ladder.timeline)
        stored = RatingSnapshot.objects.filter(ladder=ladder).oldest_first()
        found = _differences("history", stored.values_list(*Step._fields).iterator(), replayed)
        standings = Standing.objects.filter(ladder=ladder).order_by("member_id")
        states = (player.state for _, player in sorted(players.items()))
        found += _differences("standing", standings.values_list(*STATE_FIELDS), states)
        if ladder.by_position:
            moves = PositionMove.objects.filter(ladder=ladder).order_by("place", "number")
            rows = moves.values_list(*Move._fields).iterator()
            again = Positions().replay(positions.entries(ladder))
            found += _differences("position", rows, again, Move._fields)
        return found


def _differences(  # no-translate: only `verify` prints these
    what: str,
    stored: Iterable[tuple[Any, ...]],
    replayed: Iterator[tuple[Any, ...]],
    fields: Sequence[str] = Step._fields,
) -> list[str]:
    found: list[str] = []
    for has, should in zip_longest(stored, replayed):
        if has == should or len(found) >= MAX_DIFFERENCES:
            continue
        if fault := _fault(has, should, fields):
            member, place = ((should or has)[fields.index(each)] for each in ("member", "place"))
            name = Member.objects.filter(pk=member).first() or f"member {member}"
            day = f" on {places.day_of(place)}" if place else ""
            found.append(f"The {what} of {name}{day}: {fault}.")
    return found


def _fault(  # no-translate
    stored: tuple[Any, ...] | None, replayed: tuple[Any, ...] | None, fields: Sequence[str]
) -> str:
    if stored is None or replayed is None:
        return "it is missing" if stored is None else "the ledger does not lead to it"
    for field, has, should in zip(fields, stored, replayed, strict=False):
        # Another machine's maths library may differ in the last digit.
        close = isinstance(should, float) and isclose(has, should, rel_tol=0, abs_tol=1e-7)
        if has != should and not close:
            return f"its {field.replace('_', ' ')} is {has!r}, where a replay gives {should!r}"
    return ""
