"""Small ledgers, replayed with no database."""

from datetime import date

from ratings.elo import places
from ratings.elo.replay import in_order, replay
from ratings.elo.rules import PRESETS, Timeline
from ratings.elo.steps import Adjustment, Game, Players, starting_point

ANN, BO, CY, DEE = 1, 2, 3, 4
DAY = date(2026, 3, 1)


class Ledger:
    """Ann, Bo, Cy and Dee are seeded with the ratings given, in that order."""

    def __init__(self, rules, *ratings, games=0):
        self.timeline = Timeline(PRESETS.get(rules, rules))
        self.starts = Players(1500.0)
        self.games, self.adjustments, self.unfinished = [], [], set()
        for member, rating in enumerate(ratings, 1):
            self.seed(member, rating, games)

    def seed(self, member, rating, games=0):
        self.starts[member] = starting_point(member, rating, seeded=True, prior_games=games)

    def play(self, one, two, result, day=DAY, **more):
        self.games.append(Game(*self._next(day), one, two, result, **more))
        return self

    def adjust(self, member, kind, amount, day=DAY):
        self.adjustments.append(Adjustment(*self._next(day), kind, amount, member))
        return self

    def change_rules(self, rules, since):
        self.timeline = self.timeline.changed(PRESETS.get(rules, rules), since)
        return self

    def steps(self, member):
        return [step for step in self._replayed()[0] if step.member == member]

    def __getitem__(self, member):
        return self._replayed()[1][member]

    def ratings(self, *members, digits=2):
        return [round(self[member].rating, digits) for member in members or (ANN, BO)]

    def _next(self, day):
        number = len(self.games) + len(self.adjustments) + 1
        return places.on(day, number), number

    def _replayed(self):
        players = self.starts.among(self.starts)
        entries = in_order(self.games, self.adjustments, self.timeline, self.unfinished)
        return list(replay(entries, players, self.timeline)), players
