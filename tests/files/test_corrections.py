"""A file that says something else than an earlier import did."""

from random import Random

import pytest
from django.core.management import CommandError

from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import erasure, members
from ratings.models import Alias, Club, Import, Match, MatchChange, Member
from tests.matches import sending

OLD = ["2026-03-01,Ann,Bo,1-0", "2026-03-01,Ann,Bo,1-0", "2026-03-02,Bo,Cy,1-0"]
NEW = ["2026-03-01,Bo,Ann,1-0", *OLD[1:], "2026-03-03,Cy,Ann,1-0"]
CORRECT = "--changed", "correct"
UNDATED = "--date", "2026-03-01", "--oldest", "first"
PLAYERS = "date,white,black,result"


def ledger(ladder="main"):
    counted = Match.objects.filter(ladder__slug=ladder).active().oldest_first()
    return [
        (each.played_on, each.kind, {player: each.points_of(player) for player in each.players})
        for each in counted
    ]


def undo(desk, which=0):
    return desk.run("undo_import", Import.objects.all()[which].pk)


def test_a_changed_row_stops_the_import_until_it_is_answered_for(desk):
    desk.results(OLD)
    offer = "The ladder has: Ann beat Bo on 1 Mar 2026. Line 2 says: Bo beat Ann on 1 Mar 2026."
    with pytest.raises(CommandError, match=f"(?s){offer}.*--changed correct"):
        desk.results(NEW)
    said = desk.results(NEW, "--dry-run")
    assert offer in said and "New games:\n  Line 5: Cy beat Ann on 3 Mar 2026\n" in said
    assert Match.objects.count() == 3


def test_a_correction_gives_what_a_clean_import_gives_and_undo_takes_it_back(desk):
    desk.results(OLD)
    before = desk.standings()
    assert "1 new game, and 1 correction" in desk.results(NEW, *CORRECT)
    assert "No new games" in desk.results(NEW)
    desk.results(NEW, "--ladder", "clean")
    assert desk.ratings("--ladder", "main") == desk.ratings("--ladder", "clean")
    undo(desk)
    assert undo(desk) == "Removed: 1 game, 1 correction.\n"
    assert desk.standings() == before and not MatchChange.objects.exists()
    assert not Match.objects.exclude(corrected_on=None).exists()


@pytest.mark.parametrize("seed", range(5))
def test_whatever_results_and_kinds_change_the_ladder_ends_with_the_files_games(desk, seed):
    random = Random(seed)

    def outcome():
        return f"{random.choice(['1-0', '0-1', 'draw'])},{random.choice(['rated', 'friendly'])}"

    def games(ladder):
        return sorted((day, kind, sorted(points.items())) for day, kind, points in ledger(ladder))

    pairs = [f"2026-03-0{1 + n // 15},{','.join(random.sample('ABC', 2))}" for n in range(45)]
    old = [f"{pair},{outcome()}" for pair in pairs]
    new = [row if random.random() < 0.7 else f"{row.rsplit(',', 2)[0]},{outcome()}" for row in old]
    desk.results(old[:40], header=f"{PLAYERS},kind")
    before = desk.standings()
    assert "5 new games" in desk.results(new, *CORRECT, header=f"{PLAYERS},kind")
    desk.results(new, "--ladder", "clean", header=f"{PLAYERS},kind")
    assert games("main") == games("clean")
    undo(desk)
    undo(desk)
    assert desk.standings() == before


@pytest.mark.parametrize(("answer", "games"), [("add", 5), ("skip", 4)])
def test_a_changed_row_can_be_another_game_or_be_left_out(desk, answer, games):
    desk.results(OLD)
    desk.results(NEW, "--changed", answer)
    assert Match.objects.count() == games and not MatchChange.objects.exists()


def test_a_row_that_is_put_back_is_offered_again(desk):
    desk.results(OLD)
    before = desk.standings()
    desk.results(NEW[:3], *CORRECT)
    assert "1 correction" in desk.results(OLD, *CORRECT)
    assert desk.standings() == before


def test_two_corrections_undone_oldest_first_leave_neither(desk):
    for result in ("1-0", "0-1", "1/2-1/2"):
        desk.results([f"2026-03-01,Ann,Bo,{result}"], *CORRECT)
    undo(desk, 1)
    assert desk.ratings()["Ann"] == 1500
    undo(desk)
    assert desk.ratings()["Ann"] == 1520


