from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.core.management import CommandError

from ratings.elo.rules import Rules
from ratings.elo.steps import LOSS
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import erasure, members
from ratings.merging import services as merging
from ratings.models import Import, Ladder, Match, Member
from tests.cast import MARCH_1, client_of
from tests.competitions.test_trf import TEXT as TRF
from tests.files.workbook import two_ladders_workbook

BASE = ["2026-03-01,Ann,Bo,1-0", "2026-03-02,Bo,Cy,1-0"]
BASE_RATINGS = {"Ann": 1516.0, "Bo": 1500.74, "Cy": 1483.26}
K32 = "--rules", "fixed-32"
UNDATED = {"header": "winner,loser"}


def named(name):
    return Member.objects.get(name=name)


def test_a_fresh_club_gets_its_ladder_members_and_ratings(desk):
    said = desk.results([*BASE, "2026-03-09,Ann,Dee,"], *K32)
    assert desk.ratings() == BASE_RATINGS
    assert "2 new games" in said and "1 fixture" in said and "Ann; Bo; Cy" in said
    assert (
        desk.run("standings", "--format", "csv").splitlines()[1].endswith(",1,Ann,1516.0,1,1,0,0")
    )


def test_a_dry_run_prints_the_ladder_and_near_names_and_changes_nothing(desk):
    said = desk.results(
        ["2026-03-01,John Smith,Bo,1-0", "2026-03-01,Jon Smith,Cy,0-1"], "--dry-run"
    )
    assert "Jon Smith: like John Smith" in said and "1520" in said
    assert not (Member.objects.exists() or Ladder.objects.exists())


def test_the_same_option_joins_names_and_is_remembered(desk):
    rows = ["2026-03-01,Ann,Bo,1-0", "2026-03-02,Anne,Cy,1-0"]
    desk.results(rows, *K32, "--same", "Anne=Ann", "--same", "Ann=Anne")
    assert desk.ratings()["Ann"] == 1531.26
    assert "No new games" in desk.results(rows)
    with pytest.raises(CommandError, match="neither a member nor a name in the file"):
        desk.results(["2026-03-03,Di,Cy,1-0"], "--same", "Di=Nobody")


def test_identical_games_count_and_a_longer_file_adds_only_the_rest(desk):
    desk.results([BASE[0]] * 2, *K32)
    assert desk.ratings()["Ann"] == 1530.53
    assert "1 new game" in desk.results(["2026-03-01,BO,ann,0-1"] * 3)
    assert "No new games" in desk.results([BASE[0]] * 3)
    assert (Match.objects.count(), Import.objects.count()) == (3, 2)


def correct(match, **changes):
    matches.correct(match.pk, match.as_result._replace(**changes), HOST)


def pass_the_name_on(_):
    members.update(named("Bo"), HOST, name="Bo Senior")
    members.add("Bo", HOST)


@pytest.mark.parametrize(
    "change",
    [
        lambda first: matches.void(first.pk, HOST),
        lambda first: correct(first, result=LOSS),
        lambda first: [correct(first, player2_id=named("Cy").pk), correct(first, result=0.5)],
        lambda first: correct(first, played_on=MARCH_1.replace(day=5)),
        lambda _: members.update(named("Bo"), HOST, name="Robert"),
        lambda _: merging.merge(members.add("Robert", HOST), named("Bo"), HOST),
        lambda first: [
            correct(first, result=LOSS),
            merging.merge(members.add("R", HOST), named("Bo"), HOST),
        ],
        lambda _: erasure.erase(named("Bo"), HOST),
        lambda _: [erasure.erase(named("Bo"), HOST), members.add("Bo", HOST)],
        pass_the_name_on,
    ],
)
def test_neither_the_old_file_nor_an_export_adds_anything_after_a_change(desk, change):
    desk.results(BASE, *K32)
    change(Match.objects.oldest_first()[0])
    before = desk.standings()
    desk.run("export_results", desk.folder / "out.csv")
    assert "No new games" in desk.results(BASE)
    assert "No new games" in desk.run("import_results", desk.folder / "out.csv")
    assert desk.standings() == before


