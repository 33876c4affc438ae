"""Who won, and whether the game counts, however a file says so."""

import pytest

from ratings.files.formats.options import BadRows
from tests.files.formats.sample_files import games, needed, read, sample

DAY = "2026-03-02"


def table(header, *rows):
    return f"Date,{header}\n" + "".join(f"{DAY},{row}\n" for row in rows)


def pgn(result="1-0", moves="", **tags):
    tags = {"Date": "2026.03.02", "White": "Ann", "Black": "Bo", "Result": result} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n"


def verdicts(content):
    return [(game.result, game.kind) for game in read(content).games]


def test_a_column_says_which_games_are_rated():
    found = read(sample("rated_column.csv"))
    assert [game.kind for game in found.games] == ["rated", "friendly", "friendly"]
    assert found.notes == ["Not rated: 2 games marked as friendly (lines 3–4)."]


@pytest.mark.parametrize(
    ("title", "usual", "marked", "kind"),
    [
        ("Rated?", "TRUE", "FALSE", "friendly"),
        ("Rated", "x", "", "friendly"),
        ("Rated", "", "no", "friendly"),
        ("Ranked", "Rated", "Casual", "friendly"),
        ("Gewertet", "ja", "nein", "friendly"),
        ("Friendly", "", "yes", "friendly"),
        ("Type", "League", "Friendly match", "friendly"),
        ("Kind", "Cup", "casual", "friendly"),
        ("Kind", "rated", "unrated", "friendly"),
        ("Event", "Rated Blitz game", "Casual Blitz game", "friendly"),
        ("Notes", "a friendly crowd", "Friendly", "friendly"),
        ("Termination", "Time forfeit", "Won by forfeit", "forfeit"),
        ("Walkover", "0", "1", "forfeit"),
        ("Forfeited by", "", "Bo", "forfeit"),
        ("Score", "3-1", "W/O", "forfeit"),
        ("Status", "Completed", "Cancelled", None),
        ("Played", "yes", "no", None),
        ("Void", "", "x", None),
    ],
)
def test_a_game_is_marked_casual_or_unplayed_in_any_usual_way(title, usual, marked, kind):
    for header, row in (("Player 1,Player 2,Result", "Ann,Bo,W"), ("Winner,Loser", "Ann,Bo")):
        content = table(f"{header},{title}", f"{row},{usual}", f"{row},{marked}")
        assert verdicts(content) == [(1, "rated")] + [(1, kind)] * bool(kind)
        assert "(line 3)" in read(content).notes[0]


def test_a_blank_among_both_answers_is_not_guessed():
    refusal = needed(table("Winner,Loser,Rated", "Ann,Bo,yes", "Ann,Bo,no", "Ann,Bo,"))
    assert [row.line for row in refusal.rows] == [4]


def test_a_tournament_called_friendly_and_a_column_of_places_mark_nothing():
    assert (
        verdicts(table("Winner,Loser,Tournament,Ranked", "A,B,Friendly,0", "A,B,,7"))
        == [(1, "rated")] * 2
    )


@pytest.mark.parametrize(
    ("content", "kinds"),
    [
        (pgn(Event="Casual Blitz game"), ["friendly"]),
        (pgn(Event="FICS unrated blitz game"), ["friendly"]),
        (pgn(Rated="false"), ["friendly"]),
        (pgn(Termination="Unplayed"), ["forfeit"]),
        (pgn(moves="{walkover} 1-0"), ["forfeit"]),
        (pgn(Event="Rated Blitz game", Termination="Time forfeit"), ["rated"]),
        (pgn(Event="Casual ladder", Kind="rated"), ["rated"]),
        (pgn("1/2-1/2", Termination="unplayed"), []),
    ],
)
def test_a_pgn_marks_a_game_casual_or_unplayed(content, kinds):
    assert [game.kind for game in read(content).games] == kinds


def test_a_pgn_line_that_starts_with_a_percent_sign_is_ignored():
    escaped = '% [White "Cy"] [Result "\n%\n'
    content = escaped + pgn().replace("[Black", escaped + "[Black") + escaped
    assert games(content) == [(DAY, "Ann", "Bo", 1)]


@pytest.mark.parametrize(("name", "played", "line"), [("csv", 1, 3), ("pgn", 0, 1)])
def test_nil_nil_in_chess_is_no_game(name, played, line):
    found = read(sample(f"zero_zero.{name}"))
    assert (len(found.games), found.bad_rows, "Cleo" in found.names) == (played, [], False)
    assert found.notes == [f"Left out 1 game marked as not played (line {line})."]
    assert [(str(game.day), game.side2) for game in found.unplayed] == [("2026-03-03", ("Cleo",))]


