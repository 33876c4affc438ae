"""A knock-out as tests run it. Its players are seeded in the order given."""

from ratings.competitions.knockout.queries import fresh_draw
from ratings.competitions.knockout.seeding import Seeding
from ratings.competitions.pairing.bracket import Section
from ratings.competitions.services import knockouts
from ratings.ledger.actors import HOST
from ratings.members.services import members
from tests.competitions.evening import Evening


class Cup(Evening):
    def __init__(self, cast, players, is_drawn=True, **settings):
        super().__init__(cast, players, system="knockout", settings=settings)
        self.players = players
        if is_drawn:
            size = 1 + cast.ladder.doubles
            numbers = {each.pk: n // size + 1 for n, each in enumerate(players)}
            knockouts.make_draw(self.event, HOST, Seeding.HAND, numbers)

    @property
    def draw(self):
        return fresh_draw(self.state)

    @property
    def open(self):
        """The label of each tie that can be played, by its seeds, the better first."""
        state = self.state
        draw = fresh_draw(state)
        return {seeds_of(draw, each): each.label for each in state.waiting if each.is_open}

    @property
    def champion(self):
        return self.draw.ties[Section.MAIN, 1].winner

    def tie(self, one, other):
        """The latest board of these two seeds."""
        draw = self.draw
        boards = (board for each in draw.boards.values() for board in each)
        theirs = (each for each in boards if set(seeds_of(draw, each)) == {one, other})
        return max(theirs, key=lambda each: each.pk)

    def beat(self, winner, loser, how=""):
        """Enters or corrects a result, and returns its match."""
        board = self.tie(winner, loser)
        side = "first" if board.side1 == self.draw.sides[winner] else "second"
        self.enter({board: side + how})
        board.refresh_from_db()
        return board.match


def seeds_of(draw, board):
    return tuple(sorted([draw.seed_of(board.first_id), draw.seed_of(board.second_id)]))


def half_played(cast):
    """A draw of 32 with a plate, among players of its own, after its first two rounds."""
    players = [members.add(f"Cup Player {number}", HOST) for number in range(32)]
    cup = Cup(cast, players, third_place=True, plate=True)
    for _ in range(2):
        cup.enter(dict.fromkeys(cup.state.waiting, "first"))
    return cup
