import re
from dataclasses import replace
from datetime import timedelta

import pytest

from ratings.club import services as club
from ratings.dashboards.views import ladder as view
from ratings.elo.rules import PRESETS
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import members
from ratings.models import Group, Ladder
from tests.cast import MARCH_1, URL, client_of, text_of
from tests.crowded import seed_many


def rows(member, **query):
    """The text of each row."""
    body = client_of(member).get(URL, query).content.decode().partition("<tbody>")[2]
    found = re.findall("<tr.*?</tr>", body, re.DOTALL)
    return [" ".join(re.sub("<.*?>", " ", row).split()) for row in found]


def names(member, **query):
    return [re.search("[A-Z][a-z]+", row)[0] for row in rows(member, **query)]


@pytest.fixture
def ago(cast):
    return lambda days: cast.today - timedelta(days)


def test_a_row_has_rank_movement_form_record_rating_and_change(cast, ago):
    cast.play(cast.ann, cast.bo, WIN, ago(40))
    cast.play(cast.ann, cast.bo, LOSS, ago(2))
    cast.play(cast.ann, cast.bo, LOSS, ago(1))
    assert rows(cast.cy) == [
        "1 ▲1 Bo Baker L W W 3 2–0–1 1517? +33",
        "2 ▼1 Ann Archer W L L 3 1–0–2 1483? −33",
    ]


def test_the_question_mark_goes_after_five_games_or_with_a_seed(cast):
    cast.seed(cast.cy, 1400)
    for _ in range(4):
        cast.play(cast.ann, cast.bo, DRAW)
    assert ["?" in row for row in rows(cast.ann)] == [True, True, False]
    cast.play(cast.ann, cast.bo, DRAW)
    assert "?" not in "".join(rows(cast.ann))


def test_equal_ratings_share_a_rank_and_the_next_is_skipped(cast):
    for member, rating in [(cast.ann, 1600), (cast.bo, 1600), (cast.cy, 1599.9)]:
        cast.seed(member, rating)
    assert [row[0] for row in rows(cast.ann)] == ["1", "1", "3"]


def test_a_half_rounds_up(cast):
    cast.seed(cast.ann, 1502.5)
    assert rows(cast.ann)[0].endswith("1503")


def test_it_shows_any_earlier_day_and_follows_a_late_result(cast):
    cast.base()
    assert names(cast.ann, as_of=MARCH_1) == ["Ann", "Bo"]
    assert "1484" in rows(cast.ann, as_of=MARCH_1)[1]
    cast.play(cast.cy, cast.ann, WIN, MARCH_1)
    assert names(cast.ann, as_of=MARCH_1) == ["Cy", "Ann", "Bo"]
    assert rows(cast.ann, as_of="2026-02-28") == []


def test_it_narrows_to_a_group_and_keeps_the_ladders_ranks(cast):
    cast.base()
    club.save_group(juniors := Group(name="Juniors"), HOST)
    club.add_to_group(juniors, [cast.cy], HOST)
    [only] = rows(cast.ann, group=juniors.pk)
    assert only.startswith("3 Cy Cooper")


def test_a_long_ladder_shows_a_page_and_your_own_row(cast, monkeypatch):
    monkeypatch.setattr(view, "PAGE_SIZE", 1)
    cast.base()
    assert names(cast.cy) == ["Ann", "Cy"]
    assert names(cast.ann, page=2) == ["Ann", "Bo"]
    assert re.findall('id="me".*?Cy', client_of(cast.cy).get(URL).content.decode())


def test_a_leader_who_stays_away_is_unranked_findable_and_back_after_a_game(cast, ago):
    cast.play(cast.ann, cast.bo, WIN, ago(100))
    for days in range(94, 9, -7):
        cast.play(cast.bo, cast.cy, DRAW, ago(days))
    assert "Ann" in names(cast.bo)  # 90 days exactly
    cast.play(cast.bo, cast.cy, DRAW, ago(9))
    assert "Ann" not in names(cast.bo)
    assert rows(cast.bo, q="ann") == ["– Ann Archer inactive 1 1–0–0 1516?"]
    assert names(cast.bo, show="unranked") == ["Ann"]

    cast.seed(dee := members.add("Dee", HOST), cast.table.players[cast.ann.pk].rating)
    cast.play(cast.ann, dee, DRAW)
    assert cast.ratings(cast.ann) == [1516]
    assert cast.table.rank(cast.ann.pk) == 1


def test_a_summer_break_unranks_nobody(cast, ago):
    cast.play(cast.bo, cast.cy, WIN, ago(125))
    assert names(cast.ann) == ["Bo", "Cy"]
    cast.play(cast.ann, cast.bo)
    assert names(cast.ann) == ["Ann", "Bo", "Cy"]


def test_placement_games_come_before_a_rank(cast):
    cast.use_rules(replace(PRESETS["fixed-32"], placement_games=2))
    cast.base()
    assert names(cast.cy, q="b") == ["Bo"]
    assert [cast.table.rank(each.pk) for each in (cast.ann, cast.bo)] == [None, 1]


def test_polling_is_answered_empty_until_there_is_news(cast):
    ann = client_of(cast.ann)
    seen = {"X-Seen": re.search('"X-Seen":"(.*?)"', ann.get(URL).content.decode())[1]}
    assert ann.get(URL, headers=seen).status_code == 204
    cast.play(cast.ann, cast.bo)
    assert "1516" in text_of(ann.get(URL, headers=seen))


def test_the_feed_marks_upsets_and_pages_back(cast):
    cast.seed(cast.cy, 1900)
    cast.play(cast.ann, cast.cy, WIN, MARCH_1)
    for _ in range(30):
        cast.play(cast.cy, cast.bo)
    ann = client_of(cast.ann)
    latest = ann.get(f"{URL}results/")
    assert "Upset" not in text_of(latest)
    older = re.search(r'href="(\?before=\d+)"', latest.content.decode())[1]
    page = text_of(ann.get(f"{URL}results/{older}"))
    assert "Ann Archer beat Cy Cooper +29 −29" in page
    assert "Upset" in page
    assert "Bo Baker" not in page


def test_the_home_page_tells_of_results_and_rulings_on_a_second_ladder(cast):
    blitz = ladders.create(Ladder(name="Blitz", slug="blitz"), by=HOST)
    bo = client_of(cast.bo)
    seen = re.search('"X-Seen":"(.+?)"', bo.get("/").text)[1]
    match = reports.report(blitz, cast.result(cast.ann, cast.bo), cast.ann)
    link = f'href="/ladders/{blitz.slug}/results/{match.pk}/"'
    assert "1 needs your answer" in bo.get("/", headers={"X-Seen": seen}).text
    assert link in bo.get("/play/", headers={"X-Seen": seen}).text
    matches.reject({match.pk: match.version}, cast.admin, "Not played")
    assert "1 ruling on your results" in client_of(cast.ann).get("/").text
    assert link in (play := client_of(cast.ann).get("/play/")).text
    assert "rejected" in text_of(play)


@pytest.mark.parametrize("path", ["", "seasons/current/"])
def test_print_leads_to_the_whole_of_a_long_table(cast, path):
    seed_many(cast, 128)
    client = client_of(cast.ann)
    link = re.search('href="([^"]+)#print">Print', client.get(f"{URL}{path}?page=2").text)[1]
    whole = client.get(link).text
    assert len(set(re.findall(r"Player \d+", whole))) == 128
    assert "data-print" in whole
