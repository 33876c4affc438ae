"""What a file is taken to be, what it says of itself, and why it is refused."""

from datetime import date

import pytest

from ratings.errors import Refused
from ratings.files.formats.members import MemberRow, read_members
from ratings.files.formats.options import NeedsOption, ReadOptions, WrongSubject
from tests.competitions.test_trf import TEXT as TRF
from tests.files.formats.sample_files import games, needed, read, sample

DAY = "2026-03-14"


def read_list(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_members(data, "members.csv", ReadOptions(**options))


def test_teams_with_a_comma_between_partners_are_doubles():
    found = read(sample("comma_pairs.csv"))
    assert (found.doubles, sorted(found.names)) == (3, ["Ada", "Bram", "Cleo", "Dov", "Eli"])


def test_a_comma_that_may_part_partners_is_asked_about():
    content = sample("comma_pairs.csv").replace(b"Team", b"Player").replace(b"team", b"player")
    assert needed(content).option == "pairs"
    assert [read(content, pairs=pairs).doubles for pairs in (True, False)] == [3, 0]


def test_a_surname_before_a_comma_is_one_player():
    found = read(f'Date,Winner,Loser\n{DAY},"Archer, Ann","Li, Bo"')
    assert found.names == ["Archer, Ann", "Li, Bo"]
    assert "is read as one player" in found.notes[0]


def test_a_column_of_kinds_does_not_hide_pairs():
    assert read(f"Date,Winner,Loser,Kind\n{DAY},Ann & Bo,Cy & Di,rated").doubles == 1


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Datum;Spieler 1;Spieler 2;Ergebnis", "Ann;Bo;3:1"),
        ("Datum;Heim;Gast;Tore Heim;Tore Gast", "Ann;Bo;3;1"),
        ("Date du match;Équipe domicile;Équipe extérieur;Score", "Ann;Bo;3-1"),
        ("Fecha;Jugador;Rival;Resultado", "Ann;Bo;Victoria"),
        ("Fecha;Local;Visitante;Goles local;Goles visitante", "Ann;Bo;2;0"),
        ("Data;Giocatore 1;Giocatore 2;Risultato", "Ann;Bo;2-0"),
        ("Data;Vencedor;Perdedor", "Ann;Bo"),
        ("Datum;Thuis;Uit;Uitslag", "Ann;Bo;2-1"),
        ("Data;Białe;Czarne;Wynik", "Ann;Bo;1-0"),
        ("Дата;Победитель;Проигравший", "Ann;Bo"),
    ],
)
def test_results_are_read_under_european_headers(header, row):
    assert games(f"{header}\n{DAY};{row}") == [(DAY, "Ann", "Bo", 1)]


@pytest.mark.parametrize(
    "header",
    [
        *("Nombre;Apellidos;Elo", "Prénom;Nom;Classement", "Nome;Cognome;Punteggio Elo"),
        *("Vorname;Name;DWZ", "Imię;Nazwisko;Ranking", "Имя;Фамилия;Рейтинг"),
        "Voornaam;Achternaam;Rating",
    ],
)
def test_members_are_read_under_european_headers(header):
    assert read_list(f"{header}\nAnn;Lee;1510").members == [MemberRow(2, "Ann Lee", 1510)]


def test_a_spanish_list_of_members_is_read():
    found = read_list(sample("jugador.csv"))
    assert [member[1:3] for member in found.members] == [("Ada", 1510), ("Bram", 1490)]


def test_members_who_run_across_the_sheet_are_refused():
    with pytest.raises(Refused, match="run across"):
        read_list(sample("member_sheet.csv"), skip_bad_rows=True)


def test_the_lines_around_a_table_pasted_from_a_chat_are_not_members():
    assert len(read_list("```csv\nName,Rating\n---,---\nAnn,1500\n```").members) == 1


def test_a_first_member_with_words_for_figures_is_not_a_header():
    found = read_list("Ann,unrated,n/a,0\nBo,1500,3,1", columns=["name", "rating", "games", "-"])
    assert len(found.members) == 2


def test_a_column_of_numbers_is_not_taken_for_names():
    with pytest.raises(NeedsOption, match="holds numbers"):
        read_list("Member,Who,Rating\n1,Ann,1500\n2,Bo,1400")


