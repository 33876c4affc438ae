"""What people type stays text, and what is private stays so."""

import csv
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest

from ratings.ledger.actors import HOST
from ratings.members.services import absences, members
from ratings.models import Member
from tests.cast import URL, text_of


def everything_in(response):
    body = response.getvalue()
    if body.startswith(b"PK"):
        with ZipFile(BytesIO(body)) as workbook:
            body = b"".join(map(workbook.read, workbook.namelist()))
    return f"{response.headers} {body.decode(errors='replace')}"


@pytest.mark.parametrize("who", ["visitor", "member", "screen", "admin"])
def test_markup_quotes_and_formulas_stay_text(club, who):
    client, shown = club.client(who), 0
    for _, address in club.addresses():
        response = client.get(address)
        kind, text = response["Content-Type"], everything_in(response)
        if "html" in kind:
            assert "<i-x" not in text and "\"'onx" not in text and "'onx" not in text, address
            assert "onx=49" not in text and "&amp;lt;" not in text, address
            shown += "&lt;i-x&gt;" in text
        elif "csv" in kind:
            cells = [cell for row in csv.reader(StringIO(text)) for cell in row]
            assert not [cell for cell in cells if cell.startswith("=")], address
        elif "sheet" in kind:
            assert "<f>" not in text, address
    assert shown > 15


def test_a_visitor_gets_no_private_name_note_or_email_even_just_after_a_member(club):
    member, visitor = club.client("member"), club.client("visitor")
    junior = club.junior.pk
    assert "Zebedee" in text_of(member.get(URL))
    addresses = [address for _, address in club.addresses()] + [
        f"{URL}?as_of={club.cast.today}", f"{URL}?q=zeb", f"{URL}?show=unranked",
        f"{URL}?group={club.junior.groups.get().pk}", f"{URL}players/{junior}/",
        f"{URL}players/{junior}/history.csv", f"{URL}players/{club.me.pk}/?against={junior}",
        f"{URL}players/{club.me.pk}/versus/{junior}/", f"{URL}what-if/?player={junior}",
        f"{URL}what-if/?opponent={junior}", f"{URL}what-if/?opponent_search=zeb",
    ]  # fmt: skip
    for address in addresses:
        if address != "/account/":
            assert "@example.org" not in everything_in(member.get(address)), address
        got = everything_in(visitor.get(address))
        assert not [word for word in ("Zebedee", "Zed", "@example.org") if word in got], address
    assert "Private member" in text_of(visitor.get(URL))
    assert "Nobody here is called" in text_of(visitor.get(URL, {"q": "zeb"}))


def test_visitors_and_the_screen_get_no_number_or_days_away_whatever_members_share(club):
    for each in Member.objects.current():
        members.update(each, HOST, phone="+447400123456", contact_for="members")
        absences.mark(each, club.cast.today, club.cast.today, HOST)
    words, seen = {"447400123456", "7400 123456", "Away on", "@example.org"}, {}
    for who in ("member", "visitor", "screen"):
        client = club.client(who)
        got = "".join(everything_in(client.get(address)) for _, address in club.addresses())
        seen[who] = {word for word in words if word in got}
    assert seen == {"member": words, "visitor": set(), "screen": set()}