def test_a_corrected_game_does_not_hide_a_real_one_with_its_new_result(desk):
    desk.results(BASE[:1])
    correct(Match.objects.get(), result=LOSS)
    assert "1 new game" in desk.results([BASE[0], "2026-03-01,Ann,Bo,0-1"])


def test_a_game_entered_on_the_site_is_known(desk, cast):
    cast.base()
    assert "No new games" in desk.results(['2026-03-01,"bo  baker",Ann Archer,0-1'])


def test_a_file_without_dates_is_matched_by_its_leading_rows(desk):
    def bring(rows, day):
        return desk.results(rows, "--date", f"2026-03-0{day}", "--oldest", "first", **UNDATED)

    rows = ["Ann,Bo", "Bo,Cy"] * 6
    with pytest.raises(CommandError, match="--date"):
        desk.results(rows, **UNDATED)
    assert "12 new games" in bring(rows, 1)
    assert "2 new games" in bring(["Ann,Bo", "Cy,Ann"], 2)
    assert "1 new game" in bring([*rows, "Ann,Bo"], 3)
    assert "No new games" in bring([*rows, "Ann,Bo"], 4)
    with pytest.raises(CommandError, match="only for its oldest 11 games"):
        bring([*rows[:11], "Cy,Ann"], 5)
    with pytest.raises(CommandError, match="Line 13 says: Cy beat Bo"):
        bring([*rows[:11], "Cy,Bo"], 5)


def test_every_bad_row_is_listed_whether_the_file_or_the_ladder_is_at_odds(desk, cast):
    cast.use_rules(Rules(draws=False))
    rows = [*BASE, "2026-03-03,Di,Ed,draw", "2026-03-03,Bo,bo,1-0", "1700-01-01,Ann,Bo,1-0"]
    with pytest.raises(
        CommandError, match=r"(?s)Line 4.*no draws.*Line 5.*Line 6.*--skip-bad-rows"
    ):
        desk.results(rows)
    assert not Match.objects.exists()
    assert "Skipped 3 rows" in desk.results(rows, "--skip-bad-rows")
    assert Match.objects.count() == 2 and not Member.objects.named("Di")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rules", "fide"], "other rules than fide"),
        (["--start", "1200"], "starts players at 1500"),
        (["--ladder", "a b"], "short name"),
        (["--ladder", "new", "--start", "-5"], "A rating is from"),
    ],
)
def test_options_that_do_not_fit_the_ladder_are_refused(desk, cast, options, cause):
    with pytest.raises(CommandError, match=cause):
        desk.results(BASE, *options)
    assert "2 new games" in desk.results(BASE, *K32, "--start", "1500")


def test_doubles_need_a_ladder_for_doubles(desk, cast):
    rows = ["2026-03-01,Ann & Bo,Cy & Di,1-0"]
    with pytest.raises(CommandError, match="holds doubles"):
        desk.results(rows)
    desk.results(rows, "--ladder", "pairs", *K32, "--start", "1000")
    assert desk.ratings("--ladder", "pairs")["Bo"] == 1016
    assert "No new" in desk.results(["2026-03-01,Di & Cy,Bo & Ann,0-1"], "--ladder", "pairs")


def test_friendly_games_and_forfeits_move_no_rating(desk):
    rows = ["2026-03-01,Ann,Bo,1-0,friendly," + "x" * 400, "2026-03-01,Ann,Bo,+/-,,"]
    assert "Shortened" in desk.results(rows, header="date,white,black,result,kind,note")
    assert sorted(Match.objects.values_list("kind", flat=True)) == ["forfeit", "friendly"]
    assert desk.ratings() == {"Ann": 1500, "Bo": 1500}


def test_pending_games_wait_for_an_admin(desk, cast):
    desk.results(BASE, "--pending")
    assert set(desk.ratings().values()) == {1500}
    assert b"Ann beat Bo" in client_of(cast.admin).get("/admin/").content
    matches.confirm(dict.fromkeys(Match.objects.values_list("pk", flat=True)), HOST)
    assert desk.ratings().items() >= BASE_RATINGS.items()


