"""Scores as data, into a ladder and out again."""

import csv

import pytest
from django.core.management import CommandError
from django.test import Client

from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.matches.services.intake import Answer
from ratings.merging import services as merging
from ratings.models import Import, Ladder, Match, Member
from ratings.scores.parsing import parse
from tests.cast import MARCH_1, URL, client_of
from tests.files.test_exports import table
from tests.outside_data import data_file

SCORED = "date,player 1,player 2,winner,score"
CORRECT = "--changed", "correct"
UNDATED = "--date", "2026-03-01", "--oldest", "first"
EVENING = [
    "2026-03-01,Ann,Bo,Bo,7-11 11-9 5-11 10-12",
    "2026-03-01,Ann,Bo,Bo,0-3",
    "2026-03-01,Ann,Cy,Cy,11-4 2-1 ret.",
    "2026-03-02,Bo,Cy,Bo,11-7 3-5 unfinished",
    "2026-03-02,Bo,Cy,draw,1-1",
    "2026-03-02,Cy,Ann,Ann,w/o",
    "2026-03-02,Cy,Ann,Cy,by a mile",
]


def scores():
    return [str(match.scoreline) for match in Match.objects.oldest_first()]


def stored(slug):
    rows = Match.objects.filter(ladder__slug=slug).oldest_first()
    plain = "played_on", "player1", "player2", "result", "kind", "score"
    return list(rows.values_list(*plain, "count1", "count2", "game_scores", "ending"))


def undo(desk):
    desk.run("undo_import", Import.objects.first().pk)


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "pgn"])
def test_every_ending_imports_exports_and_imports_again_unchanged(desk, format):
    said = desk.results(EVENING, "--sport", "squash", header=SCORED)
    assert "1 match left level (line 6)" in said
    assert [row[3:] for row in stored("main")] == [
        (0, "rated", "", 1, 3, "7-11 11-9 5-11 10-12", ""),
        (0, "rated", "", 0, 3, "", ""),
        (0, "rated", "", 1, 0, "11-4 2-1", "retired"),
        (1, "rated", "", 1, 0, "11-7 3-5", "unfinished"),
        (0.5, "level", "", 1, 1, "", "unfinished"),
        (0, "forfeit", "", None, None, "", ""),
        (1, "rated", "by a mile", None, None, "", ""),
    ]
    assert "No new games" in desk.results(EVENING, header=SCORED)
    desk.run("export_results", file := desk.folder / f"out.{format}")
    assert "No new games" in desk.run("import_results", file)
    desk.run("import_results", file, "--ladder", "again", "--sport", "squash")
    assert stored("again") == stored("main")


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("club/squash_box_league.csv", 8135),
        ("club/foosball_singles.csv", 581),
        ("football/results.csv", 49520),
    ],
)
def test_a_real_files_scores_are_data_and_survive_an_export(desk, name, games):
    desk.run("import_results", data_file(name), "--rules", "fixed-32")
    with data_file(name).open(encoding="utf-8") as file:
        rows = [
            row["score"].split("-")
            if "score" in row
            else [row[c] for c in row if "score" in c.lower()]
            for row in csv.DictReader(file)
        ]
    first = stored("main")
    assert len(first) == games and {row[5] for row in first} == {""}
    assert sorted(row[6:8] for row in first) == sorted((int(a), int(b)) for a, b in rows)
    desk.run("export_results", file := desk.folder / "out.csv")
    desk.run("import_results", file, "--ladder", "again", "--pending")
    assert stored("again") == first


def test_a_lone_number_stays_text(desk):
    columns = "--columns", "winner,winner,loser,loser,score,date"
    desk.run("import_results", data_file("club/foosball_doubles.csv"), *columns)
    assert Match.objects.filter(count1=None, score__regex=r"^\d$").count() == 706


@pytest.mark.parametrize(
    ("others", "score"),
    [(["3-1"], "4-6 1-2 ret."), (["1-3"], "6-4 2-1 ret."), (["3-1", "1-3"], ""), ([], "")],
)
def test_the_other_scores_show_which_way_round_a_retirement_is(desk, others, score):
    desk.results([f"2026-03-01,A,B,B,{each}" for each in ["6-4 2-1 ret.", *others]], header=SCORED)
    assert scores() == [score] + ["1-3"] * len(others)
    assert Match.objects.oldest_first()[0].score == ("" if score else "6-4 2-1 ret.")


@pytest.mark.parametrize(
    ("header", "rows", "expected"),
    [
        ("home,away,result", ["A,B,1-0", "A,B,2-3", "A,B,0-0"], ["1-0", "2-3", "0-0"]),
        ("white,black,score", ["A,B,1-0", "A,B,0-1"], ["", ""]),
        ("white,black,white score,black score", ["A,B,1,0", "A,B,0.5,0.5"], ["", ""]),
        ("home,away,winner,home score,away score", ["A,B,B,3,1"], [""]),
        ("home,away,home sets,away sets,set 1,set 2", ["A,B,0,2,6-4,6-1"], ["4-6 1-6"]),
        ("winner,loser,score,retired", ["A,B,0-1,yes", "A,B,,yes"], ["0-1 ret.", "ret."]),
        ("winner,loser,score,status", ["A,B,6-4 4-6,unfinished"], ["6-4 4-6 unfinished"]),
    ],
)
def test_a_score_is_data_only_where_it_is_one_for_certain(desk, header, rows, expected):
    desk.results([f"2026-03-01,{row}" for row in rows], header=f"date,{header}")
    assert scores() == expected


