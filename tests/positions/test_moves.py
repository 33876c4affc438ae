import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.backups import restoring
from ratings.elo.positions import CHECKPOINT_EVERY, OFF, Positions
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ladders.queries import what_if
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import erasure, members
from ratings.merging.services import merge
from ratings.models import Import, Ladder, Member, PositionEntry, PositionMove
from ratings.positions import services as positions
from ratings.seasons import services as seasons
from tests.cast import URL, client_of


@pytest.mark.parametrize(("method", "order"), [("leapfrog", "ADBCE"), ("swap", "ADCBE")])
def test_only_a_win_from_below_moves_and_what_if_foretells_it(five, method, order):
    five.set(position_method=method)
    five.play(five.b, five.d)
    five.play(five.d, five.b, DRAW)
    five.play(five.d, five.b, kind="friendly")
    assert five.order == "ABCDE"
    won = what_if.outcome(five.table, (five.d.pk, five.b.pk), WIN)
    lost = what_if.outcome(five.table, (five.b.pk, five.d.pk), LOSS)
    five.play(five.b, five.d, LOSS)
    assert five.order == order
    assert (won.rank, set(won.passes)) == (2, {five.b.pk, five.c.pk})
    assert lost.rank == order.index("B") + 1
    assert won.own.rating == five.table.players[five.d.pk].rating


def test_a_walkover_moves_positions_and_no_rating(five):
    five.play(five.c, five.a, kind="forfeit")
    assert (five.order, five.ratings()) == ("CABDE", [1500, 1500, 1500])


def test_a_newcomer_joins_at_the_bottom_and_of_two_the_winner_first(five):
    five.play(five.f, five.g, LOSS)
    assert five.order == "ABCDEGF"
    five.play(five.admin, five.c)
    assert five.table.rank(five.admin.pk) == 3


def test_where_only_wins_within_reach_count_a_newcomers_first_still_does(five):
    five.set(challenge_reach=2, only_within_reach=True)
    five.play(five.e, five.b)
    assert five.order == "ABCDE"
    five.play(five.e, five.c)
    five.play(five.f, five.a)
    assert five.order == "FABECD"
    ladders.update(five.ladder, {"challenge_reach": 5}, HOST)
    five.play(five.d, five.f)
    assert five.order == "DFABEC"


def test_late_and_corrected_results_replay_under_the_rules_of_their_day(five):
    match = five.play(five.d, five.b, WIN, five.ago(5))
    five.set(position_method="swap")
    five.play(five.e, five.a, WIN, five.ago(9))
    assert five.order == "EADBC"
    assert [five.order_on(five.ago(n)) for n in (10, 9, 5)] == ["ABCDE", "EABCD", "EADBC"]
    matches.correct(match.pk, match.as_result._replace(result=LOSS), five.admin)
    five.play(five.c, five.a, WIN, five.ago(31))
    assert five.order == "EABCD"


def test_a_leavers_place_closes_up_and_they_return_at_the_bottom(five):
    for each in (five.b, five.f):
        members.leave(each, HOST)
    five.play(five.b, five.a)
    assert five.order == "ACDE"
    for each in (five.b, five.f):
        members.come_back(each, HOST)
    assert five.order == "ACDEB"
    five.play(five.f, five.b)
    assert five.order == "ACDEFB"


def test_an_inactive_player_is_marked_and_keeps_their_place(five):
    ladders.update(five.ladder, {"inactive_after": 5}, HOST)
    five.play(five.a, five.b, WIN, five.ago(20))
    five.play(five.b, five.c)
    assert five.order == "ABCDE"
    assert [five.table.mark(each) for each in five.table.ranked[:2]] == ["inactive", None]


def test_an_admin_moves_a_player_or_takes_them_off(five):
    positions.move(five.ladder, five.a.pk, 4, "Injured", HOST)
    positions.move(five.ladder, five.f.pk, 1, "County player", HOST)
    positions.move(five.ladder, five.c.pk, OFF, "Abroad", HOST)
    assert five.order == "FBDAE"
    for position, reason, why in [(6, "x", "lowest position is 5"), (1, " ", "needs a reason")]:
        with pytest.raises(Refused, match=why):
            positions.move(five.ladder, five.a.pk, position, reason, HOST)


@pytest.mark.parametrize(("kept", "gone", "order"), [("b", "d", "ABCE"), ("d", "b", "ADCE")])
def test_a_merge_keeps_the_higher_place(five, kept, gone, order):
    merge(getattr(five, kept), getattr(five, gone), HOST)
    assert five.order == order


def test_a_merge_keeps_the_higher_place_whatever_the_other_name_lost(five):
    five.play(five.e, five.d)
    merge(five.d, five.a, HOST)
    assert five.order == "DEBC"


