"""A night with a class: who is here, pairings by name, and the shared tablet."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.core.mail import get_connection
from django.test import Client
from django.utils import timezone

from ratings.competitions.services import taps
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import members
from ratings.models import Group, Link, Match, MatchChange, Member
from ratings.notifications import sending
from tests.cast import client_of, text_of
from tests.competitions.evening import Evening, field, players_of, said
from tests.competitions.organiser import Page, desk, page_of
from tests.competitions.test_pages import screen

UNDO = "/screen/main/undo/"


def ticked(response):
    html = response.content.decode()
    boxes = re.findall(r'name="enter" value="(\d+)" checked', html)
    return {int(pk) for pk in boxes + re.findall(r'member-(\d+)" value="\w+:here" checked', html)}


def listed(response):
    return re.findall(r'class="seat"[^>]*><strong>([^<]*)', response.content.decode())


def tap(tablet, board, winner):
    """Returns what the Undo button then sends, if there is one."""
    address = f"/screen/main/boards/{board.pk}/"
    page = tablet.post(address, said(board, winner, "won"), follow=True).content.decode()
    button = re.search(r'name="tap" value="([^"]*)"', page)
    return button and {"tap": button[1]}


def undo(tablet, button):
    return text_of(tablet.post(UNDO, button, follow=True))


@pytest.fixture
def night(cast):
    night = Evening(cast, [cast.ann, cast.bo], system="casual")
    [night.board] = night.pair()
    night.tablet = screen(cast, Link.Kind.KIOSK)
    night.other_tablet = Client()
    night.other_tablet.cookies["screen"] = night.tablet.cookies["screen"].value
    return night


def test_all_a_group_or_last_times_players_are_ticked_and_saved_only_on_saving(cast):
    *pupils, leaver = field(64)
    group = Group.objects.create(name="Class 4")
    group.members.set([*pupils[:3], leaver])
    Evening(cast, [*pupils[2:5], leaver], system="casual").pair()
    members.leave(leaver, HOST)
    tonight = Evening(cast, [pupils[0]], system="casual")
    tonight.mark("away", pupils[0])
    client, address = client_of(cast.admin), tonight.admin_url + "players/"
    assert "Same as last time: Spring Cup" in text_of(client.get(address))
    for code, expected in [
        ("all", Member.objects.current()),
        (f"group-{group.pk}", [cast.ann, *pupils[:3]]),
        ("last", [cast.ann, *pupils[2:5]]),
        ("none", []),
        ("group-0", [cast.ann]),
    ]:
        page = client.post(address, {"tick": code, "enter": cast.ann.pk})
        assert ticked(page) == {each.pk for each in expected}, code
    assert [each.status for each in tonight.state.entrants] == ["away"]


@pytest.mark.parametrize("size", [2, 4])
def test_whoever_is_free_is_paired_on_the_courts_that_are_free(cast, size):
    if size == 4:
        cast.ladder.doubles = True
        cast.ladder.save()
    night = Evening(cast, field(3 * size), system="casual")
    playing, *done = night.pair()
    page, tablet = desk(night), screen(cast, Link.Kind.KIOSK)
    assert "Save and pair whoever is free" in page.text
    for board in done:
        tap(tablet, board, players_of(board)[0])
    page.press("do", "pair")
    assert [board.number for board in night.games] == [2, 3]
    seated = [player for board in [playing, *night.games] for player in board.players]
    assert len(set(seated)) == len(seated) == 3 * size
    assert tablet.get("/screen/").content.count(b'<button class="seat"') == 3 * size


@pytest.mark.parametrize("system", ["casual", "swiss"])
def test_every_player_is_listed_in_alphabetical_order(cast, system):
    names = ["abe Low", "Dan Fox", "Émile Roy", "Eva Orr", "Zoe Ash"]
    players = [members.add(name, HOST) for name in reversed(names)]
    night = Evening(cast, players, system=system)
    board = night.pair()[0]
    page = client_of(cast.ann).get(night.url + "names/")
    assert listed(page) == listed(screen(cast, Link.Kind.SCREEN).get("/screen/")) == names
    assert "{1} Board 1 · Black against {0}".format(*players_of(board)) in text_of(page)
    assert "Pairings by name" in page_of(cast.ann, night.url).text

    cast.make_public()
    members.update(players[-1], HOST, is_private=True)
    assert listed(Client().get(night.url + "names/?round=1")) == [*names[1:], "Private member"]


def test_an_undone_tap_leaves_no_rating_and_sends_no_email(
    cast, night, settings, mailoutbox, monkeypatch
):
    settings.SENDS_EMAIL = True
    monkeypatch.setattr(sending.smtp, "backend", get_connection)
    members.update(cast.bo, HOST, email="bo@example.org")
    button = tap(night.tablet, night.board, cast.ann)
    sending.send_due()
    assert "That tap is undone." in undo(night.tablet, button)
    assert night.games[0].is_open and not Match.objects.active()
    assert "beat" not in page_of(cast.ann, "/ladders/main/results/").text

    tap(night.tablet, night.board, cast.bo)
    with time_machine.travel(timezone.now() + 2 * taps.EMAIL_WAITS):
        sending.send_due()
    [email] = mailoutbox
    assert "Bo Baker beat Ann Archer" in email.subject
    assert not Match.objects.rated() and ledger.verify(cast.ladder) == []


def test_a_tap_that_disputes_is_undone_without_the_result_before_it(cast, night):
    first = tap(night.tablet, night.board, cast.ann)
    second = tap(night.other_tablet, night.board, cast.bo)
    assert "too late" in undo(night.tablet, first) and night.games[0].is_disputed
    assert "undone" in undo(night.other_tablet, second)
    assert night.points == {cast.ann.pk: 1, cast.bo.pk: 0} and not MatchChange.objects.exists()


def test_a_second_tap_on_the_same_name_can_still_be_undone(cast, night):
    assert tap(night.tablet, night.board, cast.ann) == (
        again := tap(night.tablet, night.board, cast.ann)
    )
    assert "undone" in undo(night.tablet, again) and night.games[0].is_open


@pytest.mark.parametrize(
    "since", ["confirmed", "agreed", "tapped too", "a later tap", "a minute", "another tablet"]
)
def test_a_tablet_undoes_only_its_own_last_tap_while_nothing_rests_on_it(cast, night, since):
    tablet, button = night.tablet, tap(night.tablet, night.board, cast.ann)
    match, wait = Match.objects.get(), timedelta()
    if since == "confirmed":
        matches.confirm({match.pk: None}, cast.admin)
    elif since == "agreed":
        reports.agree(match.pk, match.version, cast.bo)
    elif since == "tapped too":
        assert tap(night.other_tablet, night.board, cast.ann) is None
    elif since == "a later tap":
        assert tap(tablet, night.pair()[0], cast.bo)
    elif since == "a minute":
        wait = taps.TIME_TO_UNDO + timedelta(seconds=2)
    else:
        tablet = night.other_tablet
    with time_machine.travel(timezone.now() + wait):
        assert "too late to undo" in undo(tablet, button)
    assert Match.objects.active().count() == Match.objects.count()


def test_a_screen_that_takes_no_reports_has_no_buttons_and_no_undo(cast, night):
    watching = screen(cast, Link.Kind.SCREEN)
    assert b"<button" not in watching.get("/screen/").content
    assert watching.post(UNDO).status_code == 403


def test_a_name_takes_a_win_without_a_score_and_the_score_stays_possible(cast, night):
    assert "Draw" in text_of(night.tablet.get("/screen/"))
    cast.use_sport("squash")
    shown = text_of(night.tablet.get("/screen/"))
    assert "Score" in shown and "Draw" not in shown
    assert tap(night.tablet, night.board, cast.bo)
    assert night.points == {cast.ann.pk: 0, cast.bo.pk: 1}


def test_play_again_starts_the_screens_next_report_with_the_same_players(cast):
    tablet = screen(cast, Link.Kind.KIOSK)
    game = {"player": cast.ann.pk, "opponent": cast.bo.pk, "result": "win"}
    page = tablet.post("/screen/main/report/", game, follow=True).content.decode()
    address = re.search(r'href="([^"]*)">Play again', page)[1].replace("&amp;", "&")
    form = Page(tablet.get(address))
    chosen = {name: form.field(name) for name in ("player", "opponent", "answer")}
    tablet.post("/screen/main/report/", chosen | {"result": "win"})
    assert [each.players for each in Match.objects.pending()] == [(cast.ann.pk, cast.bo.pk)] * 2