@pytest.mark.parametrize("dated", [True, False])
def test_scores_for_games_that_are_in_are_corrections_which_undo_takes_back(desk, dated):
    def send(*texts, options=()):
        rows = ["2026-03-01," * dated + f"Bo,Ann,{text}" for text in texts]
        header = "date," * dated + "winner,loser,score"
        return desk.results(rows, *options, *(() if dated else UNDATED), header=header)

    send("", "3-0", "3-2", options=["--usual-margin", 2])
    before = desk.ratings()
    with pytest.raises(CommandError, match=r"(?s)2 places.*\(3-2\) on .* Bo beat Ann \(3-1\)"):
        send("3-0", "3-0", "3-1")
    assert "2 corrections" in send("3-0", "3-0", "3-1", options=CORRECT)
    assert scores() == ["3-0", "3-0", "3-1"] and desk.ratings() != before
    assert "No new games." in send("3-0", "3-0", "3-1") and "No new games." in send("", "", "")
    matches.void(first := Match.objects.oldest_first()[0].pk, HOST, "Wrong")
    matches.restore(first, HOST, answer=Answer(another=True))
    undo(desk)
    assert scores() == ["", "3-0", "3-2"] and desk.ratings() == before


def test_a_file_leaves_alone_a_score_that_was_given_on_the_site(desk, cast):
    rows = ["2026-03-01,Ann Archer,Bo Baker,Ann Archer,3-0", "2026-03-01,Di,Ed,Di,3-0"]
    cast.play(cast.ann, cast.bo, day=MARCH_1, scoreline=parse("3-1"))
    desk.results(rows, header=SCORED)
    match = Match.objects.get(imported__isnull=False)
    matches.correct(match.pk, match.as_result._replace(scoreline=parse("3-2")), cast.admin, "Typo")
    assert "No new games." in desk.results(rows, header=SCORED)
    assert scores() == ["3-1", "3-2"]


@pytest.mark.parametrize("cell", ["03-Jan", "3/1/2026", "46025"])
def test_a_score_that_a_spreadsheet_made_a_date_of_is_refused(desk, cell):
    with pytest.raises(CommandError, match="is a date or a time"):
        desk.results([f"2026-03-01,A,B,W,{cell}"], header="date,player 1,player 2,result,score")


def test_a_history_has_the_players_own_score_and_a_visitor_gets_none(cast):
    cast.play(cast.ann, cast.bo, scoreline=parse("3-1"))
    cast.make_public()
    history = f"players/{cast.bo.pk}/history.csv"
    for client, shown in ((client_of(cast.cy), ["3–1", "1–3"]), (Client(), ["", ""])):
        assert [table(client, path)[1][4] for path in ("results.csv", history)] == shown
    assert b"Score" not in Client().get(URL + "results.pgn").getvalue()


def test_a_historys_figures_give_its_change_under_a_margin(desk, cast):
    options = "--ladder", "m", "--rules", "fixed-32", "--usual-margin", 2.3
    desk.results(["2026-03-01,Ann Archer,Bo Baker,Ann Archer,3-0"], *options, header=SCORED)
    text = client_of(cast.bo).get(f"/ladders/m/players/{cast.ann.pk}/history.csv").getvalue()
    (row,) = csv.DictReader(text.decode("utf-8-sig").splitlines())
    assert [float(row[each]) for each in ("K", "Weight", "Change")] == pytest.approx(
        [32, 1.142, 18.27], abs=0.005
    )


def test_a_merge_keeps_each_score_with_its_side(desk):
    desk.results(["2026-03-01,Ann,Bo,Bo,3-1", "2026-03-02,Bo,Anne,Bo,3-0"], header=SCORED)
    merging.merge(Member.objects.named("Anne"), Member.objects.named("Ann"), HOST)
    assert scores() == ["1-3", "3-0"]
    assert "No new games." in desk.results(["2026-03-01,Bo,Ann,Bo,3-1"], header=SCORED)


def test_a_sport_and_a_margin_shape_a_new_ladder_and_must_suit_an_old_one(desk):
    options = "--sport", "table-tennis", "--rules", "fixed-32", "--usual-margin", 2.3
    for _ in range(2):
        desk.results(["2026-03-01,Ann,Bo,Ann,3-2"], *options, header=SCORED)
    ladder = Ladder.objects.get()
    assert (ladder.sport, ladder.best_of, ladder.timeline.first.draws) == ("table-tennis", 5, False)
    assert desk.ratings() == {"Ann": 1510.55, "Bo": 1489.45}
    for wrong, cause in (
        (["--sport", "squash"], "not have the sport squash"),
        (["--sport", "quidditch"], "not a sport. Choose from: squash"),
        (["--usual-margin", 3], "not have a usual margin of 3"),
        (["--usual-margin", 0], "more than 0"),
        (["--usual-margin", "nan"], "more than 0"),
        (["--rules", "fixed-32"], "other rules"),
    ):
        with pytest.raises(CommandError, match=cause):
            desk.results(["2026-03-02,Ann,Bo,1-0"], *wrong)
    desk.members(["Cy,1600"], "--ladder", "new", "--sport", "padel")
    assert Ladder.objects.get(slug="new").sport == "padel"
