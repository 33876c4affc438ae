"""The admin speaks to a volunteer, in the club's words."""

import pytest

from ratings.club import services as club
from ratings.competitions.services import events
from ratings.elo.steps import LOSS
from ratings.ledger.actors import HOST
from ratings.members.services import members, sign_in
from ratings.models import Event, Group
from tests.admin_forms import MEMBERS, act, amend
from tests.cast import client_of, text_of


@pytest.fixture
def admin(cast):
    return client_of(cast.admin)


@pytest.mark.parametrize(
    ("topic", "advice"),
    [
        ("match", "No results yet"),
        ("event", "No events yet"),
        ("group", "No groups yet"),
        ("link", "No link is in use"),
        ("import", "Nothing has been imported"),
        ("adjustment", "No rating has been moved"),
    ],
)
def test_an_empty_list_gives_advice_and_has_no_idle_controls(admin, topic, advice):
    page = text_of(admin.get(f"/admin/ratings/{topic}/"))
    assert advice in page
    assert not any(control in page for control in ("Search", "Filter", "With the ticked"))


def test_a_search_that_finds_nothing_offers_the_way_back(admin):
    assert "Nothing matches. See the whole list" in text_of(admin.get(f"{MEMBERS}?q=zzz"))


def test_adding_saving_and_deleting_are_each_told_once(admin):
    def told(address, **data):
        page = admin.post(f"/admin/ratings/group/{address}/", data, follow=True)
        return [str(each) for each in page.context["messages"]]

    assert told("add", name="Juniors") == ["Added: Juniors."]
    pk = Group.objects.get().pk
    assert told(f"{pk}/change", name="Cadets") == ["Saved: Cadets."]
    asking = text_of(admin.get(f"/admin/ratings/group/{pk}/delete/"))
    assert "Delete “Cadets”? Its members stay in the club." in asking
    assert told(f"{pk}/delete", post="yes") == ["Deleted: Cadets."]
    assert told(f"{pk}/change", name="Cadets") == ["That is not here any more."]


def test_an_action_without_ticks_says_what_to_do(admin):
    page = admin.post(MEMBERS, {"action": "leave", "index": 0}, follow=True)
    assert "Nothing was done. Tick some rows" in text_of(page)


def test_the_list_shows_who_is_private_by_choice_or_by_group(cast, admin):
    club.save_group(juniors := Group(name="Juniors", is_private=True), HOST)
    members.update(cast.ann, HOST, is_private=True)
    act(cast.admin, MEMBERS, "add_to_group", cast.bo, group=juniors.pk)
    listed = {
        name: "Private" in text_of(admin.get(f"{MEMBERS}?q={name}"))
        for name in ("Archer", "Baker", "Cooper")
    }
    assert listed == {"Archer": True, "Baker": True, "Cooper": False}


@pytest.mark.parametrize(
    ("site", "is_warned"), [("http://127.0.0.1:8000", True), ("http://192.168.1.20:8000", False)]
)
def test_links_that_no_phone_can_open_come_with_a_warning(cast, admin, settings, site, is_warned):
    settings.PUBLIC_URL = site
    [link] = sign_in.sign_in_links([cast.ann], HOST)
    sheet = text_of(admin.get(f"/admin/ratings/link/sheet/?links={link.pk}"))
    assert ("open only on this computer" in sheet) == is_warned


def test_a_correction_says_what_the_result_becomes(cast):
    first, _ = cast.base()
    preview = text_of(amend(cast.admin, first, sure=False, result=LOSS, score="1-3"))
    assert "It becomes: Ann Archer lost to Bo Baker, 1 Mar 2026, rated, 1-3" in preview


def test_a_new_event_starts_from_the_settings_of_the_last(cast, admin):
    def has_colours():
        return admin.get("/admin/ratings/event/add/").context["adminform"].form["colours"].value()

    assert has_colours()
    events.create(Event(ladder=cast.ladder, name="Tuesday", colours=False), HOST)
    assert not has_colours()
