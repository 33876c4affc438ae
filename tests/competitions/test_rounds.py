from collections import Counter
from itertools import combinations

import pytest

from ratings.competitions.pairing.swiss import NoLegalPairing
from ratings.competitions.queries.event_ratings import effects
from ratings.competitions.services import events, rounds
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Event, Ladder, Match
from ratings.scores.boards import Kind
from tests.cast import MARCH_1
from tests.competitions.evening import Evening, field, players_of


def pairs(boards):
    return {frozenset(board.players) for board in boards}


def pairs_of(*twos):
    return {frozenset(member.pk for member in two) for two in twos}


def seeded(cast, *ratings):
    players = field(len(ratings))
    for player, rating in zip(players, ratings, strict=True):
        cast.seed(player, rating)
    return players


def test_five_players_in_five_rounds_have_one_unrated_bye_each(cast):
    players = field(5)
    evening = Evening(cast, players, planned_rounds=5)
    for _ in range(5):
        evening.play("draw")
    byes = [b.first_id for each in evening.state.boards for b in each if b.kind == Kind.BYE]
    assert sorted(byes) == [each.pk for each in players]
    assert set(evening.points.values()) == {3}
    assert [cast.table.players[each.pk].games for each in players] == [4] * 5
    assert cast.ratings(*players) == [1500] * 5
    with pytest.raises(Refused, match="Round 5 was the last"):
        evening.pair()


def test_missing_a_round_earns_no_point(cast):
    evening = Evening(cast, [cast.bo, *field(5)])
    evening.play("draw")
    evening.mark("away", cast.bo)
    evening.play("draw")
    assert evening.board_of(cast.bo) is None
    evening.mark("here", cast.bo)
    evening.play("draw")
    assert evening.points[cast.bo.pk] == 1


