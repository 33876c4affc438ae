"""An event's pairings with a line for every player, so that each finds their own name."""

from collections.abc import Iterable
from typing import NamedTuple

from ratings import names
from ratings.competitions.queries.events import EventState
from ratings.ledger.roster import Person, Roster
from ratings.models import Board, Entrant


class Line(NamedTuple):
    person: Person
    board: Board | None = None  # None for someone who waits for their first pairing
    is_first: bool = False
    partners: tuple[int, ...] = ()
    opponents: tuple[int, ...] = ()

    @property
    def points(self) -> float | None:
        if self.board is None:
            return None
        return self.board.outcome.first if self.is_first else self.board.outcome.second


def of_round(state: EventState, number: int, people: Roster) -> list[Line]:
    return _lines(_by_player(state.boards[number - 1]), people)


def now(state: EventState, people: Roster, just_reported: int | None = None) -> list[Line]:
    """Each player's match to play or, without one, their latest.

    The players of the match `just_reported` stay on it, so that they can check what they tapped.
    """
    if state.system.pairs_whoever_is_free:
        here = [each.member_id for each in state.entrants if each.status == Entrant.Status.HERE]
        shown = [board for each in state.boards for board in each]
        latest = _by_player(shown)
        boards = {player: latest.get(player) for player in here} | state.next_boards
    else:
        shown = [board for each in state.in_play.values() for board in each]
        resting = (board for board in shown if not board.second_id)
        playing = (board for board in reversed(shown) if board.is_open)
        boards = {**_by_player(shown), **_by_player(playing), **_by_player(resting)}
    reported = (board for board in shown if just_reported and board.match_id == just_reported)
    return _lines({**boards, **_by_player(reported)}, people)


def _by_player(boards: Iterable[Board]) -> dict[int, Board | None]:
    """Each player's last of these."""
    return {player: board for board in boards for player in board.players}


def _line(person: Person, board: Board | None) -> Line:
    if board is None:
        return Line(person)
    sides = board.side1, board.side2
    is_first = person.id in sides[0]
    own, others = sides if is_first else sides[::-1]
    return Line(person, board, is_first, tuple(each for each in own if each != person.id), others)


def _lines(boards: dict[int, Board | None], people: Roster) -> list[Line]:
    lines = [_line(people[player], board) for player, board in boards.items()]
    return sorted(lines, key=lambda line: (line.person.hidden, names.search_key(line.person.key)))
