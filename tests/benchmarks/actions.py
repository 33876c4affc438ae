"""A row for each thing that members and admins do. Only the POST is timed."""

from io import BytesIO
from itertools import count, cycle

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Import, Match
from ratings.models.club import new_token
from ratings.seasons import services as seasons
from tests.admin_forms import MATCHES, MEMBERS
from tests.benchmarks.budgets import ADMIN, NONE, RERATE, WRITE
from tests.cast import URL
from tests.page_forms import Forms

IMPORTS = "/admin/ratings/import/"
ROWS = []


def row(budget):
    return lambda method: ROWS.append((method.__name__, budget)) or method


def rows(club, browsers, crowd):
    actions = Actions(club, browsers, crowd)
    for name, budget in ROWS:
        yield (
            name.replace("_", " "),
            getattr(actions, name),
            budget,
            {"most": 15 if budget.times else 3},
        )


class Actions:
    def __init__(self, club, browsers, crowd):
        self.club, self.cast, self.crowd = club, club.cast, crowd
        self.member, self.admin = browsers["member"], browsers["admin"]
        self._numbers, self._others = count(), cycle(crowd)

    def other(self):
        return next(self._others)

    def another_game(self, other):
        """The answer to “is it already in?”."""
        met = Match.objects.of(other.pk).involving(self.club.me.pk).values_list("pk", flat=True)
        return " ".join(["another", *map(str, met)])

    def newcomer(self):
        return members.add(f"Newcomer {next(self._numbers)}", HOST)

    def waiting(self, many=1):
        return [self.cast.report(self.other(), self.club.me).pk for _ in range(many)]

    def act(self, address, name, ids, **more):
        return self.admin.post(address, {"action": name, "_selected_action": ids, **more})

    def send(self, address, expect=302, **typed):
        """The page's first form."""
        return self.admin.post(address, self.admin.form(address) | typed, expect)

    def amend_the_oldest(self, verb, expect=302, **more):
        match = Match.objects.confirmed().oldest_first()[0]
        other = {WIN: DRAW, DRAW: LOSS, LOSS: WIN}[match.result]
        return self.send(f"{MATCHES}{match.pk}/change/", expect, do=verb, result=other, **more)

    def set_a_floor(self, expect=302, **more):
        address = f"/admin/ratings/ladder/{self.cast.ladder.pk}/rules/"
        return self.send(address, expect, whole_history="on", floor=next(self._numbers), **more)

    @row(WRITE)
    def confirm_the_newest(self):
        return self.admin.post("/admin/", {"do": f"confirm {self.waiting()[0]}"})

    @row(WRITE)
    def confirm_by_the_lists_action(self):
        return self.act(MATCHES, "confirm", self.waiting())

    @row(WRITE)
    def reject(self):
        return self.admin.post("/admin/", {"do": f"reject {self.waiting()[0]}"})

    @row(WRITE)
    def report(self):
        other = self.other()
        sent = {"opponent": other.pk, "result": "win", "token": new_token()}
        sent["answer"] = self.another_game(other)
        return self.member.post(f"{URL}report/", sent)

    @row(WRITE)
    def dispute(self):
        match = self.cast.play(self.club.me, self.other())
        return self.member.post(f"{URL}results/{match.pk}/", {"do": "dispute", "reason": "No"})

    @row(WRITE)
    def challenge(self):
        self.cast.ladder.challenges.all().delete()
        return self.member.post(
            f"{URL}challenges/new/?opponent={self.other().pk}", {"note": "Now?"}
        )

    @row(ADMIN)
    def confirm_20(self):
        return self.act(MATCHES, "confirm", self.waiting(20))

    @row(ADMIN)
    def enter_8_slips(self):
        others = [self.other() for _ in range(8)]
        typed = {f"form-{n}-player1": other.name for n, other in enumerate(others)}
        typed |= {f"form-{n}-answer": self.another_game(other) for n, other in enumerate(others)}
        return self.send(
            f"{MATCHES}add/", **typed, **{f"form-{n}-player2": "Ann" for n in range(8)}
        )

    @row(ADMIN)
    def add_a_member(self):
        return self.admin.post(f"{MEMBERS}add/", {"name": f"Added {next(self._numbers)}"})

    @row(ADMIN)
    def make_10_sign_in_links(self):
        return self.act(MEMBERS, "sign_in_links", [each.pk for each in self.crowd[:10]])

    @row(ADMIN)
    def mark_as_left(self):
        return self.act(MEMBERS, "leave", self.newcomer().pk)

    @row(ADMIN)
    def adjust_a_rating(self):
        return self.send(
            "/admin/ratings/adjustment/add/", member="Ann", amount=1, on=self.cast.today
        )

    @row(NONE)
    def save_a_round_and_pair_the_next(self):
        address = f"/admin/ratings/event/{self.club.event.pk}/run/"
        sent = self.admin.form(address, do="pair")
        drawn = {name: sent[name].split(":")[0] + ":draw" for name in sent if "board-" in name}
        return self.admin.post(address, sent | drawn)

    @row(NONE)
    def erase_a_member(self):
        return self.act(MEMBERS, "erase", self.newcomer().pk, sure="")

    @row(NONE)
    def close_a_season(self):
        address = f"/admin/ratings/season/close/{self.cast.ladder.pk}/"
        seconds = self.send(address, name="Now", pull=10, sure="")
        seasons.reopen(self.cast.ladder.seasons.first().pk, HOST)
        return seconds

    @row(RERATE)
    def merge_two_members(self):
        self.cast.play(twin := self.newcomer(), self.club.rival)
        return self.admin.post(f"{MEMBERS}{self.club.me.pk}/merge/{twin.pk}/", {"sure": ""})

    @row(NONE)
    def preview_an_import_of_50_games(self):
        number = next(self._numbers)
        games = (f"{self.cast.today},{self.other()},Guest {number}\n" for _ in range(50))
        sheet = BytesIO("".join(["Date,Winner,Loser\n", *games]).encode())
        sheet.name = "evening.csv"
        return self.send(f"{IMPORTS}add/", 200, file=sheet, pasted="")

    @row(NONE)
    def import_50_games(self):
        self.preview_an_import_of_50_games()
        sent = next(sent for _, sent in Forms(self.admin.page, {}).posts() if "sure" in sent)
        return self.admin.post(f"{IMPORTS}add/", sent | {"column": ["date", "winner", "loser"]})

    @row(NONE)
    def undo_that_import(self):
        self.import_50_games()
        return self.admin.post(f"{IMPORTS}{Import.objects.first().pk}/undo/", {"sure": ""})

    @row(RERATE)
    def preview_a_correction_of_the_oldest(self):
        return self.amend_the_oldest("correct", 200)

    @row(RERATE)
    def correct_the_oldest(self):
        return self.amend_the_oldest("correct", sure="")

    @row(RERATE)
    def void_the_oldest(self):
        return self.amend_the_oldest("void", sure="")

    @row(RERATE)
    def preview_a_change_of_rules(self):
        return self.set_a_floor(200)

    @row(RERATE)
    def change_the_rules(self):
        return self.set_a_floor(sure="")

    @row(NONE)
    def download_a_backup(self):
        return self.admin.post("/admin/ratings/club/backup/", {}, 200)