def test_a_forfeit_gives_the_point_but_no_rating_and_no_colour(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.play("first-forfeit")
    assert evening.points == {cast.ann.pk: 1, cast.bo.pk: 0}
    assert cast.ratings() == [1500, 1500, 1500]
    [again] = evening.pair()
    assert again.players == (cast.ann.pk, cast.bo.pk)


def test_players_are_seeded_by_their_rating_when_the_round_is_paired(cast):
    top, second, third = seeded(cast, 1510, 1508, 1505)
    evening = Evening(cast, [top, second, third, cast.ann])
    cast.play(cast.ann, cast.bo)
    assert pairs(evening.pair()) == pairs_of((cast.ann, second), (top, third))
    with writing.lock() as club:
        assert effects(club, evening.state).of[cast.ann.pk].rating == 1516


def test_a_strong_latecomer_to_a_casual_night_meets_a_near_rated_opponent(cast):
    late, strong, *rest = seeded(cast, 2000, 1950, 1500, 1450, 1400, 1350, 1300, 1250)
    evening = Evening(cast, [strong, *rest], system="casual")
    for _ in range(3):
        evening.play("draw")
    evening.mark("here", late)
    assert pairs_of((late, strong)) <= pairs(evening.pair())


def test_a_casual_night_avoids_those_who_met_lately(cast):
    a, b, c, d = seeded(cast, 1560, 1540, 1460, 1440)
    cast.play(a, b, 0.5)
    assert not pairs_of((a, b)) & pairs(Evening(cast, [a, b, c, d], system="casual").pair())


def test_a_requested_bye_is_half_a_point_for_one_round_and_survives_an_undo(cast):
    evening = Evening(cast, [cast.ann, *field(4)])
    evening.mark("bye", cast.ann)
    evening.pair()
    rounds.undo(evening.event, evening.state.rounds[0].pk, HOST)
    evening.play()
    assert evening.points[cast.ann.pk] == 0.5
    evening.pair()
    assert evening.board_of(cast.ann).kind != Kind.REQUESTED_BYE


def test_someone_who_leaves_the_club_is_not_paired(cast):
    evening = Evening(cast, [cast.ann, cast.bo, cast.cy])
    members.leave(cast.cy, HOST)
    evening.pair()
    assert evening.state.seated == {cast.ann.pk, cast.bo.pk}


def test_a_rematch_is_made_only_when_allowed(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.play()
    with pytest.raises(NoLegalPairing):
        evening.pair()
    assert evening.pair(allow_rematch=True)[0].players == (cast.bo.pk, cast.ann.pk)


def test_the_next_round_takes_reported_results_but_waits_for_a_dispute(cast):
    evening = Evening(cast, field(4))
    (a, b), (c, _) = map(players_of, evening.pair())
    evening.report(a, "won")
    with pytest.raises(Refused, match="Match 2 of round 1 has no result"):
        evening.pair()
    evening.report(c, "won")
    evening.report(b, "won")
    with pytest.raises(Refused, match="Match 1 of round 1 is in dispute"):
        evening.pair()
    evening.enter({evening.games[0]: "first"})
    assert pairs_of((a, c)) <= pairs(evening.pair())


def test_a_replay_changes_no_pairing(cast):
    players = field(6)
    evening = Evening(cast, players)
    evening.play()
    evening.pair()
    before = [[board.players for board in each] for each in evening.state.boards]
    cast.play(players[5], players[0], 1, MARCH_1)
    evening.enter({evening.state.boards[0][0]: "second"})
    cast.use_rules("adaptive")
    assert [[board.players for board in each] for each in evening.state.boards] == before


def test_undoing_a_round_takes_back_its_results(cast):
    players = field(4)
    evening = Evening(cast, players)
    first, second = evening.pair()
    evening.enter({first: "first"})
    evening.report(players_of(second)[0], "won")
    rounds.undo(evening.event, first.round_id, cast.admin)
    assert sorted(Match.objects.values_list("status", flat=True)) == ["rejected", "void"]
    assert cast.ratings(*players) == [1500] * 4
    evening.pair()
    with pytest.raises(Refused, match="no longer the latest"):
        rounds.undo(evening.event, first.round_id, HOST)


def test_seats_can_be_swapped_until_a_board_has_a_result(cast):
    evening = Evening(cast, field(4))
    one, two = evening.pair()
    assert not rounds.swap(evening.event, one.round_id, one.second_id, two.first_id, HOST)
    assert [board.players for board in evening.games] == [
        (one.first_id, two.first_id),
        (one.second_id, two.second_id),
    ]
    evening.enter({evening.games[0]: "draw"})
    with pytest.raises(Refused, match="has a result"):
        rounds.swap(evening.event, one.round_id, one.first_id, two.second_id, HOST)


def test_a_latecomer_can_play_whoever_has_the_bye(cast):
    evening = Evening(cast, [cast.ann, cast.bo, cast.cy])
    [board] = evening.pair()
    evening.mark("here", cast.admin)
    rounds.add_board(evening.event, board.round_id, cast.cy.pk, cast.admin.pk, HOST)
    assert [(each.number, each.players) for each in evening.state.boards[0]] == [
        (1, board.players),
        (2, (cast.cy.pk, cast.admin.pk)),
    ]


@pytest.mark.parametrize(("system", "turns"), [("round_robin", 1), ("double", 2)])
def test_in_a_round_robin_everyone_meets_everyone(cast, system, turns):
    players = field(5)
    evening = Evening(cast, players, system=system)
    met = Counter()
    while not evening.state.is_all_paired:
        met.update(board.players for board in evening.pair())
    assert set(met.values()) == {1}
    assert Counter(map(frozenset, met)) == dict.fromkeys(pairs_of(*combinations(players, 2)), turns)


def test_a_round_robin_takes_one_latecomer_and_forfeits_a_leavers_games(cast):
    evening = Evening(cast, [cast.ann, cast.bo, cast.cy], system="round_robin")
    evening.play()
    evening.mark("here", cast.admin)
    with pytest.raises(Refused, match="is drawn"):
        evening.mark("here", *field(1))
    evening.mark("withdrawn", cast.bo)
    evening.pair()
    assert evening.board_of(cast.admin).second_id
    assert evening.board_of(cast.bo).outcome.kind == Kind.FORFEIT


def test_an_event_is_finished_only_with_every_result(cast):
    evening = Evening(cast, [cast.ann, cast.bo])
    [board] = evening.pair()
    with pytest.raises(Refused, match="no result yet"):
        evening.finish()
    evening.enter({board: "neither"})
    evening.finish()
    with pytest.raises(Refused, match="is finished"):
        evening.pair()


def test_a_doubles_ladder_has_no_events(cast):
    doubles = ladders.create(Ladder(name="Doubles", slug="doubles", doubles=True), by=HOST)
    with pytest.raises(Refused, match="for singles"):
        events.create(Event(ladder=doubles, name="Cup"), HOST)


def test_a_ladder_without_confirmed_results_is_deleted_with_its_events(cast):
    ladders.create(Ladder(name="Other", slug="other"), by=HOST)
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.play()
    matches.void(evening.games[0].match_id, HOST)
    ladders.delete(cast.ladder, HOST)
    assert not Event.objects.exists()
