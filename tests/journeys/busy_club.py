"""A club in which anything that an admin or a member can do happens, in any order."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from random import Random

import pytest

from ratings.backups import making, restoring
from ratings.challenges import services as challenges
from ratings.competitions.boxes import queries as boxes
from ratings.competitions.knockout.queries import fresh_draw
from ratings.competitions.services import boards, events, knockouts, periods, rounds
from ratings.competitions.trf import importing as trf
from ratings.competitions.trf.exporting import as_trf
from ratings.elo.rules import PRESETS
from ratings.errors import Refused
from ratings.files import imports
from ratings.files.formats.options import ReadOptions
from ratings.files.imports.undo import undo
from ratings.insights.queries.drift import drift
from ratings.ladders import services as ladders
from ratings.ledger import services as ledger
from ratings.ledger import writing
from ratings.ledger.actors import HOST, SCREEN
from ratings.ledger.roster import roster
from ratings.matches.services import matches, reports
from ratings.members.services import absences, erasure, members
from ratings.merging import services as merging
from ratings.models import (
    Adjustment,
    Board,
    Club,
    Event,
    Import,
    Ladder,
    Match,
    Member,
    Season,
    systems,
)
from ratings.models.club import new_token
from ratings.models.matches import with_score
from ratings.scores.parsing import parse
from ratings.seasons import services as seasons
from tests.cast import URL, client_of, text_of

NAMES = ["Ann Archer", "Bo Baker", "Cy Cooper", "Dee", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
DEEDS = []


def deed(times):
    def add(method):
        DEEDS.extend([method] * times)
        return method

    return add


class BusyClub:
    def __init__(self, cast, seed):
        self.cast, self.dice, self.client = cast, Random(seed), client_of(cast.admin)
        cast.use_rules(self.dice.choice(["fide", "classic", "classic", "adaptive"]))

    def live(self, steps):
        for _ in range(steps):
            for _ in range(3):
                with suppress(Refused):
                    self.dice.choice(DEEDS)(self)
            self.check()

    def check(self):
        """Stored ratings equal a replay, and every page is what it would be with no cache."""
        assert ledger.verify(self.ladder) == []
        pool = drift(self.ladder, roster(Club.current()).departed)
        assert sum(pool.causes.values()) == pytest.approx(pool.total, abs=1e-6)
        shown = self.pages()
        with writing.dry_run():
            Club.objects.update(revision=new_token())
            Ladder.objects.update(revision=new_token())
            assert self.pages() == shown

    def pages(self):
        paths = ["", f"?as_of={self.cast.today - timedelta(40)}", "health/", "challenges/"]
        paths += ["results/", "seasons/current/", "seasons/", f"players/{self.cast.admin.pk}/"]
        for event in Event.objects.order_by("-pk")[:2]:
            more = ("crosstable/", "event.trf") if event.pairing_system.has_crosstable else ()
            paths += [f"events/{event.pk}/{page}" for page in ("?sum=all", *more)]
        answers = [self.client.get(URL + path) for path in paths]
        assert {answer.status_code for answer in answers} == {200}
        return list(map(text_of, answers))

    @property
    def ladder(self):
        return Ladder.objects.get()

    def day(self):
        return self.cast.today - timedelta(self.dice.choice([0, 0, 1, 20, 35, 45, 60]))

    def one(self, rows):
        if not (found := list(rows.order_by("pk"))):
            raise Refused
        return self.dice.choice(found)

    def member(self):
        return self.one(Member.objects.filter(is_erased=False))

    def other(self):
        return self.one(Member.objects.filter(is_erased=False, role="member"))

    def result(self):
        points = self.dice.choice([0, 0.5, 1])
        return self.cast.result(self.member(), self.member(), points, self.day())

    def run_import(self, subject, rows, **order):
        file = imports.read("\n".join(rows).encode(), "file.csv", subject, ReadOptions())
        imports.run_import(file, imports.ImportOptions("file.csv", by=HOST, **order))

    @deed(3)
    def enter(self):
        matches.enter(self.ladder, [self.result()], HOST)

    @deed(1)
    def report(self):
        reports.report(self.ladder, self.result(), SCREEN)

    @deed(1)
    def decide(self):
        decision = self.dice.choice([matches.confirm, matches.confirm, matches.reject])
        decision({self.one(Match.objects.pending()).pk: None}, HOST)

    @deed(2)
    def correct(self):
        match = self.one(Match.objects.active())
        kind = self.dice.choice(["rated", "rated", "friendly"])
        matches.correct(match.pk, match.as_result._replace(played_on=self.day(), kind=kind), HOST)

    @deed(1)
    def void(self):
        matches.void(self.one(Match.objects.confirmed()).pk, HOST)

    @deed(1)
    def reorder(self):
        day = self.day()
        ids = [each.pk for each in Match.objects.filter(played_on=day).confirmed().oldest_first()]
        matches.reorder(self.ladder, day, self.dice.sample(ids, len(ids)), HOST)

    @deed(1)
    def seed(self):
        self.cast.seed(self.member(), self.dice.choice([None, 1300, 1800]), 0)

    @deed(1)
    def adjust(self):
        kind, amount = self.dice.choice([("points", 25), ("stand_at", 1700)])
        ladders.adjust(self.ladder, self.member().pk, kind, amount, self.day(), "A prize", HOST)

    @deed(1)
    def remove_adjustment(self):
        ladders.remove_adjustment(self.one(Adjustment.objects), HOST)

    @deed(1)
    def change_rules(self):
        since = self.dice.choice([None, self.day(), self.day()])
        self.cast.use_rules(self.dice.choice(list(PRESETS)), since)

    @deed(3)
    def import_results(self):
        rows = [f"{self.day()},{','.join(self.dice.sample(NAMES, 2))}" for _ in range(3)]
        self.run_import("results", ["date,winner,loser", *rows], pending=self.dice.random() < 0.2)

    @deed(2)
    def import_members(self):
        rows = [
            f"{name},{self.dice.randrange(1200, 1900)},29" for name in self.dice.sample(NAMES, 3)
        ]
        as_of = self.dice.choice([None, self.day()])
        self.run_import("members", ["name,rating,games", *rows], as_of=as_of, are_starts=not as_of)

    @deed(1)
    def import_event(self):
        sheet, club = events.current(self.one(Event.objects)), Club.current()
        file = trf.read(as_trf(club, sheet, roster(club)).encode())
        day = self.day()
        moved = replace(file, start=day, round_dates=[day] * len(file.rounds))
        trf.run_import(self.ladder, moved, "cup.trf", HOST)

    @deed(2)
    def undo_import(self):
        undo(self.one(Import.objects).pk, HOST)

    @deed(2)
    def merge(self):
        for _ in range(6):  # Most pairs have met.
            with suppress(Refused):
                merging.merge(self.member(), self.other(), HOST)
                return

    @deed(2)
    def change_member(self):
        changes = [members.leave, members.come_back, members.delete, erasure.erase]
        self.dice.choice(changes)(self.other(), HOST)

    @deed(1)
    def challenge(self):
        challenges.make(self.ladder, self.other(), self.cast.admin.pk)

    @deed(1)
    def go_away(self):
        audience = self.dice.choice(Member.Audience.values)
        member = members.update(self.other(), HOST, phone="+447400123456", contact_for=audience)
        absences.mark(member, self.cast.today, self.cast.today + timedelta(3), HOST)

    @deed(2)
    def close_season(self):
        latest, pull = Season.objects.first(), self.dice.choice([0, 0.5])
        seasons.close(
            self.ladder, new_token(), self.day(), pull, after=latest and latest.pk, by=HOST
        )

    @deed(1)
    def reopen_season(self):
        seasons.reopen(self.one(Season.objects).pk, HOST)

    @deed(2)
    def start_event(self):
        system = self.dice.choice(sorted(systems.REGISTRY))
        event = events.create(Event(ladder=self.ladder, name="Cup", system=system), HOST)
        events.attend(event, {self.member().pk: "here" for _ in range(5)}, HOST)

    @deed(6)
    def play_round(self):
        event = self.one(Event.objects.filter(is_finished=False))
        events.attend(
            event, {self.member().pk: self.dice.choice(["here", "away", "withdrawn"])}, HOST
        )
        rounds.pair(event, event.rounds.count() + 1, HOST, allow_rematch=True, day=self.day())
        outcomes = ["first", "draw", "second", "second", "first-forfeit", "neither"]
        choices = {
            board.pk: (boards.state(board), self.dice.choice(outcomes))
            for board in events.current(event).unfinished
            if board.second_id
        }
        boards.enter(event, choices, HOST, self.day())

    @deed(2)
    def keizer_night(self):
        event = Event.objects.filter(system="keizer", is_finished=False).first()
        event = event or events.create(
            Event(ladder=self.ladder, name="Nights", system="keizer"), HOST
        )
        away = dict.fromkeys(event.entrants.values_list("member", flat=True), "away")
        events.attend(event, away | {self.member().pk: "here" for _ in range(6)}, HOST)
        rounds.pair(event, event.rounds.count() + 1, HOST, day=self.day())
        choices = {
            board.pk: (boards.state(board), self.dice.choice(["first", "second", "first-forfeit"]))
            for board in events.current(event).unfinished
        }
        boards.enter(event, choices, HOST, self.day())

    @deed(4)
    def play_knockout(self):
        if not (event := Event.objects.filter(system="knockout", is_finished=False).first()):
            settings = {"third_place": True, "plate": True}
            cup = Event(ladder=self.ladder, name="Cup", system="knockout", settings=settings)
            event = events.create(cup, HOST)
        if not event.seeds.exists():
            events.attend(event, {self.member().pk: "here" for _ in range(7)}, HOST)
            knockouts.make_draw(event, HOST)
        for key in fresh_draw(events.current(event)).questions[:1]:
            self.dice.choice([knockouts.keep_as_played, knockouts.play_again])(event, key, HOST)
        board = self.one(Board.objects.filter(round__event=event))
        outcome = self.dice.choice(["first", "draw", "second", "second-forfeit", "neither"])
        choices = {each.pk: (boards.state(each), "first") for each in events.current(event).waiting}
        boards.enter(event, choices | {board.pk: (boards.state(board), outcome)}, HOST)

    @deed(4)
    def play_boxes(self):
        """Opens a league or its next period, and plays some of it."""
        today, running = self.cast.today, Event.objects.filter(system="boxes", is_finished=False)
        event = running.first() or events.create(
            Event(ladder=self.ladder, name="Boxes", system="boxes", settings={"size": 3}), HOST
        )
        for _ in range(5):
            periods.say_next(event, self.member(), self.dice.random() < 0.85, HOST)
        state = events.current(event)
        proposed = boxes.proposal(Club.current(), state).boxes
        if state.rounds:
            event = periods.open_next(event, proposed, "Boxes", today, HOST)
        else:
            periods.open_first(event, proposed, self.day(), today, HOST)
        tables = boxes.fresh_tables(state := events.current(event))
        assert [[line.player for line in box.lines] for box in tables] == proposed
        choices = {each.pk: (boards.state(each), "second") for each in state.unfinished[::2]}
        boards.enter(event, choices, HOST)

    @deed(4)
    def change_event(self):
        changes = [events.finish, events.finish, events.finish, events.reopen, events.delete]
        self.dice.choice(changes)(self.one(Event.objects), HOST)

    @deed(1)
    def undo_round(self):
        event = self.one(Event.objects)
        rounds.undo(event, self.one(event.rounds).pk, HOST)

    @deed(1)
    def restore(self):
        before = self.pages()
        making.write(file := BytesIO())
        with restoring.checked(file) as backup:
            restoring.restore(backup)
        self.client = client_of(self.cast.admin)
        assert self.pages() == before


class BusySquashClub(BusyClub):
    """Its results have scores, and every rule that it tries weighs their margin."""

    SCORES = ["3-0", "1-3", "11-7 9-11 11-5 12-10", "2-1 unfinished", "0-2 ret", "2-2 unf", "w/o"]

    def __init__(self, cast, seed):
        super().__init__(cast, seed)
        cast.use_sport("squash")
        for first, second in ((cast.ann, cast.bo), (cast.bo, cast.cy), (cast.cy, cast.ann)):
            cast.play(first, second, scoreline=parse("3-1"))  # whichever deeds the seed picks

    def check(self):
        if not (rules := self.ladder.timeline.on(self.cast.today)).usual_margin:
            self.cast.use_rules(replace(rules, usual_margin=2.3, events="game", draws=False))
        with suppress(Refused):
            match = self.one(Match.objects.active())
            matches.correct(match.pk, self.scored(match.as_result), HOST)
        super().check()

    def result(self):
        return self.scored(super().result())

    def scored(self, result):
        score = parse(self.dice.choice(self.SCORES))
        points = 1 if score.result is None else score.result
        return with_score(result._replace(result=points, kind="rated"), score, draws=False)
