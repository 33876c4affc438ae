"""What holds on every page holds on a doubles ladder with scores."""

from itertools import cycle

import pytest

from tests.every_page.conftest import ODD as ODD_TEXT
from tests.every_page.odd_values import ODD, failures
from tests.every_page.squash_club import SquashClub
from tests.every_page.test_text import everything_in


@pytest.fixture
def club(cast):
    return SquashClub(cast, ODD_TEXT, doubles=True)


def test_names_stay_text_and_a_visitor_sees_no_private_partner_or_score(club):
    member, visitor, named = club.client("member"), club.client("visitor"), 0
    for _, address in club.addresses():
        if address.startswith("/ladders/"):
            own, public = member.get(address), everything_in(visitor.get(address))
            text = everything_in(own)
            named += "Zebedee" in text
            assert "html" not in own["Content-Type"] or "<i-x" not in text, address
            assert not [each for each in ("Zebedee", "12–10", "12-10") if each in public], address
    assert named > 15


def test_each_parameter_takes_an_odd_value(club):
    values = cycle(ODD)
    assert failures(club, "member", lambda: [next(values)]) == []
