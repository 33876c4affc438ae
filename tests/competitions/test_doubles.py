import pytest
from django.core.management import CommandError, call_command

from ratings.competitions.services import events, rounds
from ratings.elo.rules import PRESETS
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.services import reports
from ratings.members.services import erasure, members
from ratings.merging import services as merging
from ratings.models import Event, Ladder, Member, Result
from tests.backups import archives
from tests.cast import client_of, text_of
from tests.competitions.evening import Evening, field, players_of
from tests.competitions.organiser import Page, desk


@pytest.fixture
def night(cast):
    pairs = Ladder(name="Pairs", slug="pairs", doubles=True)
    cast.ladder = ladders.create(pairs, PRESETS["classic"], by=HOST, sport="padel")
    evening = Evening(cast, field(5), system="casual")
    evening.url = evening.url.replace("main", "pairs")
    return evening


def test_five_players_each_sit_out_once_and_stand_on_their_own(night):
    for _ in range(5):
        page = desk(night).press("do", "pair")
        page.press("do", "save", dict.fromkeys(night.games, "first 2-1"))
    state = night.state
    assert len({boards[-1].first_id for boards in state.boards}) == 5
    assert sum(night.points.values()) == 10
    assert [each.difference for each in state.placings] == [
        2 * each.points - 4 for each in state.placings
    ]
    assert all(len(game.players) == 4 and game.is_confirmed for game in state.games)
    assert ledger.verify(night.cast.ladder) == []
    for path in ("", "crosstable/"):
        assert "2–1" in text_of(client_of(night.cast.ann).get(night.url + path))


def test_a_partner_sees_the_match_and_reports_it(night):
    [board] = night.pair()
    _one, _two, three, four = players_of(board)
    page = Page(client_of(four).get("/play/"))
    assert f"Court 1 with {three}" in page.text
    page.press("result", "2-0")
    assert night.points[three.pk] == night.points[four.pk] == 1
    assert night.games[0].scoreline[:2] == (0, 2)
    assert "rated as a whole" not in text_of(client_of(four).get(night.url))


def test_a_typed_report_fills_the_board_only_with_the_teams_as_paired(night):
    [board] = night.pair()
    a, b, c, d = board.players
    ladder, today, by = night.cast.ladder, night.cast.today, Member.objects.get(pk=d)
    assert reports.report(ladder, Result(d, b, 1, today, a, c), by).event_id is None
    match = reports.report(ladder, Result(d, b, 1, today, c, a), by)
    assert night.games[0].game == match and night.games[0].outcome[:2] == (0, 1)


def test_a_partner_changes_seats_with_whoever_sits_out(night):
    [board] = night.pair()
    resting = night.state.boards[0][-1].first_id
    rounds.swap(night.event, board.round_id, board.second_partner_id, resting, HOST)
    assert [each.players[-1] for each in night.state.boards[0]] == [resting, board.players[-1]]


def test_a_partner_is_merged_and_erased(night):
    night.play("first 2-0")
    winner, loser = players_of(night.games[0])[1::2]
    merging.merge(night.cast.ann, winner, HOST)
    erasure.erase(loser, HOST)
    assert night.points[night.cast.ann.pk] == 1
    page = text_of(client_of(night.cast.ann).get(night.url))
    assert "& Ann Archer 2–0" in page and loser.name not in page


def test_only_a_system_for_doubles_runs_on_a_doubles_ladder(night):
    with pytest.raises(Refused, match="“Swiss” is for singles"):
        events.update(night.event, {"system": "swiss"}, HOST)
    admin = client_of(night.cast.admin)
    form = Page(admin.get(f"/admin/ratings/event/add/?ladder={night.cast.ladder.pk}"))
    assert b'value="casual" selected' in form.response.content
    assert Event.objects.get().system == "casual"


def test_doubles_make_no_trf_file(night, tmp_path):
    assert client_of(night.cast.ann).get(night.url + "event.trf").status_code == 404
    with pytest.raises(CommandError, match="holds singles"):
        call_command("export_event", tmp_path / "night.trf", "--ladder", "pairs")


@pytest.mark.parametrize("leaver_is_kept", [False, True])
def test_a_leaver_who_is_merged_with_a_member_gets_their_matches_back(cast, leaver_is_kept):
    evening = Evening(cast, [cast.ann, cast.bo], system="round_robin")
    evening.pair()
    members.leave(cast.bo, HOST)
    assert not evening.games[0].is_open
    merging.merge(*([cast.bo, cast.cy] if leaver_is_kept else [cast.cy, cast.bo]), HOST)
    assert evening.games[0].is_open


def test_a_backup_keeps_the_partners(night, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    night.play("first 2-1")
    before, backup = night.games[0].seats, archives.made()
    events.delete(night.event, HOST)
    archives.restore(backup)
    assert night.games[0].seats == before and all(before)
