from datetime import UTC, date, datetime, timedelta

import pytest
from icalendar import Calendar

from ratings.addresses import url
from ratings.challenges import services as challenges
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.members.services import absences, erasure, members
from ratings.merging import services as merging
from ratings.models import Absence, Challenge, Match, Member
from tests.admin_forms import MEMBERS
from tests.cast import URL, client_of, said, text_of

ASKED = "This is asked once"
LINKS = ["tel:+447400123456", "https://wa.me/447400123456", "mailto:bo@example.org"]


@pytest.fixture(params=["board", "challenge"])
def address(request):
    name = "arrange_fixture" if request.param == "board" else "arrange_challenge"
    return url(name, "main", request.getfixturevalue(request.param).pk)


def share(member, audience):
    sent = {"phone": member.phone, "contact_for": audience}
    assert client_of(member).post("/account/contact/", sent).status_code == 302


def sees_bo(cast, viewer, address=None):
    page = client_of(viewer).get(address or url("contact", "main", cast.bo.pk)).content.decode()
    found = [f'href="{link}"' in page for link in LINKS]
    assert all(found) or not ("123456" in page or "bo@" in page)
    return all(found)


def test_each_audience_sees_the_number_until_the_match_is_reported(cast, address):
    assert not sees_bo(cast, cast.ann, address)
    for audience, seen in [("nobody", [0, 0]), ("members", [1, 1]), ("opponents", [1, 0])]:
        share(cast.bo, audience)
        assert [sees_bo(cast, cast.ann), sees_bo(cast, cast.cy)] == seen
    assert sees_bo(cast, cast.ann, address) and not sees_bo(cast, cast.cy, address)
    cast.report(cast.ann, cast.bo)
    assert not sees_bo(cast, cast.ann)
    assert "That match is over" in text_of(client_of(cast.ann).get(address))


def test_a_challenge_that_is_not_accepted_shows_nothing(cast):
    share(cast.bo, "opponents")
    offered = challenges.make(cast.ladder, cast.ann, cast.bo.pk)
    assert not sees_bo(cast, cast.ann)
    assert not sees_bo(cast, cast.ann, url("arrange_challenge", "main", offered.pk))


def test_in_doubles_a_partner_and_both_opponents_are_reached(cast):
    ladders.update(cast.ladder, {"doubles": True}, HOST)
    share(cast.bo, "opponents")
    seats = {"partner": cast.bo.pk, "opponent2": cast.admin.pk}
    made = challenges.accept(
        challenges.make(cast.ladder, cast.ann, cast.cy.pk, **seats).pk, cast.cy
    )
    address = url("arrange_challenge", "main", made.pk)
    assert sees_bo(cast, cast.ann, address) and sees_bo(cast, cast.admin, address)
    page = text_of(client_of(cast.cy).get(address))
    assert "You and Ada Admin play Ann Archer & Bo Baker" in page


def test_the_first_fixture_asks_once_even_if_the_answer_is_nobody(cast, address):
    ann = client_of(cast.ann)
    assert ASKED in text_of(ann.get(address))
    asking = f"/account/contact/?next={address}"
    refused = ann.post(asking, {"phone": "0740", "contact_for": "nobody"})
    assert "“0740” is not a phone number" in text_of(refused)
    assert ann.post(asking, {"phone": "07400 654321", "contact_for": "nobody"}).url == address
    assert ASKED not in text_of(ann.get(address))
    assert 'value="+44 7400 654321"' in ann.get("/account/contact/").content.decode()
    elsewhere = ann.post("/account/contact/?next=//example.org/", {"contact_for": "nobody"})
    assert elsewhere.url == "/account/contact/"


def test_an_admin_types_a_number_as_it_is_dialled(cast):
    sent = {"name": "Cy Cooper", "phone": "(020) 7946 0018"}
    client_of(cast.admin).post(f"{MEMBERS}{cast.cy.pk}/change/", sent)
    assert Member.objects.get(pk=cast.cy.pk).phone == "+442079460018"


