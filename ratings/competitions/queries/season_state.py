"""A season of singles rounds for its pages, which need only the results of those that are over."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ratings.competitions.queries.events import EventState, boards_by_round, each_once
from ratings.models import Board, Event, Match, Round
from ratings.scores.boards import Board as PlainBoard
from ratings.scores.boards import Kind

_COLUMNS = ("first", "second", "first_points", "second_points", "kind")
_OF_MATCH = ("status", "disputes", "kind", "player1", "result")


class SeasonState(EventState):
    """The plain boards of a round that is over carry no score."""

    def __init__(self, event: Event) -> None:
        rounds = list(event.rounds.all())
        self._results: dict[int, list[Any]] = {each.pk: [] for each in rounds}
        rows = Board.objects.filter(round__in=list(self._results))
        for round_id, *row in rows.values_list(
            "round", *_COLUMNS, *(f"match__{each}" for each in _OF_MATCH)
        ):
            self._results[round_id].append(_settled(*row))
        self._live = boards_by_round(
            [each for each in rounds if each is rounds[-1] or not all(self._results[each.pk])]
        )
        super().__init__(event, list(event.entrants.all()), rounds, _Boards(rounds, self._live))

    @property
    def live_boards(self) -> Sequence[list[Board]]:
        return list(self._live.values())

    @cached_property
    def plain(self) -> list[list[PlainBoard]]:
        live = {pk: [board.plain for board in boards] for pk, boards in self._live.items()}
        return [each_once(boards) for boards in (self._results | live).values()]

    @cached_property
    def seated(self) -> set[int]:
        return {each.player for each in self.placings}


class _Boards(Sequence[list[Board]]):
    """Reads a round's boards when they are first asked for."""

    def __init__(self, rounds: list[Round], loaded: dict[int, list[Board]]) -> None:
        self.rounds, self.loaded = rounds, dict(loaded)

    def __len__(self) -> int:
        return len(self.rounds)

    def __getitem__(self, index: Any) -> Any:
        if (round_ := self.rounds[index]).pk not in self.loaded:
            self.loaded |= boards_by_round([round_])
        return self.loaded[round_.pk]


def _settled(
    first: int, second: int | None, own: float | None, other: float | None, kind: str, *match: Any
) -> PlainBoard | None:
    """None for a board that waits for a result, or for a ruling on one."""
    status, disputes, match_kind, player1, result = match
    if status is None and own is not None:
        return PlainBoard(first, second, own, other, Kind(kind))
    if status != Match.Status.CONFIRMED or disputes:
        return None
    points = result if player1 == first else 1 - result
    as_played = Kind.FORFEIT if match_kind == Match.Kind.FORFEIT else Kind.GAME
    return PlainBoard(
        first, second, points, 1 - points, as_played, match_kind == Match.Kind.FRIENDLY
    )
