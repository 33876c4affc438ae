"""A squash club with one of everything: scores, endings, each kind of event, and doubles."""

from datetime import timedelta

from ratings.challenges import services as challenges
from ratings.competitions.services import boards, events, rounds
from ratings.elo.rules import Rules
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.models import Entrant, Event, Ladder, Result
from ratings.models.matches import with_score
from ratings.scores.parsing import parse
from ratings.seasons import services as seasons
from tests.furnished import Furnished

RULES = Rules(k=32, usual_margin=2.3)
SCORES = [
    (WIN, "11-7 9-11 11-5 12-10"), (LOSS, "0-3"), (WIN, "11-9 11-3 4-2 ret."),
    (DRAW, "1-1 unfinished"), (WIN, "w/o"), (WIN, "3-2"),
]  # fmt: skip


class SquashClub(Furnished):
    """With `doubles`, its addresses are those of a second ladder, of two a side."""

    def __init__(self, cast, odd="", *, doubles=False):
        cast.use_rules(RULES)
        cast.use_sport("squash")
        super().__init__(cast, odd)
        self.seats = [self.me.pk, self.rival.pk, None, None]
        if doubles:
            pairs = Ladder(name=f"{odd}Pairs", slug="pairs", doubles=True)
            self.ladder = ladders.create(pairs, RULES, by=HOST, sport="squash")
            self.seats[2:] = self.junior.pk, self.twin.pk
        played = [self.scored(*each, days_ago=10 - n) for n, each in enumerate(SCORES)]
        self.scored_matches = matches.enter(self.ladder, played, cast.admin)
        self.events = [] if doubles else [self.event, self.period, self.run("round_robin")[0]]
        casual, board = self.run("casual")
        self.events.append(casual)
        if doubles:
            self.event, self.board, self.match = casual, board, self.scored_matches[0]
            self.report = reports.report(self.ladder, self.scored(WIN, "3-1", days_ago=3), self.me)
            others = {"partner": self.rival.pk, "opponent2": self.twin.pk}
            self.challenge = challenges.make(self.ladder, self.junior, self.me.pk, odd, **others)
            ended = cast.today - timedelta(6)
            self.season = seasons.close(self.ladder, "Spring", ended, after=None, by=HOST)

    def scored(self, points, score, days_ago):
        day = self.cast.today - timedelta(days_ago)
        result = Result(*self.seats[:2], points, day, *self.seats[2:])
        return with_score(result, parse(score), draws=False)

    def run(self, system):
        """An event with a round played and a round paired, and the member's match in that."""
        event = events.create(Event(ladder=self.ladder, name="Friday", system=system), HOST)
        here = [self.me, self.rival, self.junior, self.twin]
        events.attend(event, {each.pk: Entrant.Status.HERE for each in here}, HOST)
        rounds.pair(event, 1, HOST)
        played = events.current(event).boards[0]
        boards.enter(event, {each.pk: (boards.state(each), "first") for each in played}, HOST)
        rounds.pair(event, 2, HOST, allow_rematch=True)
        paired = events.current(event).boards[1]
        return event, next(each for each in paired if self.me.pk in each.players)

    def addresses(self):
        """Those of an event or a match for each kind, and in doubles only those that differ."""
        found = dict.fromkeys(super().addresses())
        for name, rows in [("event", self.events), ("match", self.scored_matches)]:
            kept = getattr(self, name)
            for row in rows:
                setattr(self, name, row)
                found |= dict.fromkeys(super().addresses())
            setattr(self, name, kept)
        return [
            (route, address) for route, address in found if not self.ladder.doubles or "<" in route
        ]
