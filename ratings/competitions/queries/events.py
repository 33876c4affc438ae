"""An event as it stands, and each member's board in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone
from django.utils.translation import pgettext

from ratings.competitions.pairing.plain_standings import plain_standings
from ratings.competitions.pairing.standings import Placing, standings
from ratings.ledger.cache import cached
from ratings.matches.queries import fixtures
from ratings.models import Board, Club, Entrant, Event, Ladder, Match, Round
from ratings.models.systems import System
from ratings.scores.boards import Board as PlainBoard


@dataclass(eq=False)
class EventState:
    """All that is stored about an event. Each is of one revision, so it can be a cache key."""

    event: Event
    entrants: list[Entrant]
    rounds: list[Round]
    boards: Sequence[list[Board]]  # for each round

    @property
    def system(self) -> System:
        return self.event.pairing_system

    @property
    def live_boards(self) -> Sequence[list[Board]]:
        """By round: at least the latest, and any with a result that is not settled."""
        return self.boards

    @cached_property
    def plain(self) -> list[list[PlainBoard]]:
        return [each_once([board.plain for board in each]) for each in self.boards]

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
        if (own := self.system.placings(self)) is not None:
            return list(own)
        ranked = standings if self.event.is_chess else plain_standings
        return ranked(self.players, self.plain, round_robin=self.system.has_fixed_opponents)

    @cached_property
    def games(self) -> list[Match]:
        return [board.game for each in self.boards for board in each if board.game]

    @cached_property
    def unfinished(self) -> list[Board]:
        return [board for each in self.live_boards for board in each if board.outcome.first is None]

    @cached_property
    def unconfirmed(self) -> list[Board]:
        return [b for each in self.live_boards for b in each if b.game and b.game.is_pending]

    @property
    def days(self) -> list[date]:
        """For each round, the day of most of its games or, without any, of its pairing."""
        played = (Counter(b.game.played_on for b in each if b.game) for each in self.boards)
        return [
            max(sorted(days), key=days.__getitem__, default=round_.day)
            for days, round_ in zip(played, self.rounds, strict=True)
        ]

    @property
    def lots(self) -> list[int]:
        """The players in the order of the system's draw, if it has one."""
        drawn = sorted((each.lot, each.member_id) for each in self.entrants if each.lot)
        return [member for _lot, member in drawn]

    @property
    def planned_rounds(self) -> int | None:
        return self.system.planned_rounds(self.event.planned_rounds, len(self.lots))

    @property
    def is_all_paired(self) -> bool:
        return self.planned_rounds is not None and len(self.rounds) >= self.planned_rounds

    @property
    def progress(self) -> str:
        if self.event.is_finished:
            return pgettext("an event's progress", "finished")
        if own := self.system.progress(self):
            return own
        if not self.rounds:
            return pgettext("an event's progress", "not yet paired")
        numbers = {"round": self.current_round, "rounds": self.planned_rounds}
        if self.planned_rounds:
            return pgettext("an event's progress", "round %(round)d of %(rounds)d") % numbers
        return pgettext("an event's progress", "round %(round)d") % numbers

    @property
    def waiting(self) -> list[Board]:
        """The boards that still have to be played or ruled on, the earliest first."""
        today = timezone.localdate()
        waiting = (board for board in self.unfinished if not board.round.has_lapsed(today))
        return [] if self.event.is_finished else list(waiting)

    @property
    def current_round(self) -> int:
        """The first with a board that waits, or else the latest. It is 0 before any pairing."""
        return next((board.round.number for board in self.waiting), len(self.rounds))

    @property
    def next_boards(self) -> dict[int, Board]:
        """Each player's first unplayed board."""
        unplayed = (board for board in reversed(self.waiting) if board.is_open)
        return {player: board for board in unplayed for player in board.players}

    @property
    def in_play(self) -> dict[int, list[Board]]:
        """The current round, then what is unplayed of each round that some player has reached."""
        shown = {self.current_round: self.boards[self.current_round - 1]} if self.rounds else {}
        resting = {b.first_id for boards in shown.values() for b in boards if not b.second_id}
        reached = {b.round.number for p, b in self.next_boards.items() if p not in resting}
        for number in sorted(reached):
            shown.setdefault(number, [board for board in self.boards[number - 1] if board.is_open])
        return shown

    def round_of(self, member: int | None) -> int:
        board = self.next_boards.get(member or 0)
        return board.round.number if board else self.current_round

    def boards_of(self, member: int | None, number: int) -> list[Board]:
        """Their board in this round and their next, any in dispute, and a bye that they are on."""
        rounds = [*self.live_boards, self.boards[number - 1]] if number else self.live_boards
        theirs = {board for each in rounds for board in each if member in board.players}
        own = sorted(theirs, key=lambda board: (board.round.number, board.number))
        upcoming = self.next_boards.get(member or 0)
        played = max((board.round.number for board in own if board.game), default=0)
        return [
            board
            for board in own
            if board.round.number == number
            or board == upcoming
            or board.is_disputed
            or (not board.second_id and played < board.round.number == self.current_round)
        ]


def fresh_state(event: Event) -> EventState:
    rounds = list(event.pairing_system.rounds_in_state(event))
    for each in rounds:
        each.event = event
    boards = list(boards_by_round(rounds).values())
    return EventState(event, list(event.entrants.all()), rounds, boards)


def boards_by_round(rounds: Sequence[Round]) -> dict[int, list[Board]]:
    by_id = {each.pk: each for each in rounds}
    found: dict[int, list[Board]] = {pk: [] for pk in by_id}
    for board in Board.objects.filter(round__in=list(by_id)).select_related("match"):
        board.round = by_id[board.round_id]
        found[board.round_id].append(board)
    return found


@cached
def event_state(club: Club, ladder: Ladder, event_id: int) -> EventState | None:
    event = ladder.events.filter(pk=event_id).first()
    return (event.pairing_system.state_for_pages(event) or fresh_state(event)) if event else None


def events_on_show(club: Club, ladder: Ladder) -> list[EventState]:
    """The running events that were paired or played today, or still have games to play."""
    return list(filter(None, (event_state(club, ladder, pk) for pk in _on_show(club, ladder))))


@cached
def _on_show(club: Club, ladder: Ladder) -> list[int]:
    if not (running := list(fixtures.running_events(club, ladder))):
        return []
    paired = Round.objects.filter(event__in=running, day=club.today).values_list("event", flat=True)
    played = Match.objects.filter(event__in=running, played_on=club.today).values_list("event")
    shown = set(paired.order_by().union(played))
    if len(shown) < len(running):
        shown.update(board.round.event_id for board in fixtures.all_open(club, ladder))
    return sorted(shown)


def each_once(round_: list[PlainBoard]) -> list[PlainBoard]:
    """Merging two members can leave one with two seats in a round. The first counts."""
    seated: set[int] = set()
    counted = []
    for board in round_:
        players = board.players
        if seated.isdisjoint(players) and len(set(players)) == len(players):
            seated.update(players)
            counted.append(board)
    return counted
