"""Clubs to look around in. Every name and result in them is made up."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from ratings.demo import boxes as demo_boxes
from ratings.demo import events as demo_events
from ratings.demo import extras as demo_extras
from ratings.demo import games
from ratings.elo.rules import DEFAULT_PRESET, PRESETS, Rules
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ladders import services as ladders
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import members
from ratings.models import Group, Ladder, Match, Member, Result
from ratings.scores.parsing import parse

ADMIN, MEMBER = "Ines Carvalho", "Theo Marsh"
OTHERS = (
    "Anika Rao", "Bruno Keller", "Chloé Martin", "Dmitri Sokolov", "Efua Mensah", "Farid Haddad",
    "Gwen Pritchard", "Hiro Sato", "Isla Brennan", "Jonas Lindgren", "Kavya Nair", "Luca Ferri",
    "Maren Østby", "Noor Aziz", "Oskar Wójcik", "Paloma Ruiz", "Quentin Roy", "Rosa Almeida",
    "Stefan Ilić", "Tamsin Cole", "Umar Bello", "Vera Molnár", "Wen Zhao", "Ximena Paz",
    "Yusuf Demir", "Zara Quinn",
)  # fmt: skip
DEFAULT_SPORT = "chess"


class Demo(NamedTuple):
    sport: str
    rng: Random
    today: date
    admin: Member
    member: Member
    others: list[Member]
    strengths: Mapping[int, float]

    def ladder(self, name: str, slug: str, rules: Rules, *, doubles: bool = False) -> Ladder:
        new = Ladder(name=name, slug=slug, doubles=doubles)
        return ladders.create(new, rules, by=HOST, sport=self.sport)

    def play(self, ladder: Ladder, turnout: float) -> Match:
        """Fills the ladder's history, and gives one of the member's latest matches."""
        results = games.evenings(self.rng, ladder, self.strengths, self.today, turnout)
        played = matches.enter(ladder, list(results), self.admin)
        return [match for match in played if self.member.pk in match.players][-3]

    def result(self, by: Member, seats: list[int], points: float, score: str = "") -> Result:
        """The seats are places in `others`: the opponent's, and in doubles both partners'."""
        opponent, *partners = (self.others[each].pk for each in seats)
        own, other = partners or (None, None)
        return Result(by.pk, opponent, points, self.today, own, other, scoreline=parse(score))

    def report(
        self, ladder: Ladder, by: Member, seats: list[int], points: float, score: str = ""
    ) -> None:
        reports.report(ladder, self.result(by, seats, points, score), by)

    def correct(self, match: Match) -> None:
        """As if it had been entered the wrong way round."""
        result = WIN if match.result == DRAW else 1 - match.result
        corrected = match.as_result._replace(result=result, scoreline=match.scoreline.flipped())
        reason = "The score sheet says otherwise."  # no-translate
        matches.correct(match.pk, corrected, self.admin, reason)


def create(sport: str = DEFAULT_SPORT) -> None:  # no-translate
    name, furnish = CLUBS[sport]
    rng = Random(12)
    with writing.club() as club:
        club.name = name
        club.save()
        admin = members.add(ADMIN, HOST, role=Member.Role.ADMIN)
        member = members.add(MEMBER, HOST)
        others = [members.add(name, HOST) for name in OTHERS]
        Group.objects.create(name="Juniors").members.set(others[2::5])
        strengths = {each.pk: rng.gauss(1500, 170) for each in [admin, *others]}
        strengths[member.pk] = 1620
        furnish(Demo(sport, rng, club.today, admin, member, others, strengths))


def _chess(demo: Demo) -> None:  # no-translate
    main = demo.ladder("Classical", Ladder.FIRST_SLUG, PRESETS[DEFAULT_PRESET])
    demo.correct(demo.play(main, 0.7))
    demo.play(demo.ladder("Blitz", "blitz", PRESETS["adaptive"]), 0.25)
    demo_events.create(main, demo.admin, demo.member, "Club rapid")
    demo_extras.create(main, demo.admin, demo.member)
    demo.report(main, demo.member, [7], DRAW)
    demo.report(main, demo.others[1], [9], WIN)
    demo.report(main, demo.others[4], [0], LOSS)


def _squash(demo: Demo) -> None:  # no-translate
    main = demo.ladder("Squash", Ladder.FIRST_SLUG, replace(PRESETS["fixed-32"], usual_margin=2.2))
    demo.correct(demo.play(main, 0.7))
    broken_off = [
        demo.result(demo.member, [3], WIN, "9-11 11-6 4-2 ret."),
        demo.result(demo.others[5], [8], WIN, "11-8 7-11 11-9 unfinished"),
    ]
    day = demo.today - timedelta(days=4)
    matches.enter(main, [each._replace(played_on=day) for each in broken_off], demo.admin)
    demo_boxes.create(main, demo.admin, demo.member)
    demo_events.create(main, demo.admin, demo.member, "Club championship")
    demo_extras.create(main, demo.admin, demo.member)
    demo.report(main, demo.member, [7], WIN, "11-7 9-11 11-5 12-10")
    demo.report(main, demo.others[1], [9], WIN, "3-0")
    demo.report(main, demo.others[4], [0], LOSS, "2-3")


def _table_football(demo: Demo) -> None:  # no-translate
    rules = PRESETS["fixed-32"]
    main = demo.ladder("Doubles", Ladder.FIRST_SLUG, replace(rules, usual_margin=4), doubles=True)
    demo.correct(demo.play(main, 0.9))
    singles = demo.ladder("Singles", "singles", rules)
    demo.play(singles, 0.3)
    demo_events.create_casual(main, demo.admin, demo.member, "Friday doubles")
    demo_events.create(singles, demo.admin, demo.member, "Lunchtime cup")
    demo_extras.create(singles, demo.admin, demo.member)
    demo.report(main, demo.member, [7, 2, 11], WIN, "10-7")
    demo.report(main, demo.others[1], [9, 3, 12], LOSS, "4-10")
    demo.report(singles, demo.others[4], [0], WIN, "10-9")


CLUBS: dict[str, tuple[str, Callable[[Demo], None]]] = {  # no-translate
    "chess": ("Made-up Chess Club", _chess),
    "squash": ("Made-up Squash Club", _squash),
    "table-football": ("Made-up Table Football Club", _table_football),
}
