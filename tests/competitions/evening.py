"""An event as tests run it."""

from ratings.competitions.services import board_reports, boards, events, rounds
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Event, Member


class Evening:
    def __init__(self, cast, players, **settings):
        self.cast = cast
        self.event = events.create(Event(ladder=cast.ladder, name="Spring Cup", **settings), HOST)
        self.url = f"/ladders/main/events/{self.event.pk}/"
        self.admin_url = f"/admin/ratings/event/{self.event.pk}/"
        self.mark("here", *players)

    @property
    def state(self):
        return events.current(self.event)

    @property
    def games(self):
        """The latest round's boards that have two players."""
        return [board for board in self.state.boards[-1] if board.second_id]

    @property
    def points(self):
        return {each.player: each.points for each in self.state.placings}

    def mark(self, status, *players):
        events.attend(self.event, {each.pk: status for each in players}, HOST)

    def pair(self, **options):
        rounds.pair(self.event, len(self.state.rounds) + 1, HOST, **options)
        return self.games

    def board_of(self, member):
        return next((each for each in self.state.boards[-1] if member.pk in each.players), None)

    def enter(self, outcomes, day=None):
        choices = {board.pk: (boards.state(board), code) for board, code in outcomes.items()}
        assert boards.enter(self.event, choices, self.cast.admin, day) == []

    def play(self, outcome="first", **options):
        """Pairs a round, and gives every board the same result."""
        self.enter(dict.fromkeys(self.pair(**options), outcome), options.get("day"))

    def report(self, member, word):
        board = self.board_of(member)
        return board_reports.report(
            self.cast.ladder, board.pk, **said(board, member, word), by=member
        )

    def finish(self):
        events.finish(self.event, HOST)


def said(board, member, word):
    """The form that a member sends for "won", "drew" or "lost"."""
    is_first = (word == "won") == (member.pk in board.side1)
    outcome = "draw" if word == "drew" else "first" if is_first else "second"
    return {"pair": board.seating, "outcome": outcome}


def field(count):
    return [members.add(f"Player {number:03}", HOST) for number in range(1, count + 1)]


def players_of(board):
    return [Member.objects.get(pk=each) for each in board.players]
