"""A form does what its sender last typed or ticked, and no more."""

import re

import pytest

from ratings.club import services as club
from ratings.competitions.services import events
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Adjustment, Club, Group, Ladder, Member, Season
from tests.admin_forms import MEMBERS
from tests.browsing import Tab
from tests.cast import MARCH_1, MARCH_2, MARCH_3, client_of, said, text_of
from tests.competitions.evening import Evening


def two_tabs(member, address):
    return Tab.of(member, address), Tab.of(member, address)


def test_a_members_second_tab_undoes_nothing_of_the_first(cast):
    members.update(cast.bo, HOST, role="confirmer")
    cast.seed(cast.bo, 1700)
    club.save_group(juniors := Group(name="Juniors"), HOST)
    one, other = two_tabs(cast.admin, f"{MEMBERS}{cast.bo.pk}/change/")
    rating, games = f"rating_{cast.ladder.pk}", f"games_{cast.ladder.pk}"
    one.send("name", role="member", is_private="on", groups=juniors.pk, **{rating: 1800})
    assert other.send("name", email="bo@example.org", **{games: 12}).status_code == 302
    bo = Member.objects.get(pk=cast.bo.pk)
    assert (bo.role, bo.is_private, bo.email) == ("member", True, "bo@example.org")
    assert list(bo.groups.all()) == [juniors]
    assert bo.starting_points.values_list("rating", "games").get() == (1800, 12)


@pytest.mark.parametrize(
    ("model", "typed", "field", "value"),
    [
        (Club, {"is_public": "on"}, "is_public", True),
        (Club, {"time_zone": "Europe/Oslo"}, "time_zone", "Europe/Oslo"),
        (Group, {"is_private": "on"}, "is_private", True),
        (Ladder, {"inactive_after": ""}, "inactive_after", None),
    ],
)
def test_renaming_in_an_old_tab_undoes_no_setting(cast, model, typed, field, value):
    club.save_group(Group(name="Juniors"), HOST)
    address = f"/admin/ratings/{model._meta.model_name}/{model.objects.get().pk}/change/"
    one, other = two_tabs(cast.admin, address)
    one.send(**typed)
    other.send(name="Renamed")
    assert model.objects.values_list("name", field).get() == ("Renamed", value)


def test_a_field_that_two_admins_changed_is_asked_about_once(cast):
    one, other = two_tabs(cast.admin, f"/admin/ratings/ladder/{cast.ladder.pk}/change/")
    one.send(confirmation="trust")
    answer = other.send(confirmation="opponent", name="Rapid")
    assert "changed to “It counts at once” after you opened the page" in text_of(answer)
    assert Ladder.objects.values_list("name", "confirmation").get() == ("Ladder", "trust")
    other.send()
    assert Ladder.objects.values_list("name", "confirmation").get() == ("Rapid", "opponent")


def test_my_account_undoes_nothing_that_an_admin_changed_meanwhile(cast):
    tab = Tab.of(cast.ann, "/account/")
    members.update(cast.ann, HOST, is_private=True, email="ann@club.example")
    assert "changed to “ann@club.example”" in text_of(tab.send(email="ann@example.org"))
    tab.send()
    ann = Member.objects.get(pk=cast.ann.pk)
    assert (ann.is_private, ann.email) == (True, "ann@example.org")


def test_a_k_typed_under_a_preview_is_previewed_before_it_is_applied(cast):
    tab = Tab.of(cast.admin, f"/admin/ratings/ladder/{cast.ladder.pk}/rules/")
    tab.send(k=16)
    again = text_of(tab.send("sure", k=24))
    assert "nothing is saved yet" in again
    assert "the rules will be K is 24" in again
    assert not Ladder.objects.get().timeline.changes
    tab.send("sure")
    assert Ladder.objects.get().timeline.all[-1].k == 24


def test_a_pull_typed_under_a_preview_is_previewed_before_it_is_applied(cast):
    cast.base()
    tab = Tab.of(cast.admin, f"/admin/ratings/season/close/{cast.ladder.pk}/")
    tab.send(name="Spring", pull=25)
    assert "1516.0 → 1508.0" in text_of(tab.send("sure", pull=50))
    assert not Season.objects.exists()
    tab.send("sure")
    assert Season.objects.get().pull.amount == 0.5


@pytest.mark.parametrize(("meant", "changed"), [("1", 61), ("0", 50)])
def test_ticking_a_whole_page_of_a_longer_list_asks_how_many(cast, meant, changed):
    for number in range(57):
        members.add(f"Player {number}", HOST)
    club.save_group(juniors := Group(name="Juniors", is_private=True), HOST)
    admin = client_of(cast.admin)

    def send(page, **more):
        ticked = re.findall(r'name="_selected_action" value="(\d+)"', page.content.decode())
        return admin.post(MEMBERS, {"action": "add_to_group", "_selected_action": ticked, **more})

    asked = send(admin.get(MEMBERS), index=0, select_across=0)
    assert "You ticked the 50 on this page, but the list has 61." in text_of(asked)
    send(send(asked, select_across=meant), group=juniors.pk)
    assert juniors.members.count() == changed


@pytest.mark.parametrize(("amount", "outcome"), [(-1995, "495.0"), (3600, "5100.0")])
def test_an_adjustment_keeps_a_rating_within_its_bounds(cast, amount, outcome):
    tab = Tab.of(cast.admin, "/admin/ratings/adjustment/add/")
    answer = tab.send(member="Bo Baker", amount=amount, reason="A slip of the finger")
    assert f"{outcome}. A rating is from 0 to 5000." in text_of(answer)
    assert "A slip of the finger" in tab.page
    assert not Adjustment.objects.exists()


@pytest.mark.parametrize(("before", "after"), [("fixed-32", "classic"), ("classic", "fixed-32")])
@pytest.mark.parametrize("is_finished", [True, False])
def test_how_events_are_rated_cannot_change_inside_one(cast, before, after, is_finished):
    cast.use_rules(before)
    evening = Evening(cast, [cast.ann, cast.bo], system="double")
    evening.play("first", day=MARCH_1)
    if is_finished:
        evening.play("second", day=MARCH_3)
        events.finish(evening.event, HOST)
    tab = Tab.of(cast.admin, f"/admin/ratings/ladder/{cast.ladder.pk}/rules/?preset={after}")
    assert "2 Mar 2026 falls inside “Spring Cup”" in text_of(tab.send(since=MARCH_2))
    tab.send(since=MARCH_1)
    assert "The rules are changed" in said(tab.send("sure"))


def test_a_merge_that_raises_a_role_warns_that_it_signs_out(cast):
    twin = members.add("Anne Archer", HOST, role="confirmer")
    address = f"{MEMBERS}{cast.ann.pk}/merge/{twin.pk}/"
    assert "gets a new role" in text_of(Tab.of(cast.admin, address).send(keep=cast.ann.pk))
    assert "gets a new role" not in text_of(Tab.of(cast.admin, address).send(keep=twin.pk))
