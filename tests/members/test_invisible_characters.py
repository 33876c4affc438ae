"""Invisible characters tell no names apart and move no text."""

from datetime import date
from hashlib import sha256
from io import StringIO

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.test import Client

from ratings import names
from ratings.elo import places
from ratings.models import Alias, Match, Member
from tests.admin_forms import MEMBERS
from tests.cast import client_of, text_of
from tests.first_release import opened
from tests.furnished import Furnished
from tests.members.test_admin import save

DIRECTION = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
INVISIBLE = "\ufe0f\u034f\u3164\u2800\u202e\u115f\uffa0\u180b\u17b4\U000e0100\u200b\u00ad"
DAY = date(2026, 3, 1)


def test_they_make_no_second_member_and_no_blank_one(cast):
    for letter in INVISIBLE:
        assert "already" in text_of(save(cast, name=f"Ann{letter} Archer"))
        assert save(cast, name=letter * 2).status_code == 200
    assert Member.objects.count() == 4


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("\u202eDee Dyer", "Dee Dyer"),
        ("\u3164Dee\u2800Dyer", "Dee Dyer"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("ශ්\u200dරී", "ශ්\u200dරී"),
        ("葛\U000e0100城", "葛\U000e0100城"),
        ("Dee \u2764\ufe0f\u200d🔥", "Dee \u2764\ufe0f\u200d🔥"),
    ],
)
def test_a_name_keeps_only_those_that_its_script_needs(cast, typed, stored):
    save(cast, name=typed)
    assert Member.objects.latest("pk").name == stored
    assert stored in text_of(client_of(cast.admin).get(MEMBERS))


def test_no_text_reverses_a_line_of_any_page(cast):
    club = Furnished(cast, f"Odd{DIRECTION}")
    admin, shown = club.client("admin"), 0
    for _, address in club.addresses():
        response = admin.get(address)
        if "html" in response["Content-Type"]:
            assert not set(DIRECTION) & set(response.text), address
            shown += "OddClub" in response.text
    assert shown > 15


def fill(old):
    """Two Anns, who look alike. Cy was once called Sam, and so, it seems, was Bo."""
    old.add("Club", pk=1)
    ladder = old.ladder()
    old.member("Ada", role="admin")
    second = old.member("Ann Lee\ufe0f", password=make_password("the second"))
    first = old.member("Ann Lee", password=make_password("the first"))
    bo, cy = old.member("\u202eBo\u2800Baker"), old.member("Cy \u2764\ufe0f")
    old.member("\u3164", password=make_password("the blank"))
    for member, name in [(bo, "Sam\u034f"), (cy, "Sam"), (bo, "Robert\ufe0f")]:
        old.add("Alias", member=member, name=name, key=names.keys_ever(name)[-1])
    erased = old.member("Former member 9", is_erased=True, left_on=DAY)
    old.add("FormerName", member=erased, digest=sha256("eve\u2800gone\ufe0f".encode()).hexdigest())
    for number, (one, two) in enumerate([(first, bo), (second, cy), (erased, cy)], 1):
        game = {"player1": one, "player2": two, "result": 1, "played_on": DAY}
        old.add("Match", ladder=ladder, status="confirmed", place=places.on(DAY) + number, **game)


@pytest.mark.parametrize("way", ["database", "backup"])
def test_an_upgrade_keeps_members_whose_names_match(db, tmp_path, way):
    with opened(way, fill, tmp_path):
        stored = dict(Member.objects.values_list("name", "key"))
        assert stored.keys() == {
            "Ada", "Ann Lee", "Ann Lee\ufe0f (2)", "Bo Baker", "Cy \u2764\ufe0f", "Member (2)",
            "Former member 9",
        }  # fmt: skip
        assert all(key == names.key(name) for name, key in stored.items())
        assert dict(Alias.objects.values_list("key", "member__name")) == {
            "sam": "Cy \u2764\ufe0f",
            "robert": "Bo Baker",
        }

        for typed, password, name in [
            ("Ann Lee", "the first", "Ann Lee"),
            ("Ann Lee", "the second", "Ann Lee\ufe0f (2)"),
            ("Ann Lee\ufe0f", "the second", "Ann Lee\ufe0f (2)"),
            ("\u3164", "the blank", "Member (2)"),
        ]:
            (phone := Client()).post("/sign-in/", {"name": typed, "password": password})
            assert f"Signed in as {name} Email" in text_of(phone.get("/account/"))

        (file := tmp_path / "games.csv").write_text(
            f"date,winner,loser\n{DAY},Ann Lee,Bo\u2800Baker\n{DAY},Ann Lee\ufe0f,Cy \u2764\ufe0f\n"
            f"{DAY},Eve\u2800Gone\ufe0f,Cy \u2764\ufe0f\n",
            encoding="utf-8",
        )
        call_command("import_results", str(file), stdout=StringIO())
        assert (Match.objects.count(), Member.objects.count()) == (3, len(stored))

        admin = client_of(Member.objects.named("Ada"))
        first, second = map(Member.objects.named, ("Ann Lee", "Ann Lee (2)"))
        merge = f"{MEMBERS}{first.pk}/merge/{second.pk}/"
        for address in (MEMBERS, "/admin/"):
            assert admin.get(address).text.count("/merge/") == 1
            assert merge in admin.get(address).text
        admin.post(merge, {"keep": first.pk, "sure": ""})
        assert Match.objects.of(first.pk).count() == 2
        assert "/merge/" not in admin.get(MEMBERS).text


def test_renaming_the_second_ends_the_offer(cast):
    Member.objects.filter(pk=cast.bo.pk).update(
        name="Ann Archer (2)", key="annarcher2", is_numbered=True
    )
    save(cast, name="Dee")
    assert "Are they one person?" in text_of(client_of(cast.admin).get(MEMBERS))
    save(cast, cast.bo, name="Ann Archer (junior)")
    assert "Are they one person?" not in text_of(client_of(cast.admin).get(MEMBERS))
