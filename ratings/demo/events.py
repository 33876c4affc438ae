"""The made-up club's events."""

from datetime import date, timedelta
from random import Random
from statistics import fmean

from ratings.competitions.services import boards, events, rounds
from ratings.demo import games
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ledger.table import fresh_table
from ratings.models import Board, Club, Entrant, Event, Ladder, Member

_OUTCOMES = {WIN: "first", DRAW: "draw", LOSS: "second"}


def create(ladder: Ladder, admin: Member, member: Member, name: str) -> None:  # no-translate
    """A finished Swiss of that name, and one that is being played."""
    rng, today, others = Random(5), Club.current().today, _others(ladder, member)
    finished = Event(ladder=ladder, name=name, planned_rounds=5)
    _start(finished, [member.pk, *others[:16:2]], admin)
    for number in range(1, 6):
        play(rng, finished, _pair(finished, number, today - timedelta(days=11), admin), admin)
    events.finish(finished, admin)

    running = Event(ladder=ladder, name="Club-night Swiss", planned_rounds=5)
    _start(running, [member.pk, *others[1:12]], admin)
    _play_into_round_three(rng, running, admin, member)


def create_casual(ladder: Ladder, admin: Member, member: Member, name: str) -> None:
    night = Event(ladder=ladder, name=name, system="casual")
    _start(night, [member.pk, *_others(ladder, member)[1::2][:11]], admin)
    _play_into_round_three(Random(6), night, admin, member)


def _others(ladder: Ladder, member: Member) -> list[int]:
    return [each.member for each in fresh_table(ladder).ranked if each.member != member.pk]


def _start(event: Event, players: list[int], admin: Member) -> None:
    events.attend(events.create(event, admin), dict.fromkeys(players, Entrant.Status.HERE), admin)


def _play_into_round_three(rng: Random, event: Event, admin: Member, member: Member) -> None:
    """The member's own match is left for them to report."""
    today = Club.current().today
    for number in (1, 2):
        play(rng, event, _pair(event, number, today, admin), admin)
    paired = _pair(event, 3, today, admin)
    play(rng, event, [each for each in paired if member.pk not in each.players][:2], admin)


def _pair(event: Event, number: int, day: date, admin: Member) -> list[Board]:
    rounds.pair(event, number, admin, allow_rematch=True, day=day)
    return [board for board in events.current(event).boards[-1] if board.second_id]


def play(rng: Random, event: Event, paired: list[Board], admin: Member) -> None:
    players, choices = fresh_table(event.ladder).players, {}
    for board in paired:
        first, second = (
            fmean(players[each].rating for each in side) for side in (board.side1, board.side2)
        )
        result, score = games.play(rng, event.ladder.scoring, first - second)
        choices[board.pk] = boards.state(board), f"{_OUTCOMES[result]} {score}".strip()
    boards.enter(event, choices, admin, paired[0].round.day)
