import pytest
from django.core.management import CommandError

from ratings import phones
from ratings.club import services as club
from ratings.errors import Refused
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Group, Import, Member

LONDON, BERLIN = "Europe/London", "Europe/Berlin"
HEADER = "Name,Emergency phone,Mobile,Class"


@pytest.mark.parametrize(
    ("zone", "typed", "stored"),
    [
        (LONDON, "07400 123456", "+447400123456"),
        (LONDON, "\u202a+44 (0)7400 123456\u202c", "+447400123456"),
        (LONDON, "'07400123456", "+447400123456"),
        (LONDON, "7400123456", "+447400123456"),
        (LONDON, "7400123456.0", "+447400123456"),
        (LONDON, "447400123456", "+447400123456"),
        (LONDON, "33612345678", "+33612345678"),
        (LONDON, "0033 6 12 34 56 78", "+33612345678"),
        (BERLIN, "1711234567", "+491711234567"),
        ("Europe/Rome", "236618300", "+390236618300"),
        ("Europe/Paris", "06.12.34.56.78", "+33612345678"),
        ("America/New_York", "6468123456", "+16468123456"),
        ("UTC", "+447400123456", "+447400123456"),
    ],
)
def test_a_number_is_read_as_people_and_spreadsheets_write_it(zone, typed, stored):
    assert phones.read(typed, zone) == stored


@pytest.mark.parametrize(
    ("zone", "typed", "cause"),
    [
        (LONDON, "4.474E+11", "a spreadsheet has shortened"),
        (LONDON, "740012345", "is not a phone number"),
        (LONDON, "07400 123456 or 07400 123457", "is not one phone number"),
        (BERLIN, "-907779", "is not one phone number"),
        (BERLIN, "33612345678", r"as \+33 6 12 34 56 78 or as \+49 "),
        (BERLIN, "4915123456789", "may have lost a 0 or a"),
        ("UTC", "7400123456", "country code"),
    ],
)
def test_a_number_that_could_become_a_wrong_one_is_refused(zone, typed, cause):
    with pytest.raises(Refused, match=cause):
        phones.read(typed, zone)


def listed():
    return {
        each.name: (each.phone, *each.groups.values_list("name", flat=True))
        for each in Member.objects.all()
    }


def undo(desk):
    desk.run("undo_import", Import.objects.order_by("pk").first().pk)


def test_a_list_brings_numbers_and_groups_and_undo_takes_them_back(desk):
    club.update({"time_zone": LONDON}, HOST)
    club.save_group(old := Group(name="Year 4"), HOST)
    members.update(members.add("Ann", HOST, phone="+447400111111"), HOST, groups=[old])
    members.add("Bo", HOST)
    members.add("Dee", HOST, contact_for="members")
    before = listed()
    rows = ["Ann,999,07400 222222,5B", "Bo,,7400123456,year 4", "Cy,,+33612345678,5b"]
    rows += ["Cy,,,Year 4", "Dee,,07400 333333,-"]
    told = desk.members(rows, header=HEADER)
    assert "7400123456 is read as +44 7400 123456" in " ".join(told.split())
    assert listed() == {
        "Ann": ("+447400111111", "5B", "Year 4"),
        "Bo": ("+447400123456", "Year 4"),
        "Cy": ("+33612345678", "5B", "Year 4"),
        "Dee": ("",),
    }
    assert Group.objects.get(name="5B").is_private
    assert "Nothing new" in desk.members(rows, header=HEADER)
    undo(desk)
    assert listed() == before and list(Group.objects.all()) == [old]


def test_a_group_goes_with_the_last_import_that_filled_it_and_a_changed_number_stays(desk):
    desk.members(["Ann,,+447400123456,5B"], header=HEADER)
    desk.members(["Bo,,,5B"], header=HEADER)
    members.update(Member.objects.get(name="Ann"), HOST, phone="+447400111111")
    undo(desk)
    assert listed() == {"Ann": ("+447400111111",), "Bo": ("", "5B")}
    undo(desk)
    assert not Group.objects.exists()


def test_a_bad_number_names_its_line_and_nothing_is_imported(desk):
    with pytest.raises(CommandError, match=r"(?s)ine 3.*4\.474E\+11"):
        desk.members(["Ann,,+447400123456,5B", "Bo,,4.474E+11,5B"], header=HEADER)
    assert not (Member.objects.exists() or Group.objects.exists())
