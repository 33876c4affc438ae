"""The join link, opened by someone who has asked before."""

import pytest
from django.test import Client

from ratings.accounts import services as links
from ratings.ledger.actors import HOST
from ratings.models import JoinRequest, Link
from tests.accounts.test_auth import LINKS, is_in
from tests.cast import client_of, text_of


@pytest.fixture
def path(cast):
    return links.club_link(Link.Kind.JOIN, HOST).path


@pytest.fixture
def own(client, path):
    return client.post(path, {"name": "Dee Dyer"}).url


def test_someone_who_waits_is_told_so(client, path, own):
    assert "Your request is in" in text_of(client.get(path))
    assert "Dee" not in text_of(Client().get(path))


def test_someone_approved_is_told_that_they_are_in(client, path, own):
    links.approve(JoinRequest.objects.get().pk, HOST)
    page = client.get(path)
    assert "You are in" in text_of(page) and own in page.content.decode()
    client.post(own)
    assert "You are in" in text_of(client.get(path))


def test_asking_again_keeps_the_approval(client, path, own):
    links.approve(JoinRequest.objects.get().pk, HOST)
    assert client.post(path, {"name": "dee dyer"}).url == own
    assert not JoinRequest.objects.exists()


def test_asking_for_a_second_person_keeps_the_first(client, path, own):
    links.approve(JoinRequest.objects.get().pk, HOST)
    second = client.post(path, {"name": "Eli Dyer"}).url
    for address in (path, "/sign-in/"):
        page = client.get(address).content.decode()
        assert own in page and second in page


def test_someone_declined_is_told_so_and_may_ask_again(cast, client, path, own):
    links.decline(JoinRequest.objects.get().pk, HOST)
    for page in (client.get(path), client.get(own), client.post(own)):
        assert "Your request was declined" in text_of(page)
    assert not is_in(client)
    assert "Declined" not in text_of(client_of(cast.admin).get(LINKS))
    client.post(path, {"name": "Dee Dyer"})
    assert "declined" not in text_of(client.get(path))
    assert JoinRequest.objects.count() == 1
