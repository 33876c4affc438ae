"""The made-up club's events: one finished, and one being played."""

from datetime import date, timedelta
from random import Random

from ratings.competitions.services import boards, events, rounds
from ratings.demo import games
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ledger.table import fresh_table
from ratings.models import Board, Club, Entrant, Event, Ladder, Member


def create(ladder: Ladder, admin: Member, member: Member, name: str) -> None:  # no-translate
    rng, today = Random(5), Club.current().today
    others = [each.member for each in fresh_table(ladder).ranked if each.member != member.pk]

    def start(name: str, players: list[int]) -> Event:
        event = events.create(Event(ladder=ladder, name=name, planned_rounds=5), admin)
        events.attend(event, dict.fromkeys([member.pk, *players], Entrant.Status.HERE), admin)
        return event

    def pair(event: Event, number: int, day: date) -> list[Board]:
        rounds.pair(event, number, admin, allow_rematch=True, day=day)
        return [board for board in events.current(event).boards[-1] if board.second_id]

    def play(event: Event, paired: list[Board]) -> None:
        players, choices = fresh_table(ladder).players, {}
        for board in paired:
            first, second = (players[each].rating for each in board.players)
            result, _score = games.play(rng, ladder.scoring, first - second)
            outcome = {WIN: "first", DRAW: "draw", LOSS: "second"}[result]
            choices[board.pk] = boards.state(board), outcome
        boards.enter(event, choices, admin, paired[0].round.day)

    finished = start(name, others[:16:2])
    for number in range(1, 6):
        play(finished, pair(finished, number, today - timedelta(days=11)))
    events.finish(finished, admin)

    running = start("Club-night Swiss", others[1:12])
    for number in (1, 2):
        play(running, pair(running, number, today))
    play(running, [each for each in pair(running, 3, today) if member.pk not in each.players][:2])
