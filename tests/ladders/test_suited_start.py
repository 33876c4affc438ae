from io import StringIO

import pytest
from django.core.management import call_command

from ratings.ladders.queries.starts import suited_start
from ratings.ledger.actors import HOST
from ratings.members.services import members
from tests.browsing import Tab
from tests.cast import said, text_of


def seed(cast, *ratings):
    for member, rating in zip((cast.ann, cast.bo, cast.cy), ratings, strict=False):
        cast.seed(member, rating)


@pytest.mark.parametrize(
    ("seeds", "offer"),
    [
        ((400, 640, 900), 650),
        ((2000, 2730, 3500), 2750),
        ((1200, 1850, 2300), None),
        ((400,), None),
    ],
)
def test_a_start_is_offered_only_far_from_the_seeds(cast, seeds, offer):
    seed(cast, *seeds)
    suited = suited_start(cast.ladder)
    assert (suited and suited.rating) == offer


def test_a_few_strong_guests_set_no_scale(cast):
    seed(cast, 2200, 2300, 2400)
    for n in range(7):
        cast.play(cast.ann, members.add(f"Regular {n}", HOST))
    assert suited_start(cast.ladder) is None


def test_ratings_from_a_list_count_as_seeds(cast, tmp_path):
    cast.base()
    (sheet := tmp_path / "list.csv").write_text(
        "name,rating\nAnn Archer,400\nBo Baker,600\nCy Cooper,900\n"
    )
    call_command("import_members", str(sheet), "--as-of", "2026-03-03", stdout=StringIO())
    assert suited_start(cast.ladder).rating == 600


def test_the_offer_shows_who_moves_and_then_rates_again(cast):
    seed(cast, 400, 650, 900)
    cast.play(cast.admin, cast.bo)
    tab = Tab.of(cast.admin, f"/admin/ratings/ladder/{cast.ladder.pk}/change/")
    assert "run from 400 to 900, but anyone without one starts on 1500" in tab.page
    assert "Ada Admin 1500.2 → 666.0" in text_of(tab.send("start_rating"))
    assert cast.ratings(cast.admin) == [1500.24]
    after = said(tab.send("sure"))
    assert "Newcomers start on 650." in after and "Seeded ratings run" not in after
    cast.ladder.refresh_from_db()
    assert cast.ratings(cast.admin, cast.bo) == [666, 634]
