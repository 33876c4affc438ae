"""The ledger as the arithmetic of positions takes it: its entries, and where the players stood."""

from collections.abc import Iterator
from heapq import merge

from django.db.models import Exists, OuterRef, Q, QuerySet

from ratings.elo.places import BEGINNING
from ratings.elo.positions import CHECKPOINT_EVERY, LASTING, Entry, Kind, Move, Positions, of_game
from ratings.models import Ladder, Match, PositionEntry, PositionMove

_COLUMNS = "place", "kind", "member", "challenge__opponent", "pk", "position", "method", "reach"


def entries(ladder: Ladder, since: int = BEGINNING) -> Iterator[Entry]:
    """Oldest first."""
    stored = _read(ladder.position_entries.filter(place__gte=since))
    if any(entry.kind == Kind.WALKOVER for entry in stored):
        played = _played_after_all(ladder, since)
        stored = [entry for entry in stored if entry.entry not in played]
    counted = Match.objects.filter(ladder=ladder).confirmed().exclude(kind=Match.Kind.FRIENDLY)
    rows = counted.since(since).oldest_first()
    games = list(rows.values_list("place", "pk", "player1", "player2", "result"))
    return merge(stored, (of_game(*game) for game in games), key=lambda entry: entry.place)


def before(ladder: Ladder, place: int) -> Positions:
    """The ladder just before a place."""
    lasting = ladder.position_entries.filter(place__lt=place, kind__in=LASTING)
    latest = list(moves_before(ladder, place)[:CHECKPOINT_EVERY])
    return Positions.resumed(_read(lasting), map(Move._make, reversed(latest)))


def moves_before(ladder: Ladder, place: int) -> QuerySet:
    """Newest first, as the values of a `Move`."""
    moves = PositionMove.objects.filter(ladder=ladder, place__lt=place)
    return moves.order_by("-place", "-number").values_list(*Move._fields)


def _read(stored: QuerySet[PositionEntry]) -> list[Entry]:
    return [
        Entry(place, kind, member or 0, opponent or 0, None, *rest)
        for place, kind, member, opponent, *rest in stored.values_list(*_COLUMNS)
    ]


def _played_after_all(ladder: Ladder, since: int) -> set[int]:
    """The walkovers of challenges whose players met in time, answer or no answer."""
    one, other = OuterRef("challenge__challenger"), OuterRef("challenge__opponent")
    games = Match.objects.confirmed().filter(
        Q(player1=one, player2=other) | Q(player1=other, player2=one),
        ladder=ladder,
        played_on__range=(OuterRef("challenge__made_on"), OuterRef("challenge__last_day")),
        place__gt=OuterRef("challenge__place"),
        place__lt=OuterRef("place"),
    )
    walkovers = ladder.position_entries.filter(place__gte=since, kind=Kind.WALKOVER)
    return set(walkovers.filter(Exists(games)).values_list("pk", flat=True))