@pytest.mark.parametrize(
    ("header", "rows", "results"),
    [
        ("Home,Away,Result", ["1-0", "0-0"], [1, 0.5]),
        ("Player 1,Player 2,Result", ["2-1", "0:0"], [1, 0.5]),
        ("White,Black,Score", ["10-4", "0-0"], [1, 0.5]),
        ("Player 1,Player 2,Result", ["½-½", "0-0", "-/-"], [0.5]),
        ("White,Black,White score,Black score", ["1,0", "0,0"], [1]),
    ],
)
def test_nil_nil_is_a_draw_only_in_a_score_of_goals(header, rows, results):
    found = read(table(header, *(f"Ann,Bo,{row}" for row in rows)))
    assert [game.result for game in found.games] == results


def test_nil_nil_that_could_be_either_is_asked_about():
    assert "may be a draw" in str(needed(table("Player 1,Player 2,Result", "A,B,1-0", "A,B,0-0")))


def test_level_sets_under_a_winner_are_a_retirement():
    found = read(sample("retired.csv"))
    assert [(game.result, game.kind, str(game.scoreline)) for game in found.games] == [
        (1, "rated", "3-6 7-5 ret.")
    ]
    assert found.notes == ["Counted as won by retirement: 1 game (line 2)."]


@pytest.mark.parametrize(
    ("score", "result", "kind"),
    [
        ("1:1", 0.5, "rated"),
        *((score, 1, "rated") for score in ("1-1 ret.", "1-1 (retired)", "2-2r", "1:1 Aufgabe")),
        *(
            (score, 1, "forfeit")
            for score in ("w.o.", "Walk-over", "kampflos", "w/o 3-0", "no show")
        ),
        ("3-1 (friendly)", 1, "friendly"),
    ],
)
def test_the_usual_marks_in_a_score_are_known(score, result, kind):
    assert verdicts(table("Winner,Loser,Score", f"Ann,Bo,{score}")) == [(result, kind)]


@pytest.mark.parametrize("score", ["6-4 2-1 ret.", "2-1 (ret)", "1-0 ret", "w/o"])
def test_a_retirement_or_walkover_needs_its_winner_named(score):
    assert "does not say who won" in str(needed(table("Home,Away,Score", f"Ann,Bo,{score}")))
    assert games(table("Home,Away,Result,Score", f"Ann,Bo,L,{score}"))[0][3] == 0
    assert games(table("Home,Away,Winner,Score", f"Ann,Bo,Bo,{score}"))[0][3] == 0


def test_a_mark_may_follow_the_winners_name():
    content = table("Home,Away,Winner", "Ann,Bo,Bo (w/o)", "Ann,Bo,postponed")
    assert verdicts(content) == [(0, "forfeit")]


@pytest.mark.parametrize(
    "content",
    [
        sample("set_columns.csv"),
        sample("set_columns.csv").replace(b"Set 1,Set 2,Set 3", b"Score,,"),
        sample("set_columns.csv").replace(b"Set 1,Set 2,Set 3", b"1. Satz,2. Satz,3. Satz"),
        sample("unquoted_sets.csv"),
        sample("unquoted_sets.csv").replace(b"Notes", b"Court").replace(b",\n", b",2\n"),
    ],
)
def test_sets_in_several_cells_are_one_score(content):
    assert [game[3] for game in games(content)] == [0, 1]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Home,Away,Score,Notes,,", "Ann,Bo,6-4,2-6,3-10,"),
        ("Winner,Loser,Notes", "Smith, John,Bo,close"),
        ("Winner,Loser,Score,Court", "Smith, John,Bo,3-1,2"),
    ],
)
def test_a_row_whose_cells_may_have_moved_is_refused(header, row):
    assert isinstance(needed(table(header, row)), BadRows)


def test_a_decimal_comma_or_a_comma_in_a_note_loses_nothing():
    found = read(table("White,Black,Result,Note", "Ann,Bo,0,5,", "Ann,Bo,1,long, but fair"))
    assert [(game.result, game.note) for game in found.games] == [(0.5, ""), (1, "long, but fair")]


def test_d_among_v_and_n_is_a_defeat():
    content = table("Joueur,Adversaire,Résultat", "Ann,Bo,V", "Ann,Bo,D", "Ann,Bo,N")
    assert [game[3] for game in games(content)] == [1, 0, 0.5]
