from dataclasses import replace
from datetime import date

import pytest
import trf
from gacrux.trf2json import trf2json
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.competitions.trf.reader import Player, Tournament, read_trf
from ratings.competitions.trf.writer import write_trf
from ratings.errors import Refused
from ratings.scores.boards import Board, Kind, cards
from tests.outside_data import data_file


def line(number, name, rating, points, *cells):
    return f"001 {number:4}      {name:33} {rating:>4}{points:>32}     " + "".join(
        f"{cell:>10}" for cell in cells
    )


TEXT = "\n".join(
    [
        "012 Spring Cup",
        "042 2026/03/01",
        "132" + " " * 88 + "26/03/01            26/03/15",
        line(1, "Ann", 1600, "2.5", "2 w 1", "3 b +", "0000 - H"),
        line(2, "Bo", "", "0.0", "1 b 0", "", "3 w  "),
        line(3, "Cy", 1400, "1.0", "0000 - U", "1 w -", "2 b  "),
    ]
)
CUP = Tournament(
    "Spring Cup",
    [Player(1, "Ann", 1600, 2.5), Player(2, "Bo", None, 0), Player(3, "Cy", 1400, 1)],
    [
        [Board(1, 2, 1, 0), Board(3, None, 1, None, Kind.BYE)],
        [Board(3, 1, 0, 1, Kind.FORFEIT)],
        [Board(2, 3), Board(1, None, 0.5, None, Kind.REQUESTED_BYE)],
    ],
    start=date(2026, 3, 1),
    round_dates=[date(2026, 3, 1), None, date(2026, 3, 15)],
)


def points_by_other_readers(text):
    reader = trf2json()
    reader.parse_file(text, 0)
    assert reader.get_status() == 0
    points = [player.points for player in trf.loads(text).players]
    assert points == [player["gamePoints"] for player in reader.get_tournament(1)["competitors"]]
    return points


def boards_with_players(tournament):
    return [[b for b in boards if b.kind != Kind.ABSENT] for boards in tournament.rounds]


@pytest.mark.parametrize(
    ("name", "start", "people", "playing", "rounds", "games", "forfeits"),
    [
        ("open_swiss_2005", date(2005, 7, 28), 283, 282, 7, 970, 10),
        ("online_swiss_byes", date(2020, 5, 29), 13, 13, 10, 56, 0),
        ("online_all_play_all", date(2020, 6, 26), 9, 9, 9, 36, 0),
    ],
)
def test_real_files_read_as_stated_and_write_for_other_programs(
    name, start, people, playing, rounds, games, forfeits
):
    event = read_trf(data_file(f"trf/{name}.trf").read_text())
    kinds = [board.kind for boards in event.rounds for board in boards]
    assert (event.start, len(event.players), len(event.rounds)) == (start, people, rounds)
    assert (kinds.count(Kind.GAME), kinds.count(Kind.FORFEIT)) == (games, forfeits)
    card_of = cards([player.id for player in event.players], event.rounds)
    assert sum(bool(card.games) for card in card_of.values()) == playing
    stated = [player.points for player in event.players]
    assert [card.points for card in card_of.values()] == stated
    written = write_trf(event)
    assert points_by_other_readers(written) == stated
    assert boards_with_players(read_trf(written)) == boards_with_players(event)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.replace("\n", "\r\n") + "\r\n\x1a",
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "   \n\n"),
        "\n".join(row.rstrip() for row in TEXT.split("\n")),
        "\ufeffOur spring results\n" + TEXT,
        TEXT.replace(" w ", " W ").replace("- H", "- h").replace("2.5", "2,5"),
        TEXT.replace("0000 -", "      "),
        TEXT.replace("26/03/01 ", "01.03.26 ").replace("26/03/15", "15.03.26"),
        *(
            TEXT.replace("2026/03/01", day)
            for day in ("2026-03-01", "01. 03. 2026", "1.3.2026", "Mar 01, 2026", "1 March 2026")
        ),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    assert read_trf(text) == CUP


@pytest.mark.parametrize("padded", ["Åsa Øy".ljust(33), "Åsa Øy".ljust(31)])
def test_a_name_may_be_padded_by_letters_or_by_bytes(padded):
    assert read_trf(TEXT.replace("Ann".ljust(33), padded)).players[0] == Player(
        1, "Åsa Øy", 1600, 2.5
    )


