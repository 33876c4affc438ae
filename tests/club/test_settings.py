from datetime import UTC, datetime

import pytest
import time_machine

from ratings.models import Adjustment, Club, Ladder, Match
from tests.cast import MARCH_1, MARCH_2, URL, client_of, said, text_of

LADDERS = "/admin/ratings/ladder/"
ADJUSTMENTS = "/admin/ratings/adjustment/"
SETTINGS = {"start_rating": 1500, "confirmation": "admin", "inactive_after": 90, "sport": "chess"}


@pytest.fixture
def admin(cast):
    return client_of(cast.admin)


def test_a_new_starting_rating_rerates_everything_and_is_logged(cast, admin):
    cast.base()
    changed = SETTINGS | {"name": "Ladder", "slug": "main", "start_rating": 1000}
    admin.post(f"{LADDERS}{cast.ladder.pk}/change/", changed)
    assert cast.ratings() == [1016.00, 1000.74, 983.26]
    log = text_of(admin.get("/admin/ratings/record/"))
    assert "Changed “starting rating” from 1500 to 1000. Ladder Ada Admin" in log


def test_a_second_ladder_has_its_own_rules_and_ratings(cast, admin):
    cast.base()
    admin.post(f"{LADDERS}add/", SETTINGS | {"name": "Blitz", "slug": "blitz", "preset": "fide"})
    assert Ladder.objects.get(slug="blitz").timeline.first.newcomer_k == 40
    assert "Nobody is ranked yet" in text_of(admin.get("/ladders/blitz/"))
    assert b'href="/ladders/blitz/"' in admin.get(URL).content


def test_adaptive_doubles_is_refused_on_the_form(admin):
    asked = SETTINGS | {"name": "Pairs", "slug": "pairs", "preset": "adaptive", "doubles": "on"}
    assert "singles only" in text_of(admin.post(f"{LADDERS}add/", asked))
    assert Ladder.objects.count() == 1


def test_a_ladder_with_results_cannot_be_deleted(cast, admin):
    cast.base()
    page = admin.post(f"{LADDERS}{cast.ladder.pk}/delete/", {"post": "yes"})
    assert "has confirmed results" in said(page)
    assert Match.objects.count() == 2


def test_an_adjustment_takes_its_place_in_the_ledger_and_can_be_removed(cast, admin):
    cast.play(cast.ann, cast.bo, day=MARCH_2)
    asked = {"ladder": cast.ladder.pk, "member": "bo baker", "kind": "points", "amount": 200}
    admin.post(f"{ADJUSTMENTS}add/", asked | {"on": MARCH_1, "reason": "County champion"})
    assert cast.ratings(cast.ann, cast.bo) == [1524.31, 1675.69]
    assert "County champion" in text_of(client_of(cast.bo).get(f"{URL}players/{cast.bo.pk}/"))

    admin.post(f"{ADJUSTMENTS}{Adjustment.objects.get().pk}/delete/", {"post": "yes"})
    assert cast.ratings(cast.ann, cast.bo) == [1516, 1484]


@time_machine.travel(datetime(2026, 3, 1, 20, tzinfo=UTC))
def test_today_is_the_clubs_own_and_a_new_time_zone_moves_no_game(cast, admin):
    played = cast.play(cast.ann, cast.bo)
    admin.post("/admin/ratings/club/1/change/", {"name": "Kiwis", "time_zone": "Pacific/Auckland"})
    assert Club.current().today == MARCH_2
    client_of(cast.ann).post(f"{URL}report/", {"opponent": cast.cy.pk, "result": "win"})
    assert Match.objects.pending().get().played_on == MARCH_2
    assert Match.objects.get(pk=played.pk).played_on == MARCH_1
