import csv
import io
from random import Random
from urllib.parse import unquote

import openpyxl
import pytest
from django.core.management import CommandError
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ratings.club import services as club
from ratings.elo.rules import PRESETS
from ratings.files.formats.writers import RESULT_FORMATS
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Group
from tests.cast import MARCH_1, MARCH_3, URL, client_of

NAMES = ["=cmd|x", "Åsa", "Bye", "O'Neil & Co", "007", "Total", "Draw", "A/B", "White", "Date"]


def download(client, path):
    response = client.get(URL + path)
    assert response.status_code == 200
    return response.getvalue()


def table(client, path):
    data = download(client, path)
    if ".xlsx" in path:
        return list(openpyxl.load_workbook(io.BytesIO(data)).active.values)
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("preset", "format", "size"),
    [
        *((preset, format, 1) for preset, format in zip(PRESETS, RESULT_FORMATS * 2, strict=False)),
        ("fide", "xlsx", 2),
        ("fide", "pgn", 2),
    ],
)
def test_an_export_imports_into_another_club_to_the_same_ratings(desk, preset, format, size):
    dice = Random(1)
    rows = [
        f"2026-03-0{1 + number // 20},{','.join(dice.sample(NAMES, 2 * size))},"
        f"{dice.choice(['1-0', '0-1', 'draw'])},{dice.choice(['rated'] * 5 + ['friendly'])}"
        for number in range(80)
    ]
    header = "date," + "white," * size + "black," * size + "result,kind"
    assert "80 new games" in desk.results(rows, "--rules", preset, header=header)
    before = desk.ratings()
    desk.run("export_results", file := desk.folder / f"out.{format}")
    desk.run("undo_import", desk.run("undo_import").split(":")[0])
    assert desk.ratings() == {}
    desk.run("import_results", file)
    assert desk.ratings() == before


def test_the_command_says_what_a_file_cannot_hold_and_where_it_cannot_write(desk, cast):
    cast.base()
    assert "backup" not in desk.run("export_results", desk.folder / "out.CSV")
    cast.seed(cast.ann, 1700)
    assert "starting points" in desk.run("export_results", desk.folder / "out.CSV")
    for name, cause in (("out.doc", ".csv, .tsv"), ("nowhere/out.csv", "cannot be written")):
        with pytest.raises(CommandError, match=cause):
            desk.run("export_results", desk.folder / name)


def test_other_sites_may_read_the_standings_only_of_a_public_club(cast):
    cast.base()
    assert Client().get(URL + "standings.json").status_code == 302
    assert "Access-Control-Allow-Origin" not in client_of(cast.bo).get(URL + "standings.json")
    cast.make_public()
    response = Client().get(URL + "standings.json?as_of=2026-03-01")
    assert response["Access-Control-Allow-Origin"] == "*"
    assert [(line["rank"], line["rating"]) for line in response.json()] == [(1, 1516), (2, 1484)]
    assert Client().get(URL + "standings.csv?as_of=soon").status_code == 400


def test_no_download_gives_a_visitor_a_private_name(cast):
    cast.play(cast.ann, cast.bo, score="Baker retired", note="Bo Baker was late")
    cast.make_public()
    members.update(cast.bo, HOST, is_private=True)
    history = f"players/{cast.ann.pk}/history"
    for client, is_shown in ((client_of(cast.cy), True), (Client(), False)):
        for stem in ("standings", "results", history):
            for format in ("csv", "xlsx"):
                assert ("Baker" in str(table(client, f"{stem}.{format}"))) == is_shown
        for path in ("standings.json", "results.pgn"):
            assert (b"Baker" in download(client, path)) == is_shown
    assert Client().get(f"{URL}players/{cast.bo.pk}/history.csv").status_code == 404


