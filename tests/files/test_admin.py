from datetime import timedelta
from html.parser import HTMLParser

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone

from ratings.files.imports import uploads
from ratings.ledger.actors import HOST
from ratings.members.services import erasure, members
from ratings.models import Import, Ladder, Match, Member, Upload
from tests.cast import client_of, text_of
from tests.competitions.test_trf import TEXT as TRF
from tests.files.workbook import two_ladders_workbook

ADD = "/admin/ratings/import/add/"
ROWS = "date\twinner\tloser\n2026-03-01\tAnn Archer\tBo Baker\n2026-03-02\tBo Bakker\tCy Cooper\n"


class Fields(HTMLParser):
    """What a browser would send from a page's form, untouched."""

    def __init__(self, page):
        super().__init__()
        self.values = {}
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "input" and "name" in has and (has.get("type") != "checkbox" or "checked" in has):
            value = has.get("value", "on" if "checked" in has else "")
            self.values.setdefault(has["name"], []).append(value)
        elif tag == "button" and has.get("name") == "sure":
            self.previewed = has["value"]
        elif tag == "select":
            self.open = self.values.setdefault(has["name"], [])
            self.open.append(None)
        elif tag == "option" and self.open and (self.open[-1] is None or "selected" in has):
            self.open[-1] = has["value"]

    def handle_endtag(self, tag):
        if tag == "select":
            self.open = None


class Admin:
    def __init__(self, member):
        self.client = client_of(member)

    def send(self, **data):
        self.page = self.client.post(ADD, data, follow=True)
        assert self.page.status_code == 200
        return text_of(self.page)

    def change(self, **changes):
        return self.send(**Fields(self.page).values | changes)

    def press_import(self, **changes):
        return self.change(sure=Fields(self.page).previewed, **changes)


@pytest.fixture
def admin(cast):
    return Admin(cast.admin)


def test_pasted_rows_are_previewed_imported_once_and_undone(cast, admin):
    said = admin.send(rows=ROWS)
    assert "2 new games" in said and "Bo Bakker is new is Bo Baker" in said
    said = admin.press_import(**{"same:Bo Bakker": "Bo Baker"})
    assert "nothing is saved yet" in said and "Bo Baker 1501 2" in said
    assert not Match.objects.exists()
    form = Fields(admin.page).values
    for _ in range(2):
        assert "Imported: 2 new games" in admin.send(**form, sure="")
    assert "has been imported" in admin.send(**form)
    assert cast.ratings() == [1516, 1500.74, 1483.26] and not Upload.objects.exists()

    url = f"/admin/ratings/import/{Import.objects.get().pk}/undo/"
    assert url in admin.client.get("/admin/ratings/import/").text
    assert "It brought 2 games" in text_of(admin.client.get(url))
    assert "1516.0 → 1500.0" in text_of(admin.client.post(url))
    assert "Removed: 2 games" in text_of(admin.client.post(url, {"sure": ""}, follow=True))
    assert cast.ratings() == [1500] * 3


def test_the_preview_asks_for_what_the_file_does_not_say(cast, admin):
    file = SimpleUploadedFile("<b>.csv", b"1/2/2026;<i>Di;Ed;1\n1/3/2026;Ed;Ed;0\n")
    assert "no header" in admin.send(file=file)
    assert "which order the dates are in" in admin.change()
    assert "Give the new ladder a name" in admin.change(date_order="dmy", ladder="+")
    assert "Choose the new ladder’s sport" in admin.change(name="Old games")
    said = admin.change(sport="squash", rules="fixed-16")
    assert "Line 2: Ed is in the game twice" in said and "Import, skipping 1 row" in said
    assert "<i>" not in admin.page.text and Ladder.objects.count() == 1
    admin.press_import()
    game = Match.objects.get()
    assert (game.ladder.slug, game.played_on.month, game.player1.name) == ("old-games", 2, "<i>Di")
    assert game.ladder.sport == "squash"


def test_a_list_far_from_the_starting_rating_is_offered_a_start_that_suits_it(cast, admin, desk):
    rows, offer = "name,rating\nDi,400\nEd,650\nFi,900", "A start of 650 would put them"
    assert offer in desk.run("import_members", desk.file(rows), "--dry-run")
    admin.send(rows=rows, subject="members")
    assert offer in admin.change(meaning="start")
    admin.press_import()
    assert f'href="/admin/ratings/ladder/{cast.ladder.pk}/start/"' in admin.page.text


def test_a_column_can_be_read_another_way(cast, admin):
    admin.send(rows=ROWS)
    assert "Too many columns" in admin.change(column=["date", "date", "loser"])
    admin.change(column=["date", "loser", "winner"])
    admin.press_import()
    assert cast.ratings(cast.ann) == [1484]


def test_a_list_with_ratings_is_always_asked_what_they_mean(cast, admin):
    assert "Say what the ratings mean" in admin.send(rows="name,elo\nDee,1700", subject="members")
    assert "Say what the ratings mean" in admin.change(sure="")
    assert "Dee 1700" in admin.change(meaning="stand")
    admin.press_import()
    assert Member.objects.named("Dee").adjustments.get().day == cast.today


def test_the_admin_ticks_the_sheets_to_import(cast, admin):
    said = admin.send(file=SimpleUploadedFile("club.xlsx", two_ladders_workbook()))
    assert "Standard: 2 games" in said and "Blitz: 1 game" in said
    assert "new game" not in admin.change()
    assert "3 new games" in admin.change(sheet=["Standard", "Blitz"])
    assert "nothing is saved yet" in admin.press_import(sheet=["Blitz"])
    admin.press_import()
    assert Match.objects.get().player1.name == "Cy"