@time_machine.travel(datetime(2026, 3, 1, 20, tzinfo=UTC))
def test_until_the_club_is_set_up_today_is_the_day_on_this_machine(desk, settings):
    settings.HOST_TIME_ZONE = UTC
    with pytest.raises(CommandError, match="in the future"):
        desk.results(BASE)
    with pytest.raises(CommandError, match="in the future"):
        desk.members(["Dee,1700"], "--as-of", "2026-03-02")
    settings.HOST_TIME_ZONE = ZoneInfo("Pacific/Auckland")
    desk.members(["Dee,1700"], "--as-of", "2026-03-02", *K32)
    desk.results(BASE)
    assert desk.ratings() == BASE_RATINGS | {"Dee": 1700}
    members.add("Ada", HOST, role=Member.Role.ADMIN)
    with pytest.raises(CommandError, match="in the future"):
        desk.results(["2026-03-02,Ann,Cy,1-0"])


def test_a_file_of_too_many_names_is_refused(desk, monkeypatch):
    monkeypatch.setattr("ratings.files.formats.text.MAX_NAMES", 1)
    with pytest.raises(CommandError, match="more than 1 different names"):
        desk.results(BASE)
    with pytest.raises(CommandError, match="more than 1 different names"):
        desk.members(["Ann,", "Bo,", "Cy,"])


def test_a_tag_pasted_from_a_web_page_does_not_cut_its_game_in_two(desk):
    tags = '[White "Ann"]\n[Opening\xa0"Ruy"]\n[Black "Bo"]\n[Date "2026.03.01"]\n\n1-0'
    assert "1 new game" in desk.run("import_results", desk.file(tags, "game.pgn"))


def test_bye_is_a_bye_unless_it_is_a_member(desk):
    rows = [BASE[0], "2026-03-01,Cy,Bye,1-0"]
    assert "1 bye" in desk.results(rows)
    members.add("Bye", HOST)
    assert "1 new game" in desk.results(rows)


def test_a_workbooks_sheets_are_listed_and_chosen(desk):
    (file := desk.folder / "club.xlsx").write_bytes(two_ladders_workbook())
    with pytest.raises(CommandError, match=r"(?s)Standard.*Blitz.*--sheet"):
        desk.run("import_results", file)
    assert "2 new games" in desk.run("import_results", file, "--sheet", "Standard")
    said = desk.run("import_results", file, "--sheet", "Blitz", "--ladder", "blitz")
    assert "blitz: 1 new game" in said


def test_games_that_another_ladder_has_are_pointed_out(desk, cast):
    desk.results(BASE, "--ladder", "blitz")
    assert "Blitz (“blitz”) already has games" in desk.results(
        BASE, "--ladder", "main", "--dry-run"
    )


@pytest.mark.parametrize(
    ("command", "text", "offered"),
    [
        ("import_results", "name,rating\nAnn,1600", "import_members"),
        ("import_results", TRF, "import_event"),
        ("import_members", "date,winner,loser\n2026-03-01,Ann,Bo", "import_results"),
    ],
)
def test_a_file_of_another_sort_is_offered_its_own_command(desk, command, text, offered):
    with pytest.raises(CommandError, match=f"clubladder {offered}"):
        desk.run(command, desk.file(text))


def test_the_command_says_what_it_ignored_assumed_and_reinterpreted(desk):
    text = "date,winner,loser,score,Table\n2026-03-01,Ann,Bo,3-1,4\n2026-03-02,José,Bo,1:1,5"
    (file := desk.folder / "games.csv").write_text(text, encoding="cp1252")
    said = desk.run("import_results", file).splitlines()
    assert any("“Table”" in line for line in said)
    assert any("1252" in line and "José" in line for line in said)
    assert any("level score" in line and "3" in line for line in said)


def test_a_flood_of_rows_that_the_ladder_refuses_gets_a_short_answer(desk, cast):
    cast.use_rules(Rules(draws=False))
    with pytest.raises(CommandError, match="More than 10,000 rows") as refusal:
        desk.results(["2026-03-01,Ann,Bo,draw"] * 10_500, "--skip-bad-rows")
    assert str(refusal.value).count("\n") < 20
