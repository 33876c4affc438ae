"""What a member has to do: results and challenges to answer, and matches to play."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ratings.challenges import queries as challenges
from ratings.matches.queries import feed, fixtures
from ratings.models import Board, Challenge, Club, Event, Ladder


class Group(NamedTuple):
    """A member's open boards in one event or, without an event, their accepted challenges."""

    ladder: Ladder
    event: Event | None
    items: Sequence[Board] | Sequence[Challenge]  # the soonest first
    deadline: date

    @property
    def is_played(self) -> bool:
        """False for a bye."""
        return len(self.items[0].players) > 1


class Counts(NamedTuple):
    to_answer: int
    to_play: int
    rulings: int


def counts(club: Club, ladders: Sequence[Ladder], ladder: Ladder, member: int) -> Counts:
    """For one ladder's page. Results are counted on every ladder."""
    notices = feed.notices(club, ladders, member)
    accepted = len(_accepted(club, ladder, member))
    return Counts(
        len(notices.to_check) + len(to_answer(club, ladder, member)),
        len(fixtures.open_fixtures(club, ladder, member)) + accepted,
        len(notices.rulings),
    )


def to_answer(club: Club, ladder: Ladder, member: int) -> list[Challenge]:
    own = challenges.open_for(club, ladder, member)
    return [each for each in own if not each.is_accepted and member in each.opponents]


def unanswered(club: Club, ladder: Ladder, member: int) -> list[Challenge]:
    own = challenges.open_for(club, ladder, member)
    return [each for each in own if not each.is_accepted and member in each.challengers]


def to_play(club: Club, ladders: Sequence[Ladder], member: int) -> list[Group]:
    """The nearest deadline first."""
    groups = []
    for ladder in ladders:
        by_event: dict[Event, list[Board]] = defaultdict(list)
        own = fixtures.open_fixtures(club, ladder, member)
        for board in own or filter(None, [fixtures.bye_of(club, ladder, member)]):
            by_event[board.round.event].append(board)
        for event, boards in by_event.items():
            boards.sort(key=lambda board: board.round.deadline or date.max)
            groups.append(Group(ladder, event, boards, _due(boards[0], club.today)))
        if accepted := _accepted(club, ladder, member):
            groups.append(Group(ladder, None, accepted, accepted[0].last_day))
    return sorted(groups, key=lambda group: group.deadline)


def _accepted(club: Club, ladder: Ladder, member: int) -> list[Challenge]:
    own = challenges.open_for(club, ladder, member)
    return sorted((each for each in own if each.is_accepted), key=lambda each: each.last_day)


def _due(board: Board, today: date) -> date:
    """A round with no deadline is played on the night that it is paired, or else at any time."""
    return board.round.deadline or (today if board.round.day == today else date.max)
