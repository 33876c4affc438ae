"""A club to look around in. Every name and result in it is made up."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from random import Random

from ratings.demo import events as demo_events
from ratings.demo import extras as demo_extras
from ratings.elo.expectation import by_formula
from ratings.elo.rules import PRESETS
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ladders import services as ladders
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import members
from ratings.models import Group, Ladder, Member, Result

ADMIN, MEMBER = "Ines Carvalho", "Theo Marsh"
OTHERS = (
    "Anika Rao", "Bruno Keller", "Chloé Martin", "Dmitri Sokolov", "Efua Mensah", "Farid Haddad",
    "Gwen Pritchard", "Hiro Sato", "Isla Brennan", "Jonas Lindgren", "Kavya Nair", "Luca Ferri",
    "Maren Østby", "Noor Aziz", "Oskar Wójcik", "Paloma Ruiz", "Quentin Roy", "Rosa Almeida",
    "Stefan Ilić", "Tamsin Cole", "Umar Bello", "Vera Molnár", "Wen Zhao", "Ximena Paz",
    "Yusuf Demir", "Zara Quinn",
)  # fmt: skip
WEEKS = 104


def create() -> None:  # no-translate
    rng = Random(12)
    with writing.club() as club:
        club.name = "Made-up Chess Club"
        club.save()
        admin = members.add(ADMIN, HOST, role=Member.Role.ADMIN)
        member = members.add(MEMBER, HOST)
        others = [members.add(name, HOST) for name in OTHERS]
        Group.objects.create(name="Juniors").members.set(others[2::5])
        strengths = {each.pk: rng.gauss(1500, 170) for each in [admin, *others]}
        strengths[member.pk] = 1620

        main = ladders.create(Ladder(name="Classical", slug=Ladder.FIRST_SLUG), by=HOST)
        blitz = ladders.create(Ladder(name="Blitz", slug="blitz"), PRESETS["adaptive"], by=HOST)
        played = matches.enter(main, list(_evenings(rng, strengths, club.today, 0.7)), admin)
        matches.enter(blitz, list(_evenings(rng, strengths, club.today, 0.25)), admin)

        own = [match for match in played if member.pk in match.players][-3]
        corrected = own.as_result._replace(result=WIN if own.result == DRAW else DRAW)
        matches.correct(own.pk, corrected, admin, "The score sheet says otherwise.")
        demo_events.create(main, admin, member)
        demo_extras.create(main, admin, member)
        for by, opponent, result in [(member, 7, DRAW), (others[1], 9, WIN), (others[4], 0, LOSS)]:
            reports.report(main, Result(by.pk, others[opponent].pk, result, club.today), by)


def _evenings(
    rng: Random, strengths: Mapping[int, float], today: date, turnout: float
) -> Iterator[Result]:
    *regulars, leaver, newcomer, _ = everyone = list(strengths)
    regulars.append(everyone[-1])
    for weeks_ago in range(WEEKS - 1, -1, -1):
        extra = [leaver] if weeks_ago > 30 else [newcomer] if weeks_ago < 4 else []
        here = [each for each in regulars + extra if rng.random() < turnout]
        here.sort(key=lambda each: strengths[each] + rng.gauss(0, 200))
        for pair in zip(here[::2], here[1::2], strict=False):
            white, black = rng.sample(pair, 2)
            luck = by_formula(strengths[white] - strengths[black]) - rng.random()
            result = DRAW if abs(luck) < 0.08 else WIN if luck > 0 else LOSS
            yield Result(white, black, result, today - timedelta(weeks=weeks_ago, days=1))
