from datetime import timedelta
from html.parser import HTMLParser

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from ratings.models import Import, Ladder, Match, Member, Upload
from ratings.services import erasure, members
from ratings.services.actors import HOST
from ratings.services.imports import uploads
from tests.cast import client_of, text_of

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
        if tag == "input" and (has.get("type") != "checkbox" or "checked" in has):
            self.values[has["name"]] = [has.get("value", "on" if "checked" in has else "")]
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


@pytest.fixture
def admin(cast):
    return Admin(cast.admin)


def test_pasted_rows_are_previewed_imported_once_and_undone(cast, admin):
    said = admin.send(rows=ROWS)
    assert "2 new games" in said and "Bo Bakker is new is Bo Baker" in said
    said = admin.change(**{"same:Bo Bakker": "Bo Baker"}, sure="")
    assert "Nothing is imported yet" in said and "Bo Baker 1501 2" in said
    assert not Match.objects.exists()
    form = Fields(admin.page).values
    assert "Imported: 2 new games" in admin.send(**form, sure="")
    assert "has been imported" in admin.send(**form, sure="")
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
    said = admin.change(name="Old games", rules="fixed-16")
    assert "Line 2: Ed is in the game twice" in said and "Import, skipping 1 row" in said
    assert "<i>" not in admin.page.text and Ladder.objects.count() == 1
    admin.change(sure="")
    game = Match.objects.get()
    assert (game.ladder.slug, game.played_on.month, game.player1.name) == ("old-games", 2, "<i>Di")


def test_a_column_can_be_read_another_way(cast, admin):
    admin.send(rows=ROWS)
    assert "Too many columns" in admin.change(column=["date", "date", "loser"])
    admin.change(column=["date", "loser", "winner"])
    admin.change(sure="")
    assert cast.ratings(cast.ann) == [1484]


def test_a_list_with_ratings_is_always_asked_what_they_mean(cast, admin):
    assert "Say what the ratings mean" in admin.send(rows="name,elo\nDee,1700", subject="members")
    assert "Say what the ratings mean" in admin.change(sure="")
    assert "Dee 1700" in admin.change(meaning="stand")
    admin.change(sure="")
    assert Member.objects.named("Dee").adjustments.get().day == cast.today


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
