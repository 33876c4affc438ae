"""An event as it stands, and each member's board in it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from ratings.models import Board, Club, Entrant, Event, Ladder, Match, Round
from ratings.pairing.boards import Board as PlainBoard
from ratings.pairing.standings import Placing, standings


@dataclass(eq=False)
class Sheet:
    """All that is stored about an event. A sheet stands for one revision, so it is a cache key."""

    event: Event
    entrants: list[Entrant]
    rounds: list[Round]
    boards: list[list[Board]]  # for each round

    @cached_property
    def plain(self) -> list[list[PlainBoard]]:
        return [_each_once([board.plain for board in each]) for each in self.boards]

    @cached_property
    def seated(self) -> set[int]:
        return {player for each in self.boards for board in each for player in board.players}

    @cached_property
    def players(self) -> list[int]:
        """Those who have had a board, or expect one."""
        expected = (Entrant.Status.HERE, Entrant.Status.BYE)
        listed = (e for e in self.entrants if e.member_id in self.seated or e.status in expected)
        return list(dict.fromkeys(entrant.member_id for entrant in listed))

    @cached_property
    def placings(self) -> list[Placing]:
        return standings(self.players, self.plain, round_robin=self.event.is_round_robin)

    @cached_property
    def games(self) -> list[Match]:
        return [board.game for each in self.boards for board in each if board.game]

    @cached_property
    def unfinished(self) -> list[Board]:
        return [board for each in self.boards for board in each if board.outcome.first is None]

    @property
    def lots(self) -> list[int]:
        """A round robin's players, in the order of its draw."""
        drawn = sorted((each.lot, each.member_id) for each in self.entrants if each.lot)
        return [member for _, member in drawn]

    @property
    def planned_rounds(self) -> int | None:
        if not self.event.is_round_robin:
            return self.event.planned_rounds if self.event.is_swiss else None
        turns = 2 if self.event.system == Event.System.DOUBLE_ROUND_ROBIN else 1
        return (len(self.lots) - 1 | 1) * turns if self.lots else None

    @property
    def is_all_paired(self) -> bool:
        return self.planned_rounds is not None and len(self.rounds) >= self.planned_rounds

    @property
    def progress(self) -> str:
        if self.event.is_finished:
            return "finished"
        if not self.rounds:
            return "not yet paired"
        planned = f" of {self.planned_rounds}" if self.planned_rounds else ""
        return f"round {len(self.rounds)}{planned}"

    def boards_of(self, member: int | None) -> list[Board]:
        """Their board in the latest round, then any earlier one that lacks a result."""
        wanted = [*(self.boards[-1] if self.boards else ()), *self.unfinished]
        return list(dict.fromkeys(board for board in wanted if member in board.players))


def fresh_sheet(event: Event) -> Sheet:
    rounds = list(event.rounds.all())
    by_round = defaultdict(list)
    for board in Board.objects.filter(round__event=event).select_related("match"):
        by_round[board.round_id].append(board)
    for each in rounds:
        for board in by_round[each.pk]:
            board.round = each
    return Sheet(event, list(event.entrants.all()), rounds, [by_round[each.pk] for each in rounds])


def sheet(club: Club, ladder: Ladder, event_id: int) -> Sheet | None:
    return _sheet(ladder, event_id, ladder.revision, club.revision)


@lru_cache(maxsize=16)
def _sheet(ladder: Ladder, event_id: int, *revisions: str) -> Sheet | None:
    event = ladder.events.filter(pk=event_id).first()
    return fresh_sheet(event) if event else None


def my_board(ladder: Ladder, member_id: int | None) -> Board | None:
    """The member's board in a round being played, until its game is reported."""
    board = _waiting_boards(ladder, ladder.revision).get(member_id or 0)
    return None if board and board.round.has_lapsed(timezone.localdate()) else board


def on_show(ladder: Ladder, today: date) -> list[int]:
    """The running events with a round that is today's, or is still being played."""
    latest = (b for b in _latest_boards(ladder, ladder.revision) if not b.round.has_lapsed(today))
    return sorted(
        {each.round.event_id for each in latest if each.is_open or each.round.day == today}
    )


@lru_cache(maxsize=16)
def _waiting_boards(ladder: Ladder, revision: str) -> dict[int, Board]:
    latest = _latest_boards(ladder, revision)
    playing = {board.round_id for board in latest if board.is_open}
    byes = [board for board in latest if not board.second_id and board.round_id in playing]
    waiting = [*byes, *(board for board in latest if board.is_open)]
    return {player: board for board in waiting for player in board.players}


@lru_cache(maxsize=16)
def _latest_boards(ladder: Ladder, revision: str) -> list[Board]:
    last = Round.objects.filter(event=OuterRef("pk")).order_by("-number").values("pk")[:1]
    running = ladder.events.filter(is_finished=False).order_by()
    if not (rounds := list(running.values_list(Subquery(last), flat=True))):
        return []
    latest = Board.objects.filter(round__in=rounds).order_by("round_id", "number")
    return list(latest.select_related("match", "round__event"))


def _each_once(round_: list[PlainBoard]) -> list[PlainBoard]:
    """Merging two members can leave one with two seats in a round. The first counts."""
    seated: set[int] = set()
    counted = []
    for board in round_:
        players = {board.first, board.second or board.first}
        if board.first != board.second and not players & seated:
            seated |= players
            counted.append(board)
    return counted
