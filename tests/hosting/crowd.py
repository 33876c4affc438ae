"""Clients that report, confirm, correct and void at once, and an account of what they were told.

Each form carries a ticket, as a report's note or a change's reason, by which the database can
be held to every answer afterwards. The admins reach for the same few results, so they collide.
"""

import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import count
from random import Random
from threading import Event
from typing import NamedTuple

from tests.hosting.phone import NO_ANSWER, PATIENCE, Phone

REPORT = "/ladders/main/report/"
POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}
MIX = {"report": 35, "confirm": 40, "correct": 15, "void": 10}
THANKS = {"confirm": "Confirmed: ", "correct": "Corrected.", "void": "Voided."}
OUT_OF_DATE = "changed after you opened|It was already"


class Change(NamedTuple):
    verb: str
    match: int
    version: int  # that the admin saw
    sets: dict
    is_done: bool | None  # None where the answer was lost


class Crowd:
    def __init__(self, club, days_back=30):
        self.club, self.days_back = club, days_back
        self.reports, self.changes = {}, {}
        self.answers = []  # (whether to a form, status)
        self._waiting, self._confirmed = {}, {}  # as ordered sets
        self._tickets, self._over = count(), Event()

    @property
    def operations(self):
        return len(self.reports) + len(self.changes)

    def forms_answered(self, status):
        return self.answers.count((True, status))

    @contextmanager
    def at_work(self):
        with ThreadPoolExecutor(len(self.club.admins)) as pool:
            self._clients = [pool.submit(self._work, n) for n in range(len(self.club.admins))]
            try:
                yield self
            finally:
                self._over.set()
        for client in self._clients:
            client.result()

    def wait_until(self, condition, seconds=900):
        deadline = time.monotonic() + seconds
        while not condition():
            for client in self._clients:
                assert not client.done() or client.result()
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def wait_for(self, operations):
        wanted = self.operations + operations
        self.wait_until(lambda: self.operations >= wanted)

    def _work(self, number):
        dice = Random(number)
        while not self._over.is_set():
            [verb] = dice.choices(list(MIX), MIX.values())
            if len(self._waiting) > 30:  # A member may have only so many waiting.
                verb = "confirm"
            choice = list(self._waiting)[:6] if verb == "confirm" else list(self._confirmed)[-12:]
            if verb == "report" or not choice:
                self.report(number, dice)
            else:
                self.decide(number, verb, dice.choice(choice), dice)

    def _ask(self, phone, path, form=None):
        """Asks again through an outage, as a person would. It gives every answer, in order."""
        answers, deadline = [], time.monotonic() + PATIENCE
        while not answers or answers[-1].status in (NO_ANSWER, 503):
            assert time.monotonic() < deadline, f"{path} did not recover"
            time.sleep(0.3 if answers else 0)
            answers.append(phone.ask(path, form))
            if rematch := re.search(r'name="answer" value="(another[^"]*)"', answers[-1].text):
                return answers[:-1] + self._ask(phone, path, form | {"answer": rematch[1]})
            self.answers.append((form is not None, answers[-1].status))
        assert answers[-1].status in (200, 302), (path, answers[-1].words, self.club.log[-5000:])
        return answers

    def report(self, number, dice):
        member, phone = self.club.members[number]
        ago = dice.choice([0, 0, dice.randrange(self.days_back)])
        form = self._ask(phone, REPORT)[-1].form('id="report"') | {
            "opponent": dice.choice([each for each in self.club.players if each != member]),
            "result": dice.choice(list(POINTS)),
            "played_on": date.fromisoformat(self.club.today) - timedelta(ago),
            "note": f"report {next(self._tickets)}",
        }
        # One in ten is a double tap, whose twin may reach another server.
        twins = [Phone(dice.choice(self.club.servers).port, phone.cookies)] * (dice.random() < 0.1)
        with ThreadPoolExecutor() as pool:
            sent = list(pool.map(lambda each: self._ask(each, REPORT, form)[-1], [phone, *twins]))
        for twin in twins:
            twin.close()
        [place] = {answer.headers["Location"] for answer in sent}
        assert re.search("is sent|was already sent", self._ask(phone, place)[-1].text)
        match = int(place.split("/")[-2])
        self.reports[form["note"]] = match, POINTS[form["result"]]
        self._waiting[match] = None
        return match

    def decide(self, number, verb, match, dice):
        phone, path = self.club.admins[number], f"/admin/ratings/match/{match}/change/"
        button = f'value="{"confirm" if verb == "confirm" else "void"}"'
        form = self._ask(phone, path)[-1].form(button)
        if form is None:  # Another admin was quicker.
            return self._note(verb, match)
        ticket = f"{verb} {next(self._tickets)}"
        sets = {
            "confirm": {"status": "confirmed"},
            "correct": {"score": ticket, "result": dice.choice(list(POINTS.values()))},
            "void": {"status": "void"},
        }[verb]
        form |= {"do": verb, "reason": ticket, "sure": ""} | (sets if verb == "correct" else {})
        *lost, page = self._ask(phone, path, form)
        if page.status == 302:
            *also_lost, page = self._ask(phone, page.headers["Location"])
            lost += also_lost
        is_done = THANKS[verb] in page.words
        assert is_done or lost or re.search(OUT_OF_DATE, page.words), page.words
        version = int(form.get("version") or form[f"version-{match}"])
        told = is_done or (None if lost else False)
        self.changes[ticket] = Change(verb, match, version, sets, told)
        return self._note(verb, match)

    def _note(self, verb, match):
        if verb == "confirm" and self._waiting.pop(match, "gone") != "gone":
            self._confirmed[match] = None
        elif verb == "void":
            self._confirmed.pop(match, None)

    def check(self):
        """What was acknowledged is there once, what was refused is not, and none overwrote any."""
        stored = self.club.inside("reported")
        assert sorted(row["note"] for row in stored) == sorted(self.reports)
        for row in stored:
            match, points = self.reports[row["note"]]
            expected = {"pk": match, "status": "pending", "score": "", "result": points}
            for version, ticket in enumerate(row["reasons"], 1):
                change = self.changes[ticket]
                assert (change.match, change.version) == (match, version), (row, change)
                expected |= change.sets
            assert row == row | expected | {"version": len(row["reasons"]) + 1}
        applied = Counter(ticket for row in stored for ticket in row["reasons"])
        for ticket, change in self.changes.items():
            assert applied[ticket] in {True: [1], False: [0], None: [0, 1]}[change.is_done], change
        self.club.check()

    def __str__(self):
        done = Counter(each.verb for each in self.changes.values() if each.is_done)
        told = Counter(each.is_done for each in self.changes.values())
        statuses = Counter(status for _, status in self.answers)
        return (
            f"{self.operations} operations: {len(self.reports)} reports, {dict(done)}, "
            f"{told[False]} refused as out of date, {told[None]} whose answer was lost; "
            f"{statuses[503]} answers were 503, and {statuses[NO_ANSWER]} requests got none"
        )
