"""Every way by which a result comes in, through its page."""

import re

from django.test import Client

from ratings.models import Ladder, Link
from tests.admin_forms import MATCHES
from tests.cast import client_of
from tests.competitions.evening import said
from tests.hosting.phone import Fields

POINTS = {"win": "1.0", "draw": "0.5", "loss": "0.0"}


def confirmed_by(way):
    Ladder.objects.update(confirmation=way)


def at_the_screen():
    client = Client()
    client.get(Link.objects.create(kind=Link.Kind.KIOSK).path)
    return client


def form_of(page):
    """What the page's main form would send untouched."""
    main = page.content.decode().partition('id="content"')[2] or page.content.decode()
    return Fields(re.search(r'<form[^>]*method="post".*?</form>', main, re.DOTALL)[0]).values


def fill_in(client, address, **typed):
    return client.post(address, form_of(client.get(address)) | typed)


def phone(by, opponent, result="win", ladder="main", **more):
    address = f"/ladders/{ladder}/report/"
    return fill_in(client_of(by), address, opponent=opponent.pk, result=result, **more)


def screen(player, opponent, result="win", ladder="main", **more):
    seats = {"player": player.pk, "opponent": opponent.pk}
    return fill_in(at_the_screen(), f"/screen/{ladder}/report/", **seats, result=result, **more)


def row(number, player, opponent, result="win", **more):
    typed = {"player1": player.name, "player2": opponent.name, "result": POINTS[result], **more}
    return {f"form-{number}-{name}": value for name, value in typed.items()}


def slip(admin, player, opponent, result="win", ladder="main", played_on=None, **more):
    typed = row(0, player, opponent, result, **more) | (
        {"played_on": played_on} if played_on else {}
    )
    return fill_in(client_of(admin), f"{MATCHES}add/?ladder={ladder}", **typed)


def tap(evening, board, player, word="won", *, on_screen=False, **more):
    client, page = (
        (at_the_screen(), "/screen/main/") if on_screen else (client_of(player), evening.url)
    )
    return client.post(f"{page}boards/{board.pk}/", said(board, player, word) | more)


def organiser(evening, board, player, word="won"):
    client, outcome = client_of(evening.cast.admin), said(board, player, word)["outcome"]
    address = f"{evening.admin_url}run/?round={board.round.number}"
    page = client.get(address, follow=True)
    choice = re.search(rf'name="board-{board.pk}" value="([^"]*:{outcome})"', page.content.decode())
    return client.post(address, {"do": "save", f"board-{board.pk}": choice[1]})


def offered(page):
    """The ids of the games that the page asks about."""
    return [int(pk) for pk in re.findall(r'value="same (\d+)"', page.content.decode())]


def again(page, **changes):
    """Sends the form that came back."""
    address = f"{page.request['PATH_INFO']}?{page.request.get('QUERY_STRING', '')}"
    return page.client.post(address, form_of(page) | changes)


def answer(page, word, **more):
    """Chooses the first answer that starts so: "same", "same 12" or "another"."""
    choice = re.search(rf'name="([^"]*)" value="({word}\b[^"]*)"', page.content.decode())
    assert choice, "Nothing was asked."
    return again(page, **{choice[1]: choice[2]}, **more)


def queue(admin):
    return client_of(admin).get("/admin/")


def confirm_ticked(admin):
    """What a hurried admin does: confirms whatever carries no warning."""
    page = queue(admin).content.decode()
    ticked = re.findall(r'name="ticked" value="(\d+)"[^>]* checked', page)
    if 'name="ticked"' not in page and "caution" not in page:
        ticked = re.findall(r'value="confirm (\d+)"', page)
    if ticked:
        client_of(admin).post("/admin/", {"do": "confirm", "ticked": ticked})