def test_undo_leaves_what_an_admin_has_corrected_since(desk):
    for result in ("1-0", "0-1"):
        desk.results([f"2026-03-01,Ann,Bo,{result}"], *CORRECT)
    game = Match.objects.get()
    matches.correct(game.pk, game.as_result._replace(result=0.5), HOST)
    undo(desk)
    assert desk.ratings()["Ann"] == 1500
    assert "No new games" in desk.results(OLD[:1])


def test_the_import_whose_games_were_corrected_can_be_undone_first(desk):
    desk.results(OLD)
    desk.results(NEW, *CORRECT)
    undo(desk, 1)
    undo(desk)
    assert not (Match.objects.exists() or Member.objects.exists())


def test_a_game_from_the_site_is_not_corrected_by_a_file(desk, cast):
    cast.base()
    assert "1 new game" in desk.results(["2026-03-01,Ann Archer,Bo Baker,0-1"], *CORRECT)
    assert not MatchChange.objects.rulings().exists()


def test_a_correction_brings_back_nothing_of_an_erased_member(desk):
    header = f"{PLAYERS},note"
    desk.results(["2026-03-01,Ann,Bo,1-0,Bo was ill"], header=header)
    erasure.erase(Member.objects.named("Bo"), HOST)
    assert "1 correction" in desk.results(
        ["2026-03-01,Ann,Bo,0-1,Bo was ill"], *CORRECT, header=header
    )
    assert Match.objects.get().note == "" and desk.ratings()["Ann"] == 1480


# Each file, what release 1.0 stored of it, and the right reading.
MISREAD = {
    "rated for friendly": (
        "Date,Player 1,Player 2,Result,Rated\n2026-03-02,Ada,Bram,W,Yes\n2026-03-03,Ada,Cleo,W,No",
        ["Ada,Bram,1-0,", "Ada,Cleo,1-0,"],
        ["Ada,Bram,1-0,", "Ada,Cleo,1-0,friendly"],
    ),
    "a draw for a retirement": (
        "Date,Winner,Loser,Score\n2026-03-02,Ada,Bram,3-6 7-5",
        ["Ada,Bram,draw,"],
        ["Ada,Bram,1-0,"],
    ),
    "the wrong winner": (
        'Date,Player 1,Player 2,Score\n2026-03-02,Ada,Bram,"6-4,2-6,3-10"',
        ["Ada,Bram,1-0,"],
        ["Ada,Bram,0-1,"],
    ),
    "a draw for no game": (
        "Date,White,Black,Result\n2026-03-02,Ada,Cleo,0-0\n2026-03-03,Ada,Bram,1-0",
        ["Ada,Cleo,draw,", "Ada,Bram,1-0,"],
        [None, "Ada,Bram,1-0,"],
    ),
}


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize("case", MISREAD)
def test_a_row_that_was_misread_is_offered_as_a_correction(desk, case, dated):
    text, *readings = MISREAD[case]
    stored, right = (
        "\n".join(
            [f"{PLAYERS},kind", *(f"2026-03-0{n},{row}" for n, row in enumerate(rows, 2) if row)]
        )
        for rows in readings
    )

    def bring(text, *options):
        if not dated:
            text = "\n".join(line.partition(",")[2] for line in text.splitlines())
        return desk.run("import_results", desk.file(text), *options, *([] if dated else UNDATED))

    bring(stored)
    before = ledger()
    with pytest.raises(CommandError, match="differs from an earlier import in 1 place"):
        bring(text)
    assert "No new games, and 1 correction" in bring(text, *CORRECT)
    assert "No new games." in bring(text)
    bring(right, "--ladder", "right")
    assert ledger() == ledger("right")
    undo(desk)
    undo(desk)
    assert ledger() == before and desk.standings()


def test_an_undated_file_that_is_another_one_comes_in_whole(desk):
    def bring(rows, *options):
        return desk.results(rows, *UNDATED, *options, header="winner,loser")

    bring(["Ann,Bo", "Ann,Bo"])
    assert "2 new games" in bring(["Ann,Bo", "Bo,Ann"], "--changed", "add")
    assert "No new games" in bring(["Ann,Bo", "Bo,Ann"])


