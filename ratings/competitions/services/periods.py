"""Opening, extending and closing the periods of a box league."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import combinations

from django.utils.translation import gettext as _

from ratings.competitions import audit
from ratings.competitions.boxes import queries
from ratings.competitions.boxes.points import games_to_win, to_win_of
from ratings.competitions.queries.events import EventState
from ratings.competitions.services import events
from ratings.errors import Refused
from ratings.ledger import actors, checks, describe, writing
from ratings.ledger.actors import HOST, Actor
from ratings.models import Board, Entrant, Event, Member, Round

Status = Entrant.Status
Boxes = Sequence[Sequence[int]]

MAX_BOX = 15
MAX_DAYS = 2 * 366


def open_first(event: Event, boxes: Boxes, start: date, deadline: date, by: Actor) -> None:
    actors.require_admin(by)
    with writing.lock() as club, events.running(event) as (state, _ladder):
        if state.rounds:
            raise Refused(_("This period is already open."))
        checks.check_day(start, club.today)
        _check_deadline(deadline, club.today)
        _open(state.event, boxes, start, deadline)


def extend(event: Event, deadline: date, by: Actor) -> None:
    actors.require_admin(by)
    with writing.lock() as club, events.running(event) as (state, ladder):
        _check_deadline(deadline, club.today)
        state.event.rounds.update(deadline=deadline)
        audit.PERIOD_EXTENDED.log(by, ladder=ladder, name=state.event.name, day=deadline)


def close(event: Event, by: Actor) -> None:
    """A match played by its last day still finds its box, whenever it is reported."""
    actors.require_admin(by)
    with writing.lock() as club, events.running(event) as (state, _ladder):
        _check_latest(state)
        is_overdue = (queries.deadline_of(state) or club.today) < club.today
        last_day = club.today - timedelta(1) if is_overdue else club.today
        state.event.rounds.update(deadline=last_day)
        events.finish(event, by)


def open_next(event: Event, boxes: Boxes, name: str, deadline: date, by: Actor) -> Event:
    """Closes this period, and gives the next, which has the same rules."""
    actors.require_admin(by)
    with writing.lock() as club, events.running(event) as (state, ladder):
        _check_deadline(deadline, club.today)
        close(event, by)
        settings = dict(state.event.settings)
        if to_win_of(queries.points_of(state.event)) != games_to_win(ladder.scoring):
            settings.pop("points", None)
        new = Event(ladder=ladder, name=name, system=queries.SYSTEM, settings=settings)
        _open(events.create(new, by), boxes, club.today, deadline)
        return new


def reopen(event: Event, by: Actor) -> None:
    actors.require_admin(by)
    with events.editing(event) as (state, _ladder):
        _check_latest(state)
        events.reopen(event, by)


def say_next(event: Event, member: Member, plays: bool, by: Actor) -> None:
    """Whether a member is in the next period, or in this one while it is not yet open."""
    actors.require_self_or_admin(by, member)
    with events.running(event) as (state, _ladder):
        if plays or member.pk not in state.seated:
            events.attend(event, {member.pk: Status.HERE if plays else Status.WITHDRAWN}, HOST)
        else:
            state.event.entrants.filter(member=member, status=Status.HERE).update(
                status=Status.AWAY
            )


def _open(event: Event, boxes: Boxes, start: date, deadline: date) -> None:
    players = [player for box in boxes for player in box]
    _check_boxes(boxes, players)
    event.day, event.colours = start, False
    event.settings |= {"league": queries.league_of(event), "points": queries.points_of(event)}
    event.save()
    # Whoever has asked to play and is in no box waits for the next period.
    event.entrants.filter(member__in=players).delete()
    Entrant.objects.bulk_create(
        Entrant(event=event, member_id=player, lot=lot) for lot, player in enumerate(players, 1)
    )
    rounds = Round.objects.bulk_create(
        Round(event=event, number=number, day=start, deadline=deadline)
        for number in range(1, len(boxes) + 1)
    )
    Board.objects.bulk_create(
        Board(round=round_, number=number, first_id=first, second_id=second)
        for round_, box in zip(rounds, boxes, strict=True)
        for number, (first, second) in enumerate(combinations(box, 2), 1)
    )


def _check_boxes(boxes: Boxes, players: Sequence[int]) -> None:
    if len(players) < 2:
        raise Refused(_("A box league needs at least two players."))
    if len(players) > events.MAX_ENTRANTS:
        raise Refused(_("An event has at most %(most)d players.") % {"most": events.MAX_ENTRANTS})
    if len(set(players)) < len(players):
        raise Refused(_("A player can be in only one box."))
    checks.check_members(players, current=True)
    for number, box in enumerate(boxes, 1):
        if not 2 <= len(box) <= MAX_BOX:
            raise Refused(
                _("A box has from 2 to %(most)d players, and box %(number)d would have %(count)d.")
                % {"most": MAX_BOX, "number": number, "count": len(box)}
            )


def _check_deadline(deadline: date, today: date) -> None:
    if not 0 <= (deadline - today).days <= MAX_DAYS:
        raise Refused(
            _("The last day must be today or within two years, and %(day)s is not.")
            % {"day": describe.full_day(deadline)}
        )


def _check_latest(state: EventState) -> None:
    if later := queries.later_period(state.event):
        raise Refused(_("“%(name)s” has followed this period.") % {"name": later})
