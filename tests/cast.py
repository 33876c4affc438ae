"""The small made-up club that most tests use."""

from datetime import date
from html import unescape

from django.test import Client
from django.utils.html import strip_tags

from ratings.elo.rules import PRESETS
from ratings.elo.steps import WIN
from ratings.ladders import services as ladders
from ratings.ledger import services as ledger
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.ledger.table import fresh_table
from ratings.matches.services import matches, reports
from ratings.members.services import members
from ratings.models import Club, Ladder, Member, Result

MARCH_1, MARCH_2, MARCH_3 = (date(2026, 3, day) for day in (1, 2, 3))
URL = "/ladders/main/"


class Cast:
    """Ann, Bo and Cy, and the admin Ada, on one ladder under `fixed-32`."""

    def __init__(self):
        with writing.club() as club:
            club.name = "Test Club"
            club.save()
        self.ladder = ladders.create(
            Ladder(name="Ladder", slug="main"), PRESETS["fixed-32"], by=HOST
        )
        self.admin = members.add("Ada Admin", HOST, role=Member.Role.ADMIN)
        self.ann, self.bo, self.cy = (
            members.add(name, HOST) for name in ("Ann Archer", "Bo Baker", "Cy Cooper")
        )

    @property
    def today(self):
        return Club.current().today

    def result(self, first, second, result=WIN, day=None, **more):
        return Result(first.pk, second.pk, result, day or self.today, **more)

    def play(self, *result, **more):
        """A confirmed match, today unless a day is given."""
        return matches.enter(self.ladder, [self.result(*result, **more)], self.admin)[0]

    def report(self, first, *result, **more):
        return reports.report(self.ladder, self.result(first, *result, **more), first)

    def base(self):
        """Ann beats Bo, then Bo beats Cy: 1516.00, 1500.74 and 1483.26."""
        return self.play(self.ann, self.bo, WIN, MARCH_1), self.play(self.bo, self.cy, WIN, MARCH_2)

    def use_rules(self, rules, since=None):
        ladders.change_rules(self.ladder, PRESETS.get(rules, rules), since, HOST)
        self.ladder = Ladder.objects.get(pk=self.ladder.pk)

    def use_sport(self, sport, **settings):
        """With any settings that differ from the sport's own, such as `best_of=3`."""
        ladders.set_sport(self.ladder, sport, HOST)
        ladders.update(self.ladder, settings, HOST)
        self.ladder = Ladder.objects.get(pk=self.ladder.pk)

    def seed(self, member, rating, games=0):
        ladders.set_start(self.ladder, member.pk, rating, games, by=HOST)

    def make_public(self):
        with writing.club() as club:
            club.is_public = True
            club.save()

    @property
    def table(self):
        return fresh_table(self.ladder)

    def ratings(self, *people):
        """To two decimals, of Ann, Bo and Cy unless others are named. It verifies them too."""
        assert ledger.verify(self.ladder) == []
        players = self.table.players
        return [
            round(players[each.pk].rating, 2) for each in people or (self.ann, self.bo, self.cy)
        ]


def client_of(member):
    client = Client()
    client.force_login(Member.objects.get(pk=member.pk))
    return client


def text_of(response):
    """What a page says, without its markup."""
    return " ".join(unescape(strip_tags(response.content.decode().replace("<", " <"))).split())


def said(response):
    """What the page after a form says, following a redirect."""
    if response.status_code == 302:
        response = response.client.get(response.url, follow=True)
    return text_of(response)
