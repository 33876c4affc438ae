"""Every address, as everyone who might open it."""

import re

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ratings.club import services as settings
from ratings.ledger.actors import HOST
from tests.cast import client_of
from tests.furnished import routes

EVERYONE = ["visitor", "left", "screen", "member", "confirmer", "admin"]
MEMBERS = ["member", "confirmer", "admin"]
VIEWERS = "members, and everyone once the club is public"
ON_A_LADDER = "ladders/<>/"

ACCESS = [
    (EVERYONE, "", """
        sign-in/ sign-in/email/ sign-out/ link/<>/ healthz manifest.json calculator/
        calculator/tournament/ admin/logout/ robots.txt
    """),
    (VIEWERS, "", ". ladders/<>/"),
    (VIEWERS, ON_A_LADDER, """
        what-if/ players/<>/ players/<>/versus/<>/ results/ results/<>/ rules/ health/
        events/ events/<>/ events/<>/crosstable/ events/<>/event.trf events/<>/names/
        players/<>/moves/
        boxes/<>/sheet/ boxes/<>/periods/
        seasons/ seasons/current/ seasons/<>/
        standings.json standings.csv standings.tsv standings.xlsx
        results.csv results.tsv results.xlsx results.pgn
        players/<>/history.csv players/<>/history.tsv players/<>/history.xlsx
    """),
    (MEMBERS, "", "play/"),
    (MEMBERS, "account/", ". password/ leave/"),
    (MEMBERS, ON_A_LADDER, """
        play/ report/ teams/ results/<>/edit/ health/compare/ events/<>/boards/<>/
        boxes/<>/next/
        challenges/ challenges/new/ challenges/<>/
    """),
    (MEMBERS, "account/", "contact/ away/"),
    (MEMBERS, ON_A_LADDER, """
        fixtures/<>/ fixtures/<>/match.ics challenges/<>/arrange/ challenges/<>/match.ics
        players/<>/contact/
    """),
    (["screen"], "screen/", ". <>/ <>/report/ <>/teams/ <>/boards/<>/ <>/undo/"),
    (["confirmer", "admin"], "admin/", """
        . login/ ^(?P<>ratings)/$ dates/words.js ratings/match/ ratings/match/<>/change/
        ratings/match/<>/history/ ratings/match/<>/
    """),
]  # fmt: skip
STATED = {
    before + route.removeprefix("."): who for who, before, many in ACCESS for route in many.split()
}


def outline(route):
    return re.sub("<.*?>", "<>", route)


def allowed(route, is_public):
    # What is left of the admin is for admins alone.
    who = STATED.get(outline(route), ["admin"] if route.startswith("admin/ratings/") else None)
    assert who, f"Nobody has stated who may open {route}"
    return (EVERYONE if is_public else MEMBERS) if who is VIEWERS else who


def is_turned_away(client, response):
    if response.status_code == 302 and response.url.startswith("/admin/"):
        return is_turned_away(client, client.get(response.url))
    to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/")
    return to_sign_in or response.status_code == 403


def test_each_stated_address_exists():
    assert STATED.keys() <= set(map(outline, routes()))


@pytest.mark.parametrize("is_public", [False, True], ids=["private", "public"])
def test_every_address_admits_those_stated_and_nobody_else(club, is_public):
    settings.update({"is_public": is_public}, HOST)
    wrong = []
    for who in EVERYONE[:3] if is_public else EVERYONE:
        client = club.client(who)
        for route, address in club.addresses():
            if who in allowed(route, is_public):
                # An admin is refused what nobody may do, such as deleting a result.
                may_refuse = who == "admin" and re.search("/(add|delete)/$", route)
                if is_turned_away(client, client.get(address)) and not may_refuse:
                    wrong.append((who, "is refused", address))
            elif not all(is_turned_away(client, ask(address)) for ask in (client.get, client.post)):
                wrong.append((who, "is let into", address))
    assert wrong == []


def test_no_address_takes_a_form_without_its_token(club):
    client = Client(enforce_csrf_checks=True)
    client.cookies = club.client("admin").cookies
    assert {client.post(address).status_code for _, address in club.addresses()} == {403}


def test_opening_a_page_writes_nothing(club):
    client = club.client("admin")
    for _, address in club.addresses():
        with CaptureQueriesContext(connection) as made:
            client.get(address)
        verbs = [query["sql"].split()[0] for query in made]
        # A preview makes its change and takes it back.
        assert "ROLLBACK" in verbs or not {"INSERT", "UPDATE", "DELETE"} & set(verbs), address


def test_every_answer_has_a_strict_policy_and_stays_out_of_shared_caches(club):
    client = club.client("admin")
    for _, address in club.addresses():
        response = client.get(address)
        assert "default-src 'self'" in response["Content-Security-Policy"], address
        assert "private" in response["Cache-Control"], address


def test_changing_an_id_gives_a_member_nothing_of_anothers(club):
    """Someone who is in no game, board or challenge sends every action to each of them."""
    outsider = client_of(club.twin)
    board = f"{club.board.first_id}-{club.board.second_id}"
    sent = {"reason": "Mine", "version": 1, "opponent": club.rival.pk, "result": "win"}
    sent |= {"pair": board, "outcome": "first"}
    owned = [address for route, address in club.addresses() if re.search("^ladders.*_id>", route)]
    owned.append(f"/ladders/main/results/{club.report.pk}/")
    for address in owned:
        for verb in ("agree", "withdraw", "dispute", "accept", "decline"):
            with transaction.atomic(), CaptureQueriesContext(connection) as made:
                outsider.post(address, sent | {"do": verb})
            assert not [x for x in made if x["sql"].startswith(("INSERT", "UPDATE"))], address
    assert outsider.get(owned[-1]).status_code == 404