def test_a_history_has_each_sum_and_keeps_a_formula_as_text(cast):
    cast.base()
    cast.play(cast.cy, cast.bo, day=MARCH_1, kind="friendly")
    ladders.adjust(cast.ladder, cast.bo.pk, "points", -10, MARCH_3, "Late", HOST)
    members.update(cast.ann, HOST, name='=SUM(1) "Å"')
    client = client_of(cast.cy)
    _, *rows = table(client, f"players/{cast.bo.pk}/history.csv")
    assert [row[5] for row in rows] == ["rated", "friendly", "rated", "adjustment"]
    assert rows[0][2:4] == ['\'=SUM(1) "Å"', "loss"]
    assert list(map(float, rows[0][6:])) == [1500, 1500, 0.5, 32, -16, 1484, 1]
    response = client.get(f"{URL}players/{cast.ann.pk}/history.xlsx")
    assert unquote(response["Content-Disposition"]).endswith("''main-sum1-å-history.xlsx")


def test_the_pages_link_to_their_downloads(cast):
    cast.base()
    client, player = client_of(cast.ann), f"players/{cast.ann.pk}/"
    for page, link in (
        ("?as_of=2026-03-01", "standings.xlsx?as_of=2026-03-01"),
        ("results/", "results.pgn"),
        (player, player + "history.csv"),
    ):
        assert f'href="{URL}{link}"' in client.get(URL + page).text
        assert download(client, link)


def test_the_standings_download_follows_the_pages_group(cast):
    cast.base()
    club.save_group(group := Group(name="Юниоры"), HOST)
    club.add_to_group(group, [cast.bo, cast.cy], HOST)
    client, path = client_of(cast.ann), f"standings.xlsx?group={group.pk}"
    assert f'href="{URL}{path}"' in client.get(URL, {"group": group.pk}).text
    assert [row[1:3] for row in table(client, path)[1:]] == [(2, "Bo Baker"), (3, "Cy Cooper")]
    assert "main-юниоры-standings" in unquote(client.get(URL + path)["Content-Disposition"])
    cast.make_public()
    group.is_private = True
    club.save_group(group, HOST)
    assert Client().get(URL + path).status_code == 404


def test_the_standings_download_marks_a_leaver_and_imports_as_members(desk, cast):
    cast.base()
    members.leave(cast.cy, HOST)
    client = client_of(cast.ann)
    header, *rows = table(client, "standings.csv")
    assert {row[2]: row[-1] for row in rows} == {
        "Ann Archer": "", "Bo Baker": "", "Cy Cooper": "left", "Ada Admin": "new",
    }  # fmt: skip
    documented = ["id", "rank", "name", "rating", "games", "wins", "draws", "losses"]
    assert header == [*documented, "status"]
    assert list(client.get(URL + "standings.json").json()[0]) == documented
    (file := desk.folder / "standings.csv").write_bytes(download(client, "standings.csv"))
    desk.run("import_members", file, "--starting-points")
    assert cast.table.players[cast.ann.pk].seeded


def test_a_workbook_shows_two_decimals_and_holds_them_all(cast):
    cast.base()
    data = download(client_of(cast.ann), "standings.xlsx")
    rating = openpyxl.load_workbook(io.BytesIO(data)).active["D3"]
    assert rating.number_format == "0.00"
    assert rating.value == pytest.approx(cast.table.players[cast.bo.pk].rating, rel=1e-14)


def test_a_cyrillic_name_stays_in_the_files_name(cast):
    members.update(cast.ann, HOST, name="Анна Петрова")
    response = client_of(cast.bo).get(f"{URL}players/{cast.ann.pk}/history.csv")
    assert unquote(response["Content-Disposition"]).endswith("main-анна-петрова-history.csv")


def test_head_describes_a_download_without_reading_a_game(cast):
    cast.base()
    client = client_of(cast.ann)
    for path in ("results.xlsx", f"players/{cast.ann.pk}/history.xlsx"):
        with CaptureQueriesContext(connection) as queries:
            head = client.head(URL + path)
        assert "ratings_match" not in str(queries.captured_queries)
        whole = client.get(URL + path)
        assert all(head[each] == whole[each] for each in ("Content-Type", "Content-Disposition"))
