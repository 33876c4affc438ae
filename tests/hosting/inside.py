"""What the tests run inside an install's own process, to fill its database and to read it."""

import csv
from collections import defaultdict
from pathlib import Path
from random import Random

from ratings.ledger.actors import HOST
from ratings.management import startup
from ratings.members.services import members, sign_in
from ratings.models import Club, Match, MatchChange, Member
from tests.benchmarks import clubs


def fill(shape, phones, admins):
    """A made-up club, with a sign-in link for each phone."""
    startup.prepare()
    clubs.SHAPES["small"] = (40, 200)
    clubs.build(shape)
    players = list(Member.objects.filter(role=Member.Role.MEMBER).order_by("pk"))
    deciders = [members.add(f"Admin {n}", HOST, role=Member.Role.ADMIN) for n in range(admins)]
    holders = [players[n % len(players)] for n in range(phones)]
    return {
        "players": [each.pk for each in players],
        "today": Club.current().today.isoformat(),
        "members": [(link.member_id, link.path) for link in sign_in.sign_in_links(holders, HOST)],
        "admins": [link.path for link in sign_in.sign_in_links(deciders, HOST)],
    }


def reported():
    """Every match that a member sent, with the reason given for each change to it."""
    reasons = defaultdict(list)
    for match, reason in MatchChange.objects.values_list("match", "reason"):
        reasons[match].append(reason)
    sent = Match.objects.exclude(reported_by=None).exclude(note="")
    rows = sent.values("pk", "note", "status", "score", "result", "version")
    return [row | {"reasons": reasons[row["pk"]]} for row in rows]


def write_results(file, shape):
    """A spreadsheet as large as a club of this shape, of its players."""
    players = list(Member.objects.filter(role=Member.Role.MEMBER).values_list("name", flat=True))
    games = clubs.games(Random(2), players, clubs.SHAPES[shape][1], Club.current().today)
    with Path(file).open("w", newline="", encoding="utf-8") as sheet:
        csv.writer(sheet).writerows([("player1", "player2", "result", "date"), *games])


def count_results():
    return Match.objects.count()