def test_games_that_came_without_their_dates_are_offered_them(desk):
    desk.results([row[11:] for row in OLD], *UNDATED, header="white,black,result")
    before = ledger()
    assert "1 new game, and 1 correction" in desk.results([*OLD, NEW[3]], *CORRECT)
    assert [day.day for day, *_ in ledger()] == [1, 1, 2, 3]
    undo(desk)
    assert ledger() == before and desk.standings()


@pytest.mark.parametrize("ladder", ["main", "pairs"])
def test_doubles_that_came_in_as_singles_have_to_be_undone_first(desk, ladder):
    desk.results(['2026-03-02,"Ada,Bram","Cleo,Dov",1-0,rated'], header=f"{PLAYERS},kind")
    rows, number = ["2026-03-02,Ada & Bram,Cleo & Dov,1-0"], Import.objects.get().pk
    with pytest.raises(CommandError, match=f"as singles.*undo_import {number}"):
        desk.results(rows, "--ladder", ladder)
    undo(desk)
    assert "1 new game" in desk.results(rows, "--ladder", "pairs")


GARBLED = [("£ukasz ¯ó³w", "Łukasz Żółw"), ("JosÃ© NÃºÃ±ez", "José Núñez")]


def stored_as(desk, name):
    desk.results(["2026-03-01,Placeholder,Bo,1-0"])
    return members.update(Member.objects.named("Placeholder"), HOST, name=name)


@pytest.mark.parametrize(("garbled", "right"), GARBLED)
def test_a_garbled_name_is_offered_as_a_correction_and_its_games_stay_single(desk, garbled, right):
    member, rows = stored_as(desk, garbled), [f"2026-03-01,{right},Bo,1-0"]
    with pytest.raises(CommandError, match=f"The club has: {garbled}. The file says: {right}"):
        desk.results(rows)
    assert "No new games." in desk.results(rows, "--changed", "add")
    assert "No new games, and 1 correction" in desk.results(rows, *CORRECT)
    assert desk.standings()[right]["id"] == member.pk
    undo(desk)
    assert desk.standings()[garbled]["id"] == member.pk and not Alias.objects.exists()
    desk.members([right], *CORRECT, header="name")
    assert desk.ratings() == {right: 1520, "Bo": 1480}


@pytest.mark.parametrize(
    "since",
    [
        lambda member: members.update(member, HOST, name="Luke"),
        lambda member: erasure.erase(member, HOST),
        lambda _: members.add("Łukasz Żółw", HOST),
    ],
)
def test_a_garbled_members_games_are_known_whatever_became_of_the_name(desk, since):
    since(stored_as(desk, "£ukasz ¯ó³w"))
    assert "No new games." in desk.results(["2026-03-01,Łukasz Żółw,Bo,1-0"])


PGN = '[Date "2026.03.01"]\n[White "Archer, Ann"]\n[Black "Baker, Bo"]\n[Result "1-0"]\n'


def test_a_name_with_the_surname_first_is_the_same_member(desk, cast):
    said = desk.run("import_results", desk.file(PGN, "game.pgn"))
    assert "“Archer, Ann” is taken to be Ann Archer" in said
    assert cast.ratings() == [1516, 1484, 1500]


def test_a_member_under_both_spellings_is_offered_for_merging(desk):
    desk.run("import_results", file := desk.file(PGN, "game.pgn"))
    members.add("Ann Archer", HOST)
    said = desk.run("import_results", file)
    assert "No new games" in said and "“Archer, Ann” and “Ann Archer” are both members" in said


def test_a_dispute_keeps_its_winner_when_a_correction_that_swapped_the_sides_is_undone(desk, cast):
    for row in ("Ann Archer,Bo Baker", "Bo Baker,Ann Archer"):
        desk.results([f"{Club.current().today},{row},1-0"], "--pending", *CORRECT)
    page = sending.phone(cast.ann, cast.bo, "win")
    if sending.offered(page):
        sending.answer(page, "same")
    undo(desk)
    dispute = MatchChange.objects.get(action=MatchChange.Action.DISPUTED)
    assert (dispute.player1_id, dispute.sent_result) == (cast.ann.pk, 1)
