import json
import subprocess
import sys
from random import Random

import pytest
from django.core.management import call_command

from ratings.competitions.services import events
from ratings.errors import Refused
from ratings.ledger.actors import HOST
from ratings.models import Event, systems
from ratings.scores.boards import Board
from tests.cast import client_of, text_of
from tests.competitions.evening import Evening, field
from tests.competitions.organiser import Page, desk


@pytest.fixture
def top_and_tail():
    class TopAndTail(systems.System):
        code = "top_and_tail"
        label = "Top and tail"

        def pair(self, field, allow_rematch):
            order = sorted(field.ratings, key=field.ratings.get)
            return [Board(order[-1 - n], order[n]) for n in range(len(order) // 2)]

    yield
    del systems.REGISTRY[TopAndTail.code]


def test_one_new_class_is_a_system_that_an_admin_can_run(cast, top_and_tail):
    players, admin = field(4), client_of(cast.admin)
    for player, rating in zip(players, (1400, 1500, 1600, 1700), strict=True):
        cast.seed(player, rating)
    assert "Top and tail" in text_of(admin.get("/admin/ratings/event/add/"))
    new = {"name": "Cup", "ladder": cast.ladder.pk, "system": "top_and_tail", "planned_rounds": 1}
    page = Page(admin.post("/admin/ratings/event/add/", new, follow=True))
    page = page.press("do", "done", enter=[each.pk for each in players]).press("do", "pair")
    event = Event.objects.get()
    [paired] = events.current(event).boards
    a, b, c, d = (each.pk for each in players)
    assert [board.players for board in paired] == [(d, a), (c, b)]

    page.press("do", "finish", dict.fromkeys(paired, "first"))
    assert Event.objects.get().is_finished and cast.ratings(players[3])[0] > 1700
    for path in ("", "crosstable/", "event.trf"):
        assert b"Top and tail" in admin.get(f"/ladders/main/events/{event.pk}/{path}").content
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_an_unknown_system_is_neither_stored_nor_paired(cast):
    with pytest.raises(Refused, match="“mcmahon” is no system"):
        events.create(Event(ladder=cast.ladder, name="Cup", system="mcmahon"), HOST)
    evening = Evening(cast, field(4))
    Event.objects.update(system="mcmahon")
    sent = {"do": "pair", "number": 1}
    answer = client_of(cast.admin).post(evening.admin_url + "run/", sent, follow=True)
    assert "“mcmahon” is no system" in text_of(answer)
    assert not evening.event.rounds.exists()


def test_the_form_says_which_swiss_is_which(cast):
    page = text_of(client_of(cast.admin).get("/admin/ratings/event/add/"))
    assert "seeded afresh each round" in page and "As FIDE does it" in page


def swiss_file(cast, system, seed):
    """Five rounds for ten or so, with upsets, an absence, a requested bye and a late entry."""
    dice, (late, *players) = Random(seed), field(11 + seed % 2)
    cast.use_rules("fide")
    for player in (late, *players):
        cast.seed(player, dice.randrange(1450, 1600))
    evening = Evening(cast, players, system=system, planned_rounds=5)
    changes = [("here", players[0]), ("here", late), ("away", players[1]), ("bye", players[2])]
    for status, player in [*changes, ("here", players[1])]:
        evening.mark(status, player)
        outcomes = ["first", "second"] * 4 + ["draw", "first-forfeit"]
        evening.enter({board: dice.choice(outcomes) for board in evening.pair()})
    evening.finish()
    return client_of(cast.admin).get(evening.url + "event.trf").content


def passes_fides_checker(file, tmp_path):
    (path := tmp_path / "event.trf").write_bytes(file)
    command = [sys.executable, "-m", "gacrux.pairingchecker", "-i", path, "-f", "TRF", "-c"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return report["pairingResult"]["check"]


@pytest.mark.parametrize("seed", range(4))
def test_a_swiss_that_is_seeded_once_passes_fides_checker(cast, tmp_path, seed):
    assert passes_fides_checker(swiss_file(cast, "swiss_seeded_once", seed), tmp_path)


def test_the_usual_swiss_follows_live_ratings_instead(cast, tmp_path):
    assert not passes_fides_checker(swiss_file(cast, "swiss", 0), tmp_path)


def test_an_events_page_links_to_the_pairing_engine(cast):
    page = client_of(cast.ann).get(Evening(cast, [cast.ann]).url)
    assert b'href="https://www.gacrux.no/"' in page.content


def test_a_casual_round_leaves_out_those_who_are_still_playing(cast):
    evening = Evening(cast, field(6), system="casual")
    playing, *done = evening.pair()
    assert "Fewer than two players are free" in desk(evening).press("do", "pair").text
    page = desk(evening).press("do", "pair", dict.fromkeys(done, "first"))
    seated = {player for board in evening.state.boards[1] for player in board.players}
    assert seated == {player for board in done for player in board.players}
    assert page.field("shown") == "2" and not seated & set(playing.players)
