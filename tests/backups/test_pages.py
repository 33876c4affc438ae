from io import BytesIO

import pytest
from django.test import Client

from ratings.accounts import services as links
from ratings.ledger.actors import HOST
from ratings.members.services import members, sign_in
from ratings.models import Club, Link, Match, Member
from tests.backups.archives import made, unpacked
from tests.cast import client_of, text_of

PAGE = "/admin/ratings/club/backup/"
PASSWORD = "a new volunteer"


@pytest.fixture
def handed_over(club):
    """A backup, and the set-up link of a club that has no admin."""
    backup = made()
    Member.objects.update(role=Member.Role.MEMBER)
    return backup, links.set_up_link()


def send(client, link, backup, name="Di Newcomer"):
    answers = {"backup": BytesIO(backup), "name": name, "password": PASSWORD}
    return client.post(f"{link.path}?from=backup", answers)


def test_an_admin_downloads_a_backup_and_sees_when_that_was(club):
    client = client_of(club.admin)
    assert "No backup has been downloaded" in text_of(client.get(PAGE))
    assert Club.current().backed_up_at is None
    download = client.post(PAGE)
    assert f"test-club-{club.today}.clubladder" in download["Content-Disposition"]
    assert len(unpacked(download.getvalue())[1]["match"]) == 4
    assert "Last downloaded on" in text_of(client.get(PAGE))


def test_one_who_may_only_confirm_results_downloads_none(club):
    members.update(club.bo, HOST, role=Member.Role.CONFIRMER)
    assert client_of(club.bo).post(PAGE).status_code == 403
    assert Club.current().backed_up_at is None


@pytest.mark.parametrize(("name", "count"), [("Di Newcomer", 5), ("ann archer", 4)])
def test_whoever_restores_at_set_up_is_signed_in_as_an_admin(client, handed_over, name, count):
    backup, link = handed_over
    assert send(client, link, backup, name).url == "/admin/"
    assert "The club is restored" in text_of(client.get("/admin/"))
    assert (Member.objects.count(), Member.objects.admins().count()) == (count, 2)
    assert Member.objects.named(name).check_password(PASSWORD)
    assert send(Client(), link, backup).status_code == 404


def test_a_bad_file_at_set_up_leaves_the_link_for_another_try(client, handed_over):
    backup, link = handed_over
    assert "only a part of one" in text_of(send(client, link, backup[:-50]))
    assert not Member.objects.admins().exists()
    assert send(client, link, backup).url == "/admin/"


def test_no_other_link_restores_and_nor_does_that_one_once_there_is_an_admin(club, handed_over):
    backup, link = handed_over
    club.play(club.ann, club.bo)
    others = [links.club_link(kind, HOST) for kind in (Link.Kind.JOIN, Link.Kind.KIOSK)]
    for other in (*others, *sign_in.sign_in_links([club.ann], HOST), Link(kind=Link.Kind.SET_UP)):
        send(Client(), other, backup)
    members.update(club.bo, HOST, role=Member.Role.ADMIN)
    assert "already set up" in text_of(send(Client(), link, backup))
    assert Match.objects.count() == 5
