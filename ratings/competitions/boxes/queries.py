"""A period's tables, its league's other periods, and the boxes that would follow it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ratings.competitions.boxes import promotion
from ratings.competitions.boxes.order import Line, Meeting, finishing_order
from ratings.competitions.boxes.points import Points, Preset, games_to_win, preset_points
from ratings.competitions.queries.events import EventState
from ratings.ledger import describe
from ratings.ledger.cache import cached
from ratings.ledger.roster import roster
from ratings.ledger.table import table
from ratings.models import Board, Club, Entrant, Event, Ladder, Match

SYSTEM = "boxes"


class Box(NamedTuple):
    number: int
    name: str
    lines: list[Line]
    up: int  # how many would go up, and down, if the period closed now
    down: int

    def way(self, place: int) -> str:
        """Where a place leads, as the class that pages give its row."""
        if place <= self.up:
            return "rising"
        return "falling" if place > len(self.lines) - self.down else ""


class Proposal(NamedTuple):
    boxes: promotion.Boxes
    sitting_out: list[int]
    too_few: list[int]  # who played fewer matches than the minimum


def box_name(number: int) -> str:
    return _("Box %(number)d") % {"number": number}


def deadline_of(state: EventState) -> date | None:
    return state.rounds[0].deadline if state.rounds else None


def progress(state: EventState) -> str:
    if deadline := deadline_of(state):
        return pgettext("an event's progress", "until %(day)s") % {
            "day": describe.full_day(deadline)
        }
    return pgettext("an event's progress", "not yet open")


def usual_points(ladder: Ladder) -> Points:
    return preset_points(Preset.PLAYING, games_to_win(ladder.scoring))


def points_of(event: Event) -> Points:
    return event.settings.get("points") or usual_points(event.ladder)


def league_of(event: Event) -> int:
    """The id that its first period had."""
    return event.settings.get("league", event.pk)


def periods(event: Event) -> QuerySet[Event]:
    """Those of its league that have been opened, the newest first."""
    same = Event.objects.filter(ladder=event.ladder_id, settings__league=league_of(event))
    return same.order_by("-pk")


def later_period(event: Event) -> Event | None:
    """The league's latest, unless that is this one."""
    return periods(event).filter(pk__gt=event.pk).first()


def fresh_tables(state: EventState) -> list[Box]:
    options, points = state.event.options, points_of(state.event)
    boxes = []
    for round_, boards in zip(state.rounds, state.boards, strict=True):
        # The boards were made in the starting order, which they keep even through a merge.
        players = list(dict.fromkeys(player for board in boards for player in board.players))
        lines = finishing_order(players, _meetings(boards), points, options["bonus"])
        # A late result can reorder a closed table, which then says nothing of who moved.
        count = 0 if state.event.is_finished else promotion.movers(len(lines), options["moving"])
        up, down = (0 if round_ is state.rounds[end] else count for end in (0, -1))
        if lines:
            boxes.append(Box(round_.number, box_name(round_.number), lines, up, down))
    return boxes


@cached
def tables(club: Club, state: EventState) -> list[Box]:
    return fresh_tables(state)


def _meetings(boards: Sequence[Board]) -> dict[tuple[int, int], Meeting]:
    return {
        (board.first_id, board.second_id): Meeting(
            game.points_of(board.first_id),
            board.scoreline,
            game.kind == Match.Kind.FORFEIT,
            game.is_pending,
        )
        for board in boards
        if board.second_id and (game := board.game) and not game.disputes
    }


def proposal(club: Club, state: EventState) -> Proposal:
    """The next period's boxes or, for a period that is not yet open, its own."""
    options, departed = state.event.options, roster(club).departed
    finished = [box.lines for box in tables(club, state)]
    played = {line.player: line.played for lines in finished for line in lines}
    here = (each.member_id for each in state.entrants if each.status == Entrant.Status.HERE)
    willing = dict.fromkeys(each for each in here if each not in departed)
    out = [each for each in played if each not in willing]
    too_few = [each for each in played if each in willing and played[each] < options["minimum"]]
    players = table(club, state.event.ladder).players.values()
    boxes = promotion.next_boxes(
        [[line.player for line in lines] for lines in finished],
        size=options["size"],
        moving=options["moving"],
        played={each for each in played if played[each]},
        leaving={*out, *too_few},
        joining=[each for each in willing if each not in played],
        ratings={each.member: each.rating for each in players if each.games or each.seeded},
    )
    return Proposal(boxes, [each for each in out if each not in departed], too_few)
