"""Seeded Swiss events, and the rules of pairing stated apart from the code that follows them."""

import random
from collections import Counter, defaultdict
from dataclasses import replace

from ratings.competitions.pairing.swiss import NoLegalPairing, pair_swiss
from ratings.scores.boards import Board, Kind


class Rules:
    def __init__(self, rounds, colours):
        self.colours, self.met, self.had_bye = colours, set(), set()
        self.history = defaultdict(str)
        for board in (board for boards in rounds for board in boards):
            if board.kind == Kind.GAME:
                self.met.add(frozenset((board.first, board.second)))
                self.history[board.first] += "w"
                self.history[board.second] += "b"
            elif board.second is None and board.first_points == 1:
                self.had_bye.add(board.first)

    def may_have(self, player, colour):
        after = self.history[player] + colour
        lead = 2 * after.count(colour) - len(after)
        return not self.colours or (lead <= 2 and not after.endswith(colour * 3))

    def allow(self, white, black):
        if black is None:
            return white not in self.had_bye
        fresh = frozenset((white, black)) not in self.met
        return fresh and self.may_have(white, "w") and self.may_have(black, "b")

    def can_pair(self, players):
        if len(players) % 2:
            return any(self.allow(p, None) and self.can_pair(players - {p}) for p in players)
        if not players:
            return True
        one = min(players)
        return any(
            (self.allow(one, other) or self.allow(other, one))
            and self.can_pair(players - {one, other})
            for other in players - {one}
        )


def seated(boards):
    return sorted(p for board in boards for p in (board.first, board.second) if p is not None)


def play(boards, ratings, dice, forfeits=0.04, draws=0.15):
    def finish(board):
        if board.second is None:
            return board
        if dice.random() < forfeits:
            points = dice.choice([(1.0, 0.0), (0.0, 1.0), (0.0, 0.0)])
            return Board(board.first, board.second, *points, Kind.FORFEIT)
        expected = 1 / (1 + 10 ** ((ratings[board.second] - ratings[board.first]) / 400))
        score = 0.5 if dice.random() < draws else float(dice.random() < expected)
        ratings[board.first] += 32 * (score - expected)
        ratings[board.second] -= 32 * (score - expected)
        return replace(board, first_points=score, second_points=1 - score)

    return [finish(board) for board in boards]


def run_event(seed, size, pair=pair_swiss):
    """Checks every round of one event, and counts what happened in it."""
    dice = random.Random(seed)
    ratings = {player: dice.gauss(1500, 250) for player in dice.sample(range(10_000), size)}
    colours, planned = seed % 4 != 0, dice.randint(3, 9)
    enters = {p: dice.randrange(planned) if dice.random() < 0.1 else 0 for p in ratings}
    rounds, seen = [], Counter(events=1)
    for number in range(planned):
        entered = [player for player in ratings if enters[player] <= number]
        present = {player: ratings[player] for player in entered if dice.random() > 0.08}
        if len(present) < 2:
            continue
        rules, options = Rules(rounds, colours), {"planned_rounds": planned, "colours": colours}
        try:
            boards = pair(present, rounds, **options)
        except NoLegalPairing:
            assert not rules.can_pair(set(present)), (seed, number)
            boards = pair(present, rounds, allow_rematch=True, **options)
            seen["refusals confirmed"] += 1
            legal = False
        else:
            assert all(rules.allow(board.first, board.second) for board in boards), (seed, number)
            legal = True
        assert seated(boards) == sorted(present), (seed, number)
        assert sum(board.second is None for board in boards) == len(present) % 2
        requested = [
            Board(player, first_points=dice.choice([0.0, 0.5, 1.0]), kind=Kind.REQUESTED_BYE)
            for player in entered
            if player not in present and dice.random() < 0.4
        ]
        rounds.append(play(boards, ratings, dice) + requested)
        seen["rounds"] += 1
        if not legal:
            break
    return seen
