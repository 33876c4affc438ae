import random
import re
from collections import Counter
from html import unescape
from itertools import permutations

import pytest

from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.queries import teams
from ratings.members.services import members
from ratings.models import Ladder, Match
from tests.cast import client_of, text_of
from tests.matches.sending import at_the_screen

PAIRS = "/ladders/pairs/"


@pytest.fixture
def six(cast):
    """Ann, Bo, Cy, Ada, Eve and Flo, on 1700, 1600, 1500, 1400, 1300 and 1200."""
    pairs = Ladder(name="Pairs", slug="pairs", doubles=True)
    pairs = ladders.create(pairs, by=HOST, sport="badminton")
    more = [members.add(name, HOST) for name in ("Eve Evans", "Flo Ford")]
    ids = [each.pk for each in (cast.ann, cast.bo, cast.cy, cast.admin, *more)]
    for number, member in enumerate(ids):
        ladders.set_start(pairs, member, 1700 - 100 * number, 0, by=HOST)
    return ids


def links(page, text):
    return [unescape(each) for each in re.findall(rf'href="([^"]*)">{text}', page.content.decode())]


def send_filled(client, address, **typed):
    """Sends the form at this address with the boxes that it has ticked."""
    page = client.get(address).content.decode()
    ticks = re.findall(r'name="(partner|opponent)" value="(\d+)"[^>]* checked', page)
    sides = {side: [pk for name, pk in ticks if name == side] for side in ("partner", "opponent")}
    return client.post(address.partition("?")[0], sides | {"result": "2-0"} | typed)


def test_the_list_wants_one_partner_and_two_opponents(cast, six):
    page = client_of(cast.ann).post(f"{PAIRS}report/", {"opponent": six[1:4], "result": "2-0"})
    assert "Choose one partner and two opponents." in text_of(page)
    assert page.content.decode().count(" checked") == 4
    assert not Match.objects.exists()


def test_an_untouched_edit_keeps_every_seat(cast, six):
    ann = client_of(cast.ann)
    sent = ann.post(
        f"{PAIRS}report/", {"partner": six[4], "opponent": [six[5], six[1]], "result": "2-0"}
    )
    assert send_filled(ann, f"{sent.url}edit/").status_code == 302
    assert Match.objects.get().seats == (six[0], six[5], six[4], six[1])


def test_swapping_partners_goes_through_all_three(cast, six):
    ann = client_of(cast.ann)
    sent = ann.post(f"{PAIRS}report/", {"partner": six[2], "opponent": six[1:4:2], "result": "2-0"})
    for _ in range(2):
        sent = send_filled(ann, links(ann.get(sent.url), "Swap partners")[0])
    assert sorted(match.partner1_id for match in Match.objects.all()) == sorted(six[1:4])


def test_four_get_the_most_even_split_first_and_its_report(cast, six):
    bo = client_of(cast.bo)
    page = bo.get(f"{PAIRS}teams/", {"here": six[:4], "split": ""})
    assert "most even Ann Archer & Ada Admin 50% Bo Baker & Cy Cooper 50%" in text_of(page)
    send_filled(bo, links(page, "Report this match")[0])
    assert Match.objects.get().seats == (six[1], six[0], six[2], six[3])
    assert "Tick from 4 to 40" in text_of(bo.get(f"{PAIRS}teams/", {"here": six[:3], "split": ""}))


def test_on_the_screen_those_who_sat_out_play_next(six):
    screen, asked = at_the_screen(), ("/screen/pairs/teams/", {"here": six, "split": ""})
    for _ in range(3):
        [report] = links(screen.get(*asked), "Report this match")
        assert send_filled(screen, report).status_code == 302
    games = Counter(each for match in Match.objects.all() for each in match.players)
    assert games == dict.fromkeys(six, 2)


def unevenness(order, ratings):
    fours = zip(*[iter(map(ratings.get, order))] * 4, strict=False)
    return sum((a + b - c - d) ** 2 for a, b, c, d in fours)


@pytest.mark.parametrize("count", [5, 7, 8, 23, 40])
def test_a_round_seats_everyone_once_and_up_to_eight_is_the_best_there_is(count):
    dice = random.Random(count)
    ratings = {each: dice.randint(1000, 2000) for each in range(count)}
    games, sitting_out = teams.fair_round(ratings, Counter())
    order = [each for game in games for side in game for each in side]
    assert sorted(order + sitting_out) == list(ratings)
    assert len(sitting_out) == count % 4
    if count <= 8:
        best = min(unevenness(each, ratings) for each in permutations(ratings))
        assert unevenness(order, ratings) == best
