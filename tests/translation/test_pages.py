"""Every page, in a language other than English."""

import re

import pytest
from django.utils import translation
from django.utils.translation import trans_real

from ratings.members.services.erasure import FREE_TEXT
from ratings.models import AuditEntry, Group, JoinRequest, Member
from tests.cast import URL, text_of
from tests.furnished import Furnished
from tests.translation.pseudo import LANGUAGE, Pseudo, Readable

ASKING = {"Accept-Language": LANGUAGE}
# The same in every language.
NEUTRAL = r"\b(CSV|TSV|XLSX|PGN|TRF|JSON|Excel|Gacrux|FIDE|UTC)\b|\S+@\S+|\S*/\S+"


@pytest.fixture
def club(cast, settings, monkeypatch):
    settings.LANGUAGES = [*settings.LANGUAGES, (LANGUAGE, "Pseudo")]  # This drops the catalogues.
    monkeypatch.setitem(trans_real._translations, LANGUAGE, Pseudo(LANGUAGE))
    yield Furnished(cast)
    translation.deactivate()


def typed():
    """What the club's own people wrote, longest first."""
    columns = {**FREE_TEXT, Member: ["name"], Group: ["name"], JoinRequest: ["name"]}
    texts = {
        text
        for table, names in columns.items()
        for name in names
        for text in table.objects.values_list(name, flat=True)
        if text and isinstance(text, str)
    }
    texts.update(each.values["before"] for each in AuditEntry.objects.filter(values__field="name"))
    texts.update(word for name in Member.objects.values_list("name") for word in name[0].split())
    return "|".join(rf"\b{re.escape(each)}" for each in sorted(texts, key=len, reverse=True))


@pytest.mark.parametrize("who", ["visitor", "member", "screen", "admin"])
def test_no_page_has_text_that_cannot_be_translated(club, who):
    client, excused, found, pages = club.client(who), f"{NEUTRAL}|{typed()}", {}, 0
    for _, address in club.addresses():
        response = client.get(address, headers=ASKING)
        if "html" in response["Content-Type"] and response.content:
            pages += 1
            for text in Readable(response.content.decode()).texts:
                rest = re.sub(excused, "", re.sub(r"⟦[^⟧]*⟧", " | ", text))
                if re.search("[A-Za-z]{2}", rest):
                    found.setdefault(" ".join(rest.split())[:70], address)
    assert not found, "\n".join(f"{address}: {text}" for text, address in found.items())
    assert pages > 15


@pytest.mark.parametrize("who", ["visitor", "member", "admin"])
def test_two_readers_never_get_each_others_language(club, who):
    english, other = club.client(who), club.client(who)
    for _, address in club.addresses():
        other.get(address, headers=ASKING)
        assert "⟦".encode() not in english.get(address).getvalue(), address


def test_dates_and_numbers_take_the_readers_form_and_files_do_not(club):
    match = club.cast.play(club.rival, club.junior)
    client = club.client("member")
    address = f"{URL}results/{match.pk}/"
    assert re.search(r"\d{4}\.\d+ → \d{4}\.\d", text_of(client.get(address)))
    assert re.search(r"\d{4},\d+ → \d{4},\d", text_of(client.get(address, headers=ASKING)))
    for _, address in club.addresses():
        if address.endswith((".csv", ".tsv", ".pgn", ".trf", "standings.json")):
            translated = client.get(address, headers=ASKING).getvalue()
            assert translated == client.get(address).getvalue(), address