def test_a_game_against_a_stand_in_is_a_bye():
    event = read_trf(line(1, "Ann", "", "1.0", "2 w +") + "\n" + line(2, "BYE", "", "0.0", "1 b -"))
    assert [player.name for player in event.players] == ["Ann"]
    assert event.rounds == [[Board(1, None, 1, None, Kind.BYE)]]


def test_a_pairing_bye_is_worth_what_the_points_say():
    assert read_trf(TEXT.replace(" 1.0", " 0.5")).rounds[0][1] == Board(
        3, None, 0.5, None, Kind.BYE
    )


def test_a_game_marked_unrated_is_a_friendly():
    event = read_trf(TEXT.replace("2 w 1", "2 w W").replace("1 b 0", "1 b L"))
    assert event.rounds[0][0] == Board(1, 2, 1, 0, is_friendly=True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("001", "", "not a TRF file"),
        ("2026/03/01", "01/03/2026", "Line 2: .* could be 1 Mar 2026 or 3 Jan 2026"),
        ("2026/03/01", "spring", "Line 2: “spring” is not a date"),
        ("26/03/15", "99/99/99", "Line 3: .* is not a date"),
        ("1600", "16o0", "Line 4: .* rating"),
        (" 2.5", " 3.5", "Line 4: Ann is given 3.5 points, but the results add up to 2.5"),
        ("2 w 1", "2 w x", "Line 4: Round 1 should have"),
        ("2 w 1", "9 w 1", "Line 4: Round 1 names opponent 9"),
        ("1 b 0", "1 b 1", "Line 4: .* line 5 disagree about the result in round 1"),
        ("1 b 0", "1 w 0", "Line 4: .* line 5 disagree about the colours"),
        ("1 b 0", "3 b 0", "Line 4: .* line 5 disagree about who played whom"),
        ("001    3", "001    2", "Line 6: Line 5 also has start number 2"),
        ("Bo", "  ", "Line 5: The name is missing"),
        ("- H", "- H" + "  0000 - Z" * 200, "Line 4: An event has at most 200 rounds"),
    ],
)
def test_a_damaged_file_names_the_line_and_the_cause(old, new, message):
    with pytest.raises(Refused, match=message):
        read_trf(TEXT.replace(old, new))


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(
    st.integers(0, len(TEXT)),
    st.integers(0, 12),
    st.text(" \n\t019wb+-=./,UH²½ßé\0", max_size=4) | st.text(max_size=3),
)
def test_any_damage_is_refused_with_its_line_or_leaves_a_sound_event(at, length, typed):
    try:
        event = read_trf(TEXT[:at] + typed + TEXT[at + length :])
    except Refused as refusal:
        assert str(refusal).startswith("Line ")
        return
    card_of = cards([player.id for player in event.players], event.rounds)
    assert all(player.points in (None, card_of[player.id].points) for player in event.players)
    assert len(card_of) == len(event.players)


def test_an_event_comes_back_from_its_file():
    event = replace(
        CUP, end=date(2026, 3, 15), planned_rounds=5, system="double", is_finished=False
    )
    back = read_trf(write_trf(event))
    assert replace(back, rounds=boards_with_players(back)) == event


def test_members_are_numbered_in_order_and_their_points_added_up():
    players = [Player(70, "Ann", 1515.6), Player(5, "Bo", -20)]
    back = read_trf(write_trf(Tournament("", players, [[Board(5, 70, 0, 0, Kind.FORFEIT)]])))
    assert back.players == [Player(1, "Ann", 1516, 0), Player(2, "Bo", None, 0)]
    assert back.rounds == [[Board(2, 1, 0, 0, Kind.FORFEIT)]]


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("A" * 60, "A" * 33),
        ("Ann\n001 Lee\t\0", "Ann 001 Lee"),
        ("Zoe\u0308 O'Neill,\u2028王", "Zoë O'Neill, 王"),
    ],
)
def test_an_odd_name_stays_in_its_column(name, kept):
    written = write_trf(replace(CUP, name=name, players=[Player(1, name, 1600), *CUP.players[1:]]))
    assert read_trf(written).players[0] == Player(1, kept, 1600, 2.5)
    assert points_by_other_readers(written) == [2.5, 0, 1]