def test_a_question_about_dates_does_not_settle_the_sheets(cast, admin):
    file = SimpleUploadedFile("club.xlsx", two_ladders_workbook("{}/3/2026"))
    assert "which order the dates are in" in admin.send(file=file)
    assert "several sheets" in admin.change(date_order="dmy")


def test_columns_that_were_set_for_one_sheet_are_not_used_for_another(cast, admin):
    admin.send(file=SimpleUploadedFile("club.xlsx", two_ladders_workbook()))
    admin.change(sheet=["Standard"], column=["date", "loser", "winner"])
    admin.change(sheet=["Blitz"])
    admin.press_import()
    assert Match.objects.get().player1.name == "Cy"


@pytest.mark.parametrize("rows", [ROWS, ROWS.split("\n")[0] + "\n"], ids=["longer", "new"])
def test_next_months_file_aims_at_the_ladder_that_has_its_games_or_players(cast, admin, desk, rows):
    desk.run("import_results", desk.file(ROWS), "--ladder", "blitz")
    said = admin.send(rows=rows + "2026-04-01\tCy Cooper\tAnn Archer")
    assert "1 new game" in said and "Blitz would become" in said
    admin.press_import()
    assert not cast.ladder.matches.exists() and Match.objects.count() == 3


def test_choosing_another_ladder_than_has_the_games_brings_a_warning(cast, admin, desk):
    desk.run("import_results", desk.file(ROWS), "--ladder", "blitz")
    admin.send(rows=ROWS)
    assert "would count on both ladders" in admin.change(ladder="main")


def test_each_changed_row_is_answered_for_before_the_import(cast, admin):
    admin.send(rows=ROWS)
    admin.press_import()
    first, second = Match.objects.oldest_first()
    said = admin.send(rows=ROWS.replace("winner\tloser", "loser\twinner") + "2026-03-09\tDi\tEd")
    assert "2 differences" in said and "Line 4: Ed beat Di on 9 Mar 2026" in said
    assert 'name="sure"' not in admin.page.text
    assert "Nothing was imported" in admin.change(sure="")
    admin.change()
    said = admin.change(changed="correct", **{f"answer:game-{second.pk}": "add"})
    assert "2 new games, and 1 correction" in said
    admin.press_import()
    assert cast.ratings(cast.ann) == [1484] and first.changes.get().by == cast.admin
    assert "2 games and 1 correction" in text_of(admin.page)


def test_a_file_of_another_sort_is_offered_as_that(cast, admin):
    assert "Read it as a list of members" in admin.send(rows="name,elo\nDee,1700")
    assert "Say what the ratings mean" in admin.change(read_as="members")
    admin.change(meaning="start")
    admin.press_import()
    assert cast.ratings(Member.objects.named("Dee")) == [1700]
    admin.send(rows=TRF)
    assert reverse("admin:import_event") in admin.page.text


def test_a_result_column_of_names_is_offered_as_the_winner(cast, admin):
    admin.send(rows="date,white,black,result\n2026-03-01,Ann Archer,Bo Baker,Bo Baker")
    admin.change()
    admin.press_import()
    assert cast.ratings() == [1484, 1516, 1500]


def test_two_names_around_a_comma_are_asked_about(cast, admin, desk):
    rows = 'date,winner,loser\n2026-03-01,"Ada,Bram","Cleo,Dov"'
    with pytest.raises(CommandError, match="--pairs"):
        desk.run("import_results", desk.file(rows), "--dry-run")
    assert "2 new members" in desk.run("import_results", desk.file(rows), "--pairs=no", "--dry-run")
    admin.send(rows=rows)
    assert "4 new members" in admin.change(pairs="yes", ladder="+", name="Pairs", sport="padel")


def test_every_preview_names_what_it_ignored_and_assumed(cast, admin):
    text = "date,winner,loser,Table\n2026-03-01,José,Bo,4"
    first = admin.send(file=SimpleUploadedFile("a.csv", text.encode("cp1252")))
    for said in (first, admin.change()):
        assert "“Table”" in said and "1252" in said and "José" in said


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({}, "Choose a file or paste rows"),
        ({"file": SimpleUploadedFile("a.xlsx", b"PK\x03\x04 and no more")}, "damaged"),
        ({"file": SimpleUploadedFile("a.csv", b"")}, "empty"),
        ({"upload": "x"}, "could not be read"),
    ],
)
def test_bad_input_gets_a_message(admin, sent, message):
    assert message in admin.send(**sent)


def test_a_waiting_file_goes_on_cancelling_erasing_and_after_a_day(cast, admin):
    def a_day_later():
        with time_machine.travel(timezone.now() + timedelta(hours=25)):
            uploads.drop_stale()

    for end in (lambda: admin.change(cancel=""), lambda: erasure.erase(cast.bo, HOST), a_day_later):
        admin.send(rows=ROWS)
        uploads.drop_stale()
        assert Upload.objects.exists()
        end()
        assert not Upload.objects.exists()


def test_importing_is_for_admins(cast):
    client = client_of(members.update(cast.bo, HOST, role=Member.Role.CONFIRMER))
    for url in (ADD, "/admin/ratings/import/", "/admin/ratings/import/1/undo/"):
        assert client.post(url, {"rows": ROWS}).status_code == 403
