import re

from django.test import Client

from ratings.accounts import services as links
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.models import Ladder, Link
from tests.cast import client_of


def start_of(page):
    address = re.search(r'rel="manifest" href="([^"]+)"', page.text)[1]
    return Client().get(address).json()["start_url"]  # A browser sends no cookies for it.


def test_an_icon_made_from_the_screen_opens_that_screen(cast):
    ladders.create(Ladder(name="Blitz", slug="blitz"), by=HOST)
    tablet = Client()
    page = tablet.get(links.club_link(Link.Kind.SCREEN, HOST).path, follow=True)
    assert start_of(page) == "/screen/main/"
    assert tablet.get(start_of(page)).status_code == 200
    assert start_of(tablet.get("/screen/blitz/")) == "/screen/blitz/"
    assert start_of(client_of(cast.ann).get("/")) == "/"


def test_an_icon_cannot_be_made_to_open_another_site(db, client):
    assert client.get("/manifest.json?screen=../../example.org").status_code == 404
