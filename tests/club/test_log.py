"""The log tells of each act of an admin, and outlasts what it is about."""

from ratings.accounts import services as links
from ratings.ladders import services as ladders
from ratings.ledger import audit
from ratings.ledger.actors import HOST
from ratings.members.services import erasure, members
from ratings.models import AuditEntry, Group, JoinRequest, Ladder
from tests.admin_forms import MEMBERS, act
from tests.cast import client_of, text_of
from tests.members.test_admin import everything_stored, save

GROUPS = "/admin/ratings/group/"


def log(cast):
    return text_of(client_of(cast.admin).get("/admin/ratings/record/"))


def delete(cast, address, row):
    client_of(cast.admin).post(f"{address}{row.pk}/delete/", {"post": "yes"})


def test_deleting_a_member_is_logged_and_earlier_entries_stay(cast):
    dee = members.add("Dee Dyer", cast.admin, role="admin")
    members.add("Eli Earl", dee)
    delete(cast, MEMBERS, dee)
    assert "Deleted the member. Dee Dyer (deleted) Ada Admin" in log(cast)
    assert "Added the member. Dee Dyer (deleted) Ada Admin" in log(cast)
    assert "Added the member. Eli Earl Dee Dyer (deleted)" in log(cast)


def test_an_entrys_own_address_leads_to_the_log(cast):
    members.add("Dee Dyer", cast.admin)
    address = f"/admin/ratings/record/{AuditEntry.objects.first().pk}/change/"
    assert "Added the member." in text_of(client_of(cast.admin).get(address, follow=True))


def test_a_deletion_that_is_refused_leaves_no_trace(cast):
    cast.report(cast.ann, cast.bo)
    before = list(AuditEntry.objects.values())
    delete(cast, MEMBERS, cast.ann)
    assert list(AuditEntry.objects.values()) == before


def test_deleting_a_ladder_is_logged_and_earlier_entries_stay(cast):
    blitz = ladders.create(Ladder(name="Blitz", slug="blitz"), by=cast.admin)
    delete(cast, "/admin/ratings/ladder/", blitz)
    assert "Deleted the ladder. Blitz (deleted) Ada Admin" in log(cast)
    assert "Created the ladder. Blitz (deleted) Ada Admin" in log(cast)


def test_erasure_reaches_the_name_of_a_deleted_member(cast):
    first = members.add("Dee Dyer", cast.admin, role="admin")
    members.add("Eli Earl", first)
    delete(cast, MEMBERS, first)
    erasure.erase(members.add("Dee Dyer", HOST), HOST)
    assert "Deleted the member." in log(cast)
    assert [row for row in everything_stored() if "Dyer" in row] == []


def test_a_members_privacy_and_email_are_logged_without_the_address(cast):
    save(cast, cast.ann, is_private="on", email="ann@example.org")
    client_of(cast.ann).post("/account/", {"email": "ann@example.org"})
    assert "Made the member private. Ann Archer Ada Admin" in log(cast)
    assert "Made the member no longer private. Ann Archer Ann Archer" in log(cast)
    assert log(cast).count("Changed the email address. Ann Archer") == 1
    assert "example.org" not in log(cast)


def test_groups_and_their_privacy_are_logged(cast):
    admin = client_of(cast.admin)
    admin.post(f"{GROUPS}add/", {"name": "Kids", "is_private": "on"})
    group = Group.objects.get()
    act(cast.admin, MEMBERS, "add_to_group", cast.bo, group=group.pk)
    save(cast, cast.bo)
    admin.post(f"{GROUPS}{group.pk}/change/", {"name": "Juniors"})
    delete(cast, GROUPS, group)
    assert [
        (audit.in_words(each), each.member) for each in AuditEntry.objects.filter(by=cast.admin)
    ][::-1] == [
        ("Added the group “Kids”.", None),
        ("Made the group “Kids” private.", None),
        ("Added to the group “Kids”.", cast.bo),
        ("Taken out of the group “Kids”.", cast.bo),
        ("Renamed the group “Kids” to “Juniors”.", None),
        ("Made the group “Juniors” no longer private.", None),
        ("Deleted the group “Juniors”.", None),
    ]


def test_making_a_link_and_declining_a_request_are_logged(cast):
    act(cast.admin, MEMBERS, "sign_in_links", cast.bo)
    links.ask_to_join("Dee Dyer", "")
    client_of(cast.admin).post("/admin/", {"do": f"decline {JoinRequest.objects.get().pk}"})
    assert "Made a sign-in link. Bo Baker Ada Admin" in log(cast)
    assert "Declined a request to join. Ada Admin" in log(cast)
