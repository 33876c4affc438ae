from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ratings.accounts import services as links
from ratings.competitions.services import boards, events, rounds
from ratings.demo import services as demo
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.members.services import erasure, members
from ratings.models import Event, Link, Match, Member
from tests.cast import client_of, text_of
from tests.competitions.evening import Evening, field, said
from tests.page_forms import Forms

PAGES = ["", "?round=1", "crosstable/", "event.trf"]


def organise(evening, **sent):
    client = client_of(evening.cast.admin)
    return text_of(client.post(evening.admin_url + "run/", sent, follow=True))


def screen(cast, kind):
    client = Client()
    client.cookies["screen"] = links.club_link(kind, HOST).token
    return client


def test_when_everyone_withdraws_the_page_says_why_there_is_no_round(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.play()
    evening.mark("withdrawn", cast.ann, cast.bo)
    assert "Nobody is present" in organise(evening, do="pair", number=2)
    assert len(evening.state.rounds) == 1


def test_without_a_legal_pairing_the_page_offers_a_rematch(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.play()
    assert "Allow a rematch" in organise(evening, do="pair", number=2)
    organise(evening, do="rematch", number=2)
    assert len(evening.state.rounds) == 2


def test_a_second_tap_on_pair_makes_no_second_round(cast):
    evening = Evening(cast, field(4), system="casual")
    results = {f"board-{each.pk}": f"{boards.state(each)}:first" for each in evening.pair()}
    once, twice = (organise(evening, do="pair", number=2, **results) for _ in range(2))
    assert once == twice
    assert (len(evening.state.rounds), Match.objects.count()) == (2, 2)


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_once_make_one_round(cast):
    evening, together = Evening(cast, field(4), system="casual"), Barrier(2)

    def tap(_):
        together.wait()
        try:
            return rounds.pair(evening.event, 1, HOST)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(tap, range(2))) == [False, True]
    assert len(evening.games) == 2


@pytest.mark.parametrize(
    "sent",
    [{}, {"do": "pair", "number": "x"}, {"do": "swap", "round": 1, "one": 0, "other": 9**14}]
    + [{"do": "save", name: "?"} for name in ("board-", "board-0")],
)
def test_a_garbled_form_changes_nothing(cast, sent):
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.pair()
    assert "Round 1" in organise(evening, **sent)
    assert evening.games[0].is_open


def test_a_double_tap_swaps_seats_once(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    [board] = evening.pair()
    page = client_of(cast.admin).get(evening.admin_url + "run/").content.decode()
    [sent] = (each for _, each in Forms(page, {}).posts() if each.get("do") == "swap")
    sent |= {"one": cast.ann.pk, "other": cast.bo.pk}
    assert "The pairing is changed" in organise(evening, **sent)
    assert "stay as they are now" in organise(evening, **sent)
    assert evening.games[0].players == board.players[::-1]


def test_only_an_admin_runs_an_event(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    for page in ("run/", "players/"):
        client_of(cast.ann).post(evening.admin_url + page, {"do": "pair", "number": 1, "enter": 1})
    assert (evening.state.rounds, len(evening.state.entrants)) == ([], 2)


def test_an_admin_adds_a_newcomer_and_changes_and_deletes_the_event(cast):
    evening, admin = Evening(cast, [cast.ann]), client_of(cast.admin)
    admin.post(evening.admin_url + "players/", {"newcomer": "Dee Dunn"})
    evening.play()
    assert evening.board_of(Member.objects.named("Dee Dunn"))
    answer = admin.post(evening.admin_url + "change/", {"name": "Cup", "system": "casual"})
    assert "the system stays" in text_of(answer)
    admin.post(evening.admin_url + "change/", {"name": "<b>Cup", "system": "swiss"})
    assert "<b>Cup" in text_of(admin.get(evening.url))
    admin.post(evening.admin_url + "delete/", {"post": "yes"})
    assert admin.get(evening.url).status_code == 404
    assert cast.ratings(cast.ann) == [1516]


def test_a_visitor_never_gets_a_private_name(cast):
    evening = Evening(cast, [cast.ann, cast.cy, members.add("Dee Dunn", HOST, is_private=True)])
    evening.play()
    evening.play()
    assert {Client().get(evening.url + page).status_code for page in PAGES} == {302}
    cast.make_public()
    for page in PAGES:
        assert b"Dunn" in client_of(cast.ann).get(evening.url + page).content
        public = Client().get(evening.url + page).content
        assert b"Private member" in public and b"Dunn" not in public and b"Dee " not in public


def test_a_screen_shows_the_round_and_only_a_kiosk_takes_its_results(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    [board] = evening.pair()
    url, sent = f"/screen/main/boards/{board.pk}/", said(board, cast.ann, "won")
    watching = screen(cast, Link.Kind.SCREEN)
    assert "1 Ann Archer v Bo Baker" in text_of(watching.get("/screen/"))
    assert watching.post(url, sent).status_code == Client().post(url, sent).status_code == 403
    kiosk = screen(cast, Link.Kind.KIOSK)
    for _ in range(2):
        assert "Ann Archer 1–0 * Bo Baker" in text_of(kiosk.post(url, sent, follow=True))
    assert "Disputed" in text_of(kiosk.post(url, said(board, cast.bo, "won"), follow=True))
    assert Match.objects.get().is_pending


def test_more_players_and_rounds_take_no_more_queries(cast):
    client, players = screen(cast, Link.Kind.KIOSK), field(12)
    client.force_login(cast.admin)
    evening = Evening(cast, [cast.admin, *players[:3]])

    def queries():
        evening.play()
        evening.report(Member.objects.get(pk=evening.pair()[0].first_id), "won")
        paths = [evening.url + page for page in PAGES] + ["/ladders/main/events/", "/screen/"]
        counts = {}
        for path in paths + [evening.admin_url + page for page in ("run/", "players/")]:
            with writing.club(), writing.ladder(cast.ladder):
                pass  # empties every cache
            with CaptureQueriesContext(connection) as made:
                assert client.get(path).status_code == 200
            counts[path] = len(made)
        evening.enter(dict.fromkeys(evening.games, "first"))
        return counts

    few = queries()
    evening.mark("here", *players[3:])
    assert queries() == few


def test_an_erased_name_leaves_an_events_title(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    events.update(evening.event, {"name": "Bo Baker Cup"}, HOST)
    evening.play()
    erasure.erase(cast.bo, HOST)
    for page in PAGES:
        assert b"Baker" not in client_of(cast.ann).get(evening.url + page).content


def test_the_demo_has_a_finished_event_and_a_board_to_report(db):
    demo.create()
    assert [event.is_finished for event in Event.objects.all()] == [False, True]
    assert "I won" in text_of(client_of(Member.objects.named(demo.MEMBER)).get("/play/"))
