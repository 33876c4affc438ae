"""A club with one of everything, and every address of the site filled in from it."""

import re
from datetime import timedelta
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver

from ratings.accounts import services as links
from ratings.challenges import services as challenges
from ratings.club import services as club
from ratings.competitions.services import boards, events, periods, rounds
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import (
    absences,
    members,
    sign_in,  # fmt: skip
)
from ratings.models import AuditEntry, Entrant, Event, Group, Import, Link, Member, Upload
from ratings.seasons import services as seasons
from tests.cast import client_of


class Furnished:
    """`odd` goes into every text that people type. Zed Zebedee is a junior, and so is private."""

    def __init__(self, cast, odd="", entrants=()):
        self.cast, self.odd, self.ladder = cast, odd, cast.ladder
        self.level = DRAW if cast.ladder.timeline.first.draws else WIN
        ladder, admin = cast.ladder, cast.admin
        club.update({"name": f"{odd}Club", "is_public": True}, HOST)
        ladders.update(ladder, {"name": f"{odd}Ladder"}, HOST)
        self.me = members.update(cast.ann, HOST, name=f"{odd}Ann", email="ann@example.org")
        self.rival = members.update(cast.bo, HOST, name=f"{odd}Bo", email="bo@example.org")
        club.save_group(Group(name=f"{odd}Seniors"), HOST)
        club.save_group(juniors := Group(name="Juniors", is_private=True), HOST)
        self.junior = members.update(cast.cy, HOST, name="Zed Zebedee", groups=[juniors])
        self.confirmer = members.add("Connie Firmer", HOST, role=Member.Role.CONFIRMER)
        self.gone = members.add("Gus Gone", HOST)
        self.twin = members.add(f"{odd}Anne", HOST)
        self.grow(1)
        cast.play(self.junior, self.gone)
        self.gone_client = client_of(self.gone)
        members.leave(self.gone, HOST)

        note = f"{odd}Zebedee kept the score"
        self.match = cast.play(self.me, self.junior, note=note, score=f"{odd}3-1")
        matches.correct(self.match.pk, self.match.as_result._replace(result=LOSS), admin, note)
        reports.dispute(self.match.pk, note, self.me)
        self.report = cast.report(self.me, self.rival, self.level, note=note)
        ladders.adjust(ladder, self.junior.pk, "points", 5, cast.today, note, HOST)
        self.adjustment = ladders.adjust(ladder, self.me.pk, "points", 5, cast.today, note, HOST)
        self.challenge = challenges.make(ladder, self.junior, self.me.pk, note)
        links.ask_to_join(f"{odd}Jo", "jo@example.org")
        [self.link] = sign_in.sign_in_links([self.me], HOST)
        self.kiosk = links.club_link(Link.Kind.KIOSK, HOST)

        self.event = events.create(Event(ladder=ladder, name=f"{odd}Open", planned_rounds=9), HOST)
        entrants = [self.me, self.rival, self.junior, self.confirmer, admin, *entrants]
        events.attend(self.event, {each.pk: Entrant.Status.HERE for each in entrants}, HOST)
        rounds.pair(self.event, 1, HOST)
        played = [each for each in events.current(self.event).boards[-1] if each.second_id]
        boards.enter(self.event, {each.pk: (boards.state(each), "first") for each in played}, admin)
        rounds.pair(self.event, 2, HOST)
        paired = events.current(self.event).boards[-1]
        self.board = next(each for each in paired if self.me.pk in each.players)
        members.update(self.rival, HOST, phone="+447400123456")
        absences.mark(self.rival, cast.today + timedelta(90), cast.today + timedelta(99), HOST)

        league = Event(ladder=ladder, name=f"{odd}Boxes", system="boxes")
        self.period = events.create(league, HOST)
        box = [self.junior.pk, self.confirmer.pk, admin.pk]
        periods.open_first(self.period, [box], cast.today, cast.today + timedelta(20), HOST)

    def grow(self, more):
        """More members, games, reports, seasons and imports."""
        cast, start = self.cast, Import.objects.count()
        for n in range(start, start + more):
            other = members.add(f"Extra {n}", cast.admin)
            day = cast.today - timedelta(40 - n)
            for opponent, result in [(self.me, WIN), (self.rival, self.level), (self.junior, LOSS)]:
                cast.play(other, opponent, result, day)
            cast.play(self.me, self.rival, WIN, day)
            cast.report(other, self.me)
            ladders.adjust(cast.ladder, other.pk, "points", 1, day, "A prize", HOST)
            sign_in.sign_in_links([other], HOST)
            last = cast.ladder.seasons.order_by("pk").last()
            name = f"{self.odd}Season {n}"
            self.season = seasons.close(cast.ladder, name, day, after=last and last.pk, by=HOST)
            self.upload = Upload.objects.create(
                filename=f"{self.odd}.csv",
                subject="results",
                data=f"date,winner,loser\n{day},Extra {n},New {n}\n".encode(),
            )
            with TemporaryDirectory() as folder:
                (sheet := Path(folder, "games.csv")).write_bytes(self.upload.data)
                call_command("import_results", str(sheet), stdout=StringIO())

    def client(self, who):
        if who == "left":
            return self.gone_client
        if who in ("visitor", "screen"):
            client = Client()
            client.cookies["screen"] = self.kiosk.token if who == "screen" else ""
            return client
        known = {"member": self.me, "confirmer": self.confirmer, "admin": self.cast.admin}
        return client_of(known[who])

    def addresses(self):
        """Each route, with an address that it serves."""
        rows = {
            "club": 1, "group": Group.objects.first().pk, "record": AuditEntry.objects.first().pk,
            "event": self.event.pk, "ladder": self.ladder.pk, "link": self.link.pk,
            "adjustment": self.adjustment.pk, "match": self.match.pk, "member": self.rival.pk,
            "import": Import.objects.first().pk, "season": self.season.pk, "board": self.board.pk,
            "challenge": self.challenge.pk, "upload": self.upload.pk, "period": self.period.pk,
        }  # fmt: skip
        values = {f"{name}_id": pk for name, pk in rows.items()} | {
            "slug": self.ladder.slug, "token": self.link.token, "member": self.me.pk,
            "rival": self.rival.pk,
            "one": self.me.pk, "other": self.twin.pk,
        }  # fmt: skip
        for route in routes():
            own = {"object_id": rows.get(route.split("/")[2]) if route.count("/") > 2 else None}
            own |= {"match_id": self.report.pk} if route.endswith("/edit/") else {}
            filled = route.replace("^(?P<app_label>ratings)/$", "ratings/")
            yield route, "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", filled).format(**values | own)


def routes(patterns=None, before=""):
    for each in patterns or get_resolver().url_patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, before + str(each.pattern))
        else:
            yield before + str(each.pattern)