def test_either_player_notes_the_time_and_both_get_it_as_a_calendar_file(cast, address):
    members.update(cast.bo, HOST, name="Bo; END:VEVENT, \\Baker")
    ann, bo = client_of(cast.ann), client_of(cast.bo)
    file = address.removesuffix("arrange/") + "match.ics"
    assert ann.get(file).url == address
    assert "Thu 2 Apr, 19:00" in said(ann.post(address, {"agreed_at": "2026-04-02T19:00"}))
    [first] = Calendar.from_ical(bo.get(file).content).walk("VEVENT")
    assert first["dtstart"].dt == datetime(2026, 4, 2, 18, tzinfo=UTC)
    assert set(first["summary"].split(" against ")) == {"Ann Archer", "Bo; END:VEVENT, \\Baker"}
    bo.post(address, {"agreed_at": "2026-04-03T00:30"})
    assert "Fri 3 Apr, 00:30" in text_of(ann.get(address))
    assert Calendar.from_ical(ann.get(file).content).walk("VEVENT")[0]["uid"] == first["uid"]
    assert client_of(cast.cy).get(file).status_code == 404
    assert "Add to my calendar" not in said(ann.post(address, {"agreed_at": ""}))


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("2026-03-31T23:30", "That day is over"),
        ("2026-04-16T00:30", "has to be played by 15 Apr 2026"),
        ("2026-10-25T01:30", "may be ambiguous"),
        ("0001-01-01T00:00", "That day is over"),
        ("9999-12-31T23:59", "has to be played by"),
    ],
)
def test_a_time_that_cannot_be_is_refused(cast, challenge, when, cause):
    address = url("arrange_challenge", "main", challenge.pk)
    assert cause in text_of(client_of(cast.ann).post(address, {"agreed_at": when}))
    assert Challenge.objects.get().agreed_at is None


def mark(member, first, last):
    sent = {"first_day": f"2026-{first}", "last_day": f"2026-{last}"}
    return said(client_of(member).post("/account/away/", sent))


def test_days_away_are_shown_to_opponents_and_stop_challenges_while_they_last(cast, board, clock):
    stretch = "Away from 2 Apr 2026 to 6 Apr 2026"
    assert "before the first" in mark(cast.bo, "04-04", "04-02")
    mark(cast.bo, "04-02", "04-04")
    assert stretch in mark(cast.bo, "04-05", "04-06")
    contact = url("contact", "main", cast.bo.pk)
    share(cast.bo, "members")
    assert stretch in text_of(client_of(cast.ann).get(url("arrange_fixture", "main", board.pk)))
    assert "Away" not in text_of(client_of(cast.cy).get(contact))
    assert "Bo Baker" in text_of(client_of(cast.cy).get(f"{URL}challenges/new/"))
    clock.shift(timedelta(5))
    assert "Bo Baker" not in text_of(client_of(cast.cy).get(f"{URL}challenges/new/"))
    with pytest.raises(Refused, match="Bo Baker is away"):
        challenges.make(cast.ladder, cast.cy, cast.bo.pk)
    client_of(cast.cy).post("/account/away/", {"remove": Absence.objects.get().pk})
    client_of(cast.bo).post("/account/away/", {"remove": Absence.objects.get().pk})
    assert challenges.make(cast.ladder, cast.cy, cast.bo.pk)


def test_a_merge_keeps_the_number_and_days_away_and_shows_them_to_no_more_people(cast):
    share(cast.bo, "opponents")
    share(cast.ann, "members")
    absences.mark(cast.bo, cast.today, cast.today, HOST)
    kept = merging.merge(cast.ann, cast.bo, HOST)
    assert (kept.phone, kept.contact_for) == ("+447400123456", "opponents")
    assert Absence.objects.get().member == kept


def test_someone_who_left_is_not_reached_and_is_asked_again_on_return(cast):
    share(cast.bo, "members")
    absences.mark(cast.bo, cast.today, date(2026, 5, 1), HOST)
    members.leave(cast.bo, HOST)
    assert not sees_bo(cast, cast.ann) and not Absence.objects.exists()
    members.come_back(cast.bo, HOST)
    assert not sees_bo(cast, cast.ann)


def test_erasing_takes_the_number_wherever_and_however_it_was_typed(cast):
    gone = ["07400 123456", "+44 (0)7400 123-456", "(07400) 12 34 56", "00447400123456"]
    kept = ["07400 123457", "074001234567"]
    games = [cast.play(cast.ann, cast.cy, note=f"Ring {each}.") for each in gone + kept]
    erasure.erase(cast.bo, HOST)
    left = [f"Former member {cast.bo.pk}"] * len(gone) + kept
    assert [Match.objects.get(pk=each.pk).note for each in games] == [f"Ring {x}." for x in left]
    assert Member.objects.get(pk=cast.bo.pk).phone == ""