def test_someone_who_left_and_came_back_under_another_name_keeps_that_place(five):
    members.leave(five.a, HOST)
    five.play(five.f, five.d)
    merge(five.a, five.f, HOST)
    assert five.order == "BCADE"
    five.play(five.a, five.b)
    assert five.order == "ABCDE"


def test_erasing_and_deleting_close_up_and_leave_no_name(five):
    positions.move(five.ladder, five.b.pk, 1, "A bad knee", HOST)
    positions.move(five.ladder, five.e.pk, 2, "Swapped with Bo Baker", HOST)
    erasure.erase(five.b, HOST)
    members.delete(five.c, HOST)
    assert five.order == "EAD"
    reasons = PositionEntry.objects.exclude(reason="").values_list("reason", flat=True)
    assert list(reasons) == [f"Swapped with Former member {five.b.pk}"]


def test_a_seasons_table_is_by_position_and_its_pull_moves_none(five):
    five.play(five.e, five.d)
    season = seasons.close(five.ladder, "Spring", five.today, 0.5, by=HOST, after=None)
    lines = [(line.rank, line.member.name[0]) for line in season.lines.all()]
    assert lines == list(enumerate(five.order, 1)) == list(enumerate("ABCED", 1))


def test_going_back_to_ratings_and_starting_again_by_rating(five):
    five.set(walkovers=True)
    five.play(five.d, five.e)
    positions.stop(five.ladder, HOST)
    assert (five.order, Ladder.objects.get().walkovers) == ("DE", False)
    five.seed(five.a, 1510)
    positions.start(five.ladder, None, five.today, HOST)
    five.play(five.e, five.a)
    assert (five.order, five.order_on(five.ago(1))) == ("DEA", "ABCDE")


def test_verify_finds_a_position_that_the_ledger_does_not_lead_to(five):
    five.play(five.d, five.b)
    PositionMove.objects.filter(kind="win").update(after=1)
    [difference] = ledger.verify(five.ladder)
    assert "position of Di Dale" in difference
    ledger.rerate(five.ladder)
    assert five.order == "ADBCE"


def test_a_backup_brings_positions_back(five, desk):
    five.play(five.d, five.b)
    positions.move(five.ladder, five.e.pk, 1, "Champion", HOST)
    desk.run("backup", path := desk.folder / "club.clubladder")
    five.play(five.c, five.e)
    with path.open("rb") as file, restoring.checked(file) as backup:
        restoring.restore(backup)
    assert five.order == "EADBC"


def test_an_import_makes_a_position_ladder_whose_ranks_are_positions(desk):
    rows = ["2026-01-01,Ann,Bo,1-0", *(f"2026-01-0{day},Cy,Di,0-1" for day in range(2, 6))]
    desk.results([*rows, "2026-01-09,Cy,Bo,1-0"], "--ranked-by", "position")
    standings = desk.standings()
    ranks = [(name, line["rank"]) for name, line in standings.items()]
    assert ranks == [("Ann", 1), ("Cy", 2), ("Bo", 3), ("Di", 4)]
    assert standings["Di"]["rating"] > standings["Ann"]["rating"]
    with pytest.raises(CommandError, match="is ranked by position"):
        desk.results(rows, "--ranked-by", "rating")


def test_undoing_an_import_takes_back_its_moves_and_its_members(five, desk):
    desk.results([f"{five.ago(1)},Hal Hill,Bo Baker,1-0"])
    positions.move(five.ladder, Member.objects.named("Hal Hill").pk, 1, "Seeded", HOST)
    assert five.order == "HABCDE"
    desk.run("undo_import", Import.objects.get().pk)
    assert (five.order, Member.objects.named("Hal Hill")) == ("ABCDE", None)


def test_a_ladder_ranked_by_rating_reads_nothing_of_positions(cast):
    with CaptureQueriesContext(connection) as made:
        cast.base()
        client_of(cast.ann).get(URL)
    assert not [each for each in made if '"ratings_position' in each["sql"]]


def test_confirming_replays_only_what_follows_the_result(five, monkeypatch):
    pairs = [(five.b, five.a), (five.a, five.b)] * 100
    matches.enter(five.ladder, [five.result(*x, WIN, five.ago(9)) for x in pairs], five.admin)
    report, applied, apply = five.report(five.e, five.a), [], Positions._apply
    monkeypatch.setattr(Positions, "_apply", lambda *x: (applied.append(x), apply(*x)))
    matches.confirm({report.pk: None}, five.admin)
    assert 0 < len(applied) <= CHECKPOINT_EVERY
    assert five.order == "EABCD"
