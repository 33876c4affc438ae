"""A position ladder: whoever beats someone above them takes that place."""

from collections.abc import Iterable, Iterator
from copy import copy
from enum import StrEnum
from typing import NamedTuple

OFF = 0  # The position of someone who is not on the ladder. The top is 1.
CHECKPOINT_EVERY = 50


class Method(StrEnum):
    LEAPFROG = "leapfrog"
    SWAP = "swap"


class Kind(StrEnum):
    START = "start"  # an empty ladder, with its rules
    RULES = "rules"
    STOP = "stop"  # back to ranking by rating
    FIRST = "first"  # the next player of the first order
    LEAVE = "leave"
    RETURN = "return"
    MOVE = "move"  # by an admin
    MERGE = "merge"
    WALKOVER = "walkover"  # of a challenge
    WIN = "win"
    DRAW = "draw"
    JOIN = "join"  # only as a move: what a first match does before its result counts


# The entries that leave something behind other than the order.
LASTING = (Kind.START, Kind.RULES, Kind.STOP, Kind.LEAVE, Kind.RETURN)


class Entry(NamedTuple):
    place: int
    kind: str
    member: int = 0  # of two players, the winner
    opponent: int = 0
    match: int | None = None
    entry: int | None = None
    position: int = OFF
    method: str = ""
    reach: int | None = None


class Move(NamedTuple):
    """One player changes position. Those in between shift by one, unless it is a swap."""

    place: int
    number: int
    kind: str
    member: int | None  # None clears the ladder
    before: int
    after: int
    opponent: int | None = None
    is_swap: int = 0  # 1 or 0: SQLite's driver writes a number faster than a bool
    match: int | None = None
    entry: int | None = None
    checkpoint: str = ""  # now and then the whole order, from which a replay can resume

    def position_before(self, member: int, position: int) -> int:
        """Where a player stood before this move, given where it left them."""
        if member == self.member:
            return self.before
        if self.is_swap:
            return self.after if member == self.opponent else position
        position -= OFF < self.after < position
        return position + (OFF < self.before <= position)


class Positions:
    """The ladder at one place of the ledger."""

    def __init__(self) -> None:
        self.order: list[int] = []
        self.method = ""  # empty while the ladder is ranked by rating
        self.reach: int | None = None  # how far up a win counts; None for any distance
        self.gone: set[int] = set()
        self._positions: dict[int, int] = {}
        self._moves = 0

    @classmethod
    def resumed(cls, lasting: Iterable[Entry], latest: Iterable[Move]) -> "Positions":
        """From every lasting entry and the last `CHECKPOINT_EVERY` moves, both oldest first."""
        positions = cls()
        for entry in lasting:
            positions._note(entry)
        moves = list(latest)
        for n, move in enumerate(moves):
            if move.number % CHECKPOINT_EVERY == 0:
                positions._set(list(map(int, move.checkpoint.split())))
                positions._moves, moves = move.number, moves[n + 1 :]
                break
        for move in moves:
            positions._apply(move)
        return positions

    def of(self, member: int) -> int:
        return self._positions.get(member, OFF)

    def is_in_reach(self, member: int, opponent: int) -> bool:
        """Whether a win would count. A newcomer's does against anyone."""
        own, theirs = self.of(member), self.of(opponent)
        return not (self.reach and own and theirs) or own - theirs <= (self.reach or 0)

    def after(self, entry: Entry) -> tuple["Positions", list[Move]]:
        """What an entry would do. This ladder stays as it is."""
        then = copy(self)
        then.order, then.gone = self.order.copy(), self.gone.copy()
        then._positions = self._positions.copy()
        return then, list(then.replay([entry]))

    def replay(self, entries: Iterable[Entry]) -> Iterator[Move]:
        for entry in entries:
            self._note(entry)
            if entry.kind in (Kind.START, Kind.STOP):
                yield self._move(entry, entry.kind, None, OFF)
            elif not self.method:
                continue
            elif entry.opponent:
                yield from self._meet(entry)
            elif entry.member and (to := self._target(entry)) != self.of(entry.member):
                yield self._move(entry, entry.kind, entry.member, to)

    def _note(self, entry: Entry) -> None:
        if entry.kind == Kind.LEAVE:
            self.gone.add(entry.member)
        elif entry.kind == Kind.RETURN:
            self.gone.discard(entry.member)
        elif entry.kind in LASTING:
            self.method, self.reach = entry.method, entry.reach
            if entry.kind != Kind.RULES:
                self.gone.clear()

    def _target(self, entry: Entry) -> int:
        now = self.of(entry.member)
        bottom = len(self.order) + (now == OFF)
        if entry.member in self.gone:
            return OFF
        if entry.kind in (Kind.FIRST, Kind.RETURN):
            return now or bottom
        return min(entry.position, bottom)

    def _meet(self, entry: Entry) -> Iterator[Move]:
        winner, loser = entry.member, entry.opponent
        is_walkover = entry.kind == Kind.WALKOVER
        if winner in self.gone or loser in self.gone or (is_walkover and not self.of(loser)):
            return
        # A challenge was within reach when it was made.
        counts = is_walkover or (entry.kind == Kind.WIN and self.is_in_reach(winner, loser))
        for member in (winner, loser):
            if not self.of(member):
                yield self._move(entry, Kind.JOIN, member, len(self.order) + 1)
        if counts and self.of(loser) < self.of(winner):
            yield self._move(entry, entry.kind, winner, self.of(loser), loser)

    def _move(
        self, entry: Entry, kind: str, member: int | None, to: int, opponent: int | None = None
    ) -> Move:
        is_swap = int(bool(opponent) and self.method == Method.SWAP)
        move = Move(
            *(entry.place, self._moves + 1, kind, member, self.of(member or 0), to),
            *(opponent, is_swap, entry.match, entry.entry),
        )
        self._apply(move)
        if move.number % CHECKPOINT_EVERY:
            return move
        return move._replace(checkpoint=" ".join(map(str, self.order)))

    def _apply(self, move: Move) -> None:
        self._moves, order, before, after = move.number, self.order, move.before, move.after
        if move.member is None:
            self._set([])
        elif move.is_swap:
            order[before - 1], order[after - 1] = order[after - 1], move.member
            self._positions.update({order[before - 1]: before, move.member: after})
        else:
            if before:
                del order[before - 1], self._positions[move.member]
            if after:
                order.insert(after - 1, move.member)
            first, last = sorted((before or len(order) + 1, after or len(order) + 1))
            self._positions.update(
                zip(order[first - 1 : last], range(first, last + 1), strict=False)
            )

    def _set(self, order: list[int]) -> None:
        self.order = order
        self._positions = {member: position for position, member in enumerate(order, 1)}


def of_game(place: int, match: int | None, player1: int, player2: int, result: float) -> Entry:
    """`result` is player 1's points."""
    if result == 0:
        return Entry(place, Kind.WIN, player2, player1, match)
    return Entry(place, Kind.WIN if result == 1 else Kind.DRAW, player1, player2, match)