def test_a_rating_whose_size_is_in_doubt_is_not_guessed():
    assert "(line 2)" in read_list("Name;Rating\nAnn;1.612\nBo;980").notes[0]
    with pytest.raises(NeedsOption, match=r"Line 2: “4\.250” may be in the thousands"):
        read_list("Name,Rating\nAnn,4.250\nBo,3.75")


def test_a_header_may_hold_a_number():
    content = sample("header_number.csv")
    found = read(content, date=date(2026, 3, 14), oldest="first")
    assert [(game.side1, game.result) for game in found.games] == [
        (("Ada", "Bram"), 1),
        (("Ada", "Cleo"), 0),
    ]
    assert "is not understood" in str(needed(content.replace(b"Tore", b"Kisten")))
    assert "is not understood" in str(needed("2026,Us,Them,For,Agst\n1,A,B,3,1\n2,A,B,0,2"))


@pytest.mark.parametrize(
    "content",
    [
        "Winner,Loser,Evening\nAnn,Bo,20260314",
        "Winner,Loser,Evening\nAnn,Bo,14 March",
        "Winner,Loser,Where\nAnn,Bo,Hall on 14.03.2026",
        "Winner,Loser\n2026-03-14\nAnn,Bo",
        "Results of 14/03/2026\nWinner,Loser\nAnn,Bo",
    ],
)
def test_a_file_with_dates_is_not_told_that_it_has_none(content):
    assert "looks like a date" in str(needed(content))


def test_a_fixtures_date_helps_to_settle_the_order():
    content = "Date,White,Black,Result\n01/02/2026,Ann,Bo,1-0\n13/02/2026,Ann,Cy,"
    assert games(content)[0][0] == "2026-02-01"


@pytest.mark.parametrize(
    "data",
    [
        sample("cp1250.csv"),
        sample("one_stray_byte.csv"),
        f"Date,Winner,Loser\n{DAY},Иван,Пётр".encode("cp1251"),
        f"Date,Winner,Loser\n{DAY},José,Bo".encode("mac_roman"),
    ],
)
def test_names_that_disprove_the_assumed_encoding_are_refused(data):
    need = needed(data, skip_bad_rows=True)
    assert need.option == "encoding" and "Windows-1252" in str(need)
    with pytest.raises(NeedsOption, match="Windows-1252"):
        read_list(data, columns=["-", "name"], header=True)


def test_a_named_encoding_is_used_or_its_stray_byte_is_shown():
    assert read(sample("cp1250.csv"), encoding="cp1250").names[0] == "Łukasz Żółw"
    need = needed(sample("one_stray_byte.csv"), encoding="utf-8")
    assert "Line 2" in str(need) and "Müller,it”" in str(need)


def test_the_assumed_encoding_and_what_was_passed_over_are_told():
    content = f"Spring\nDate,Winner,Loser,Court\n{DAY},Þórður O’Néill,João Müßig,2"
    assert read(content.encode("cp1252")).notes == [
        "Left out what is above the table (line 1).",
        "Columns not used: “Court”.",
        "The text was read as Windows-1252. Check the accented names: Þórður O’Néill; João Müßig",
    ]


@pytest.mark.parametrize(
    ("content", "looks_like"),
    [("Name,Club,Rating\nAnn,Ours,1500", "members"), ("Name\nAnn\nBo", "members"), (TRF, "trf")],
)
def test_something_else_sent_as_results_is_named(content, looks_like):
    assert needed(content).looks_like == looks_like


def test_results_sent_as_members_are_named():
    with pytest.raises(WrongSubject) as need:
        read_list(sample("retired.csv"))
    assert need.value.looks_like == "results"


def test_results_under_a_strange_header_are_not_taken_for_members():
    assert "is not understood" in str(needed(f"Date,Name,Foe,Outcome\n{DAY},Ann,Bo,W"))


def test_a_result_column_may_hold_the_winners_name():
    found = read(f"Date,Player 1,Player 2,Result\n{DAY},Ann,Bo,Bo\n{DAY},Ann,Bo,Draw")
    assert [game.result for game in found.games] == [0, 0.5]
    assert found.columns[3].role == "winner"
