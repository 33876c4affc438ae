import pytest

from ratings.elo.steps import LOSS
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import members
from ratings.models import Match
from ratings.seasons import services as seasons
from tests.admin_forms import MATCHES, amend, decide
from tests.cast import MARCH_2, MARCH_3, client_of, said, text_of
from tests.page_forms import Forms


def press(client, address, page, **button):
    forms = Forms(page.content.decode(), {}).posts()
    return client.post(address, next(sent for _, sent in forms if button.items() <= sent.items()))


def test_a_void_result_is_restored_to_its_place_after_a_preview(cast):
    first, _ = cast.base()
    matches.void(first.pk, cast.admin)
    admin, address = client_of(cast.admin), f"{MATCHES}{first.pk}/change/"
    preview = press(admin, address, admin.get(address), do="restore")
    assert "Who will move if you restore it" in text_of(preview)
    assert cast.ratings() == [1500, 1516, 1484]
    assert "Restored." in said(press(admin, address, preview, do="restore"))
    assert cast.ratings() == [1516.00, 1500.74, 1483.26]
    log = text_of(admin.get("/admin/ratings/record/"))
    assert "Voided a result of 1 Mar 2026" in log and "Restored a result of 1 Mar 2026" in log


@pytest.mark.parametrize("status", ["rejected", "withdrawn"])
def test_only_an_admins_own_act_can_be_taken_back(cast, status):
    match = cast.report(cast.ann, cast.bo)
    if status == "rejected":
        decide(cast.admin, "reject", match)
    else:
        reports.withdraw(match.pk, cast.ann)
    amend(cast.admin, Match.objects.get(), "restore")
    assert cast.ratings(cast.ann) == [1516 if status == "rejected" else 1500]


def test_someone_who_only_confirms_cannot_restore(cast):
    void = matches.void(cast.play(cast.ann, cast.bo).pk, HOST)
    assert amend(members.add("Connie", HOST, role="confirmer"), void, "restore").status_code == 403


def test_correcting_a_disputed_report_settles_it(cast):
    match = cast.report(cast.ann, cast.bo)
    reports.dispute(match.pk, "I won", cast.bo)
    amend(cast.admin, Match.objects.get(), result=LOSS, sure=False)
    assert not Match.objects.waiting()
    assert cast.ratings() == [1484, 1516, 1500]


def test_voiding_a_disputed_result_settles_it(cast):
    match = cast.play(cast.ann, cast.bo)
    reports.dispute(match.pk, "We never played", cast.bo)
    amend(cast.admin, Match.objects.get(), "void")
    assert "No result waits" in text_of(client_of(cast.admin).get("/admin/"))


def test_a_score_that_contradicts_its_result_is_pointed_out(cast):
    cast.report(cast.ann, cast.bo, score="1-3")
    assert "Odd score: 1-3" in text_of(client_of(cast.admin).get("/admin/"))


@pytest.mark.parametrize(("since", "is_warned"), [(MARCH_2, True), (MARCH_3, False)])
def test_new_rules_that_reach_into_a_closed_season_say_so(cast, since, is_warned):
    cast.base()
    seasons.close(cast.ladder, "Winter", MARCH_2, after=None, by=HOST)
    admin, address = client_of(cast.admin), f"/admin/ratings/ladder/{cast.ladder.pk}/rules/"
    [(_, sent)] = Forms(admin.get(f"{address}?preset=fide").content.decode(), {}).posts()
    preview = text_of(admin.post(address, sent | {"since": since}))
    assert "Who will move" in preview
    assert ("This reaches into “Winter”" in preview) == is_warned


def test_restoring_a_result_that_has_been_entered_again_asks_first(cast):
    void = matches.void(cast.play(cast.ann, cast.bo).pk, cast.admin)
    again = cast.play(cast.ann, cast.bo)
    assert "Is it already in?" in text_of(amend(cast.admin, void, "restore"))
    assert cast.ratings(cast.ann) == [1516]
    admin, address = client_of(cast.admin), f"{MATCHES}{void.pk}/change/"
    preview = amend(cast.admin, void, "restore", sure=False, answer=f"another {again.pk}")
    press(admin, address, preview, do="restore")
    assert cast.ratings(cast.ann) == [1530.53]
