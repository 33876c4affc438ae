from datetime import timedelta
from io import BytesIO
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from ratings.accounts import services as links
from ratings.backups import making, restoring
from ratings.competitions.knockout.seeding import Seeding
from ratings.competitions.pairing.bracket import Section
from ratings.competitions.services import events, knockouts
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.errors import Refused
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import erasure, members
from ratings.merging import services as merging
from ratings.models import Ladder, Link, Match
from ratings.seasons import services as seasons
from tests.cast import client_of, text_of
from tests.competitions.cup import Cup
from tests.competitions.evening import field
from tests.competitions.organiser import Page, desk

QUARTER, SEMI = "Quarter-final", "Semi-final"


def shown(cup, member=None):
    return text_of(client_of(member or cup.cast.admin).get(cup.url))


def test_eight_are_seeded_by_rating_and_a_tie_opens_when_both_sides_are_known(cast):
    players = field(8)
    for n, player in enumerate(players):
        cast.seed(player, 1400 + 10 * n)
    cup = Cup(cast, players, is_drawn=False)
    desk(cup).press("do", "draw", seeding="rating")
    assert list(cup.draw.sides.values()) == [(each.pk,) for each in reversed(players)]
    assert list(cup.open) == [(1, 8), (4, 5), (3, 6), (2, 7)]
    cup.beat(1, 8)
    assert "Player 005 or Player 004" in shown(cup)
    cup.beat(5, 4)
    assert cup.open == {(3, 6): QUARTER, (2, 7): QUARTER, (1, 5): SEMI}


def test_of_five_only_the_last_two_play_in_the_first_round(cast):
    assert Cup(cast, field(5)).open == {(4, 5): QUARTER, (2, 3): SEMI}


def test_seeding_by_hand_puts_the_rest_in_order_of_rating(cast):
    cast.base()
    cup = Cup(cast, [cast.ann, cast.bo, cast.cy], is_drawn=False)
    numbers = {f"number-{cast.cy.pk}": "1"}
    assert "Numbers are for seeding" in desk(cup).press("do", "draw", seeding="lot", **numbers).text
    twice = numbers | {f"number-{cast.bo.pk}": "1"}
    assert "same number" in desk(cup).press("do", "draw", seeding="hand", **twice).text
    desk(cup).press("do", "draw", seeding="hand", **numbers)
    assert cup.draw.sides == {1: (cast.cy.pk,), 2: (cast.ann.pk,), 3: (cast.bo.pk,)}


def test_a_draw_by_lot_can_be_made_again_until_it_has_a_result(cast):
    cup, orders = Cup(cast, field(16), is_drawn=False), []
    for _ in range(2):
        desk(cup).press("do", "draw", seeding="lot")
        orders.append(list(cup.draw.sides.values()))
        with pytest.raises(Refused, match="undo it first"):
            cup.mark("here", cast.ann)
        desk(cup).press("do", "undraw")
    assert orders[0] != orders[1]
    assert sorted(orders[0]) == sorted(orders[1])
    knockouts.make_draw(cup.event, HOST, Seeding.LOT)
    cup.beat(1, 16)
    with pytest.raises(Refused, match="has results"):
        knockouts.undo_draw(cup.event, HOST)


def test_one_player_is_no_draw(cast):
    cup = Cup(cast, [cast.ann], is_drawn=False)
    assert "from 2 to 128" in desk(cup).press("do", "draw", seeding="rating").text
    assert "will appear here" in shown(cup)


def test_fixed_pairs_are_seeded_by_their_mean_and_withdraw_together(cast):
    Ladder.objects.update(doubles=True)
    cast.ladder.refresh_from_db()
    a, b, c, d, e, f = players = field(6)
    for player, rating in zip(players, [1900, 1000, 1600, 1600, 1500, 1500], strict=True):
        cast.seed(player, rating)
    cup = Cup(cast, players, is_drawn=False)
    numbers = {f"number-{each.pk}": n // 2 + 1 for n, each in enumerate(players)}
    lone = numbers | {f"number-{f.pk}": ""}
    assert "005 has no partner" in desk(cup).press("do", "draw", seeding="rating", **lone).text
    desk(cup).press("do", "draw", seeding="rating", **numbers)
    assert cup.draw.sides == {1: (c.pk, d.pk), 2: (e.pk, f.pk), 3: (a.pk, b.pk)}
    cast.play(b, f, partner1_id=a.pk, partner2_id=e.pk)
    assert cup.open == {(1, 3): "Final"}
    cup.mark("withdrawn", d)
    assert "Won by Player 001 & Player 002" in shown(cup)


def test_deadlines_go_in_order_and_a_late_tie_is_marked(cast, time_machine):
    cup = Cup(cast, field(4))
    soon, later = (cast.today + timedelta(days) for days in (7, 14))
    wrong = desk(cup).press("do", "deadlines", **{"deadline-1": later, "deadline-2": soon})
    assert "A deadline cannot be before" in wrong.text
    stale = desk(cup)
    desk(cup).press("do", "deadlines", **{"deadline-1": soon})
    stale.press("do", "deadlines", **{"deadline-2": later})
    assert [each.deadline for each in cup.state.rounds] == [soon, later]
    assert "Past its deadline" not in shown(cup)
    time_machine.move_to(soon + timedelta(2))
    assert shown(cup).count("Past its deadline") == 2
    cast.play(cup.players[0], cup.players[3])
    assert list(cup.open) == [(2, 3)]


def test_a_drawn_game_is_rated_and_its_tie_stays_open(cast):
    cast.use_rules("classic")  # which rates other events only when they finish
    cast.seed(cast.ann, 1700)
    cup = Cup(cast, [cast.ann, cast.bo])
    drawn = cast.play(cast.ann, cast.bo, DRAW)
    assert cast.ratings()[0] < 1700
    assert (cup.open, cup.champion) == ({(1, 2): "Final"}, None)
    assert "Drawn, so they play again" in shown(cup)
    assert "Final, White against Ann" in shown(cup, cast.bo)
    matches.correct(drawn.pk, drawn.as_result._replace(result=WIN), HOST)
    assert (cup.open, cup.champion) == ({}, 1)
    matches.correct(drawn.pk, drawn.as_result, HOST)
    cup.beat(2, 1)
    assert (cup.champion, Match.objects.rated().count()) == (2, 2)


def test_third_place_and_a_plate_for_those_who_lose_their_first_match(cast):
    cup = Cup(cast, field(13), third_place=True, plate=True)
    for winner, loser in [(8, 9), (5, 12), (4, 13), (6, 11), (7, 10)]:
        cup.beat(winner, loser)
    assert cup.open[12, 13] == "Plate quarter-final"
    for winner, loser in [(8, 1), (4, 5), (3, 6), (2, 7)]:
        cup.beat(winner, loser)
    assert cup.open == {
        (1, 9): "Plate quarter-final",  # After a bye, this was the top seed's first loss.
        (12, 13): "Plate quarter-final",
        (10, 11): "Plate semi-final",
        (4, 8): SEMI,
        (2, 3): SEMI,
    }
    cup.beat(4, 8)
    cup.beat(2, 3)
    assert (cup.open[3, 8], cup.open[2, 4]) == ("Third place", "Final")
    cup.beat(1, 9)
    with pytest.raises(Refused, match="Plate quarter-final"):
        events.update(cup.event, {"settings": {"third_place": True, "plate": False}}, HOST)
    events.update(cup.event, {"settings": {"third_place": False, "plate": True}}, HOST)
    assert "Third place" not in cup.open.values()


def test_a_corrected_winner_moves_the_other_side_on(cast):
    cup = Cup(cast, field(3))
    match = cup.beat(2, 3)
    matches.correct(match.pk, match.as_result._replace(result=1 - match.result), HOST)
    assert cup.open == {(1, 3): "Final"}
    matches.void(match.pk, HOST)
    assert cup.open == {(2, 3): SEMI}


def test_users_text_stays_text(cast):
    members.update(cast.ann, HOST, name="<i>Ann")
    cup = Cup(cast, [cast.bo, cast.ann, cast.cy], is_drawn=False)
    pages = [desk(cup).response]
    knockouts.make_draw(cup.event, HOST, Seeding.HAND, {cast.bo.pk: 1, cast.ann.pk: 2})
    for winner, loser in [(2, 3), (2, 1), (3, 2)]:
        cup.beat(winner, loser)
    for page in [*pages, desk(cup).response, client_of(cast.bo).get(cup.url)]:
        assert b"&lt;i&gt;Ann" in page.content
        assert b"<i>Ann" not in page.content


def test_a_report_moves_its_winner_on_until_it_is_disputed(cast):
    cup = Cup(cast, [cast.ann, cast.bo, cast.cy])
    match = cast.report(cast.cy, cast.bo)
    assert cup.open == {(1, 3): "Final"}
    assert "Not yet confirmed" in shown(cup)
    reports.dispute(match.pk, "I won", cast.bo)
    assert cup.open == {}
    assert "Disputed" in shown(cup)
    matches.reject({match.pk: None}, HOST)
    assert cup.open == {(2, 3): SEMI}


@pytest.mark.parametrize("is_voided", [False, True])
@pytest.mark.parametrize("choice", ["keep", "again"])
def test_where_the_next_tie_is_played_the_organiser_chooses(cast, is_voided, choice):
    cup = Cup(cast, field(4), third_place=True)
    semi, _other, final = cup.beat(1, 4), cup.beat(2, 3), cup.beat(1, 2)
    if is_voided:
        matches.void(semi.pk, HOST)
    else:
        cup.beat(4, 1)
    assert (cup.champion, cup.open[3, 4]) == (1, "Third place")
    assert "the organiser will decide" in shown(cup)
    assert "Final: Player 001 v Player 002" in desk(cup).text
    desk(cup).press("do", choice)
    if choice == "keep":
        assert (cup.champion, list(cup.open)) == (1, [(3, 4)])
    elif is_voided:
        assert (cup.champion, cup.open) == (None, {(1, 4): SEMI})
    else:
        assert (cup.champion, cup.open) == (None, {(2, 4): "Final", (1, 3): "Third place"})
    assert Match.objects.rated().filter(pk=final.pk).exists()
    assert ledger.verify(cast.ladder) == []


def test_it_cannot_finish_before_that_choice_and_correcting_back_needs_none(cast):
    cup = Cup(cast, field(3))
    cup.beat(2, 3)
    cup.beat(2, 1)
    cup.beat(3, 2)
    with pytest.raises(Refused, match="First choose"):
        cup.finish()
    cup.beat(2, 3)
    assert "The event is finished" in desk(cup).press("do", "finish").text


def test_withdrawing_or_leaving_gives_a_walkover_until_they_return(cast):
    cup = Cup(cast, players := field(4), plate=True)
    cup.mark("withdrawn", players[0])
    members.leave(players[2], HOST)
    assert cup.open == {(2, 4): "Final"}
    assert not Match.objects.exists()
    members.come_back(players[2], HOST)
    cup.mark("here", players[0])
    assert list(cup.open) == [(1, 4), (2, 3)]


def test_where_neither_comes_the_next_side_has_a_bye(cast):
    cup = Cup(cast, field(3))
    cup.enter({cup.tie(2, 3): "neither"})
    assert cup.champion == 1


def test_a_finished_draw_outlasts_leaving_merging_erasing_a_season_and_a_backup(cast, time_machine):
    time_machine.move_to(timezone.now())
    cup = Cup(cast, players := field(4))
    members.leave(players[3], HOST)
    cup.beat(2, 3)
    time_machine.shift(timedelta(1))
    seasons.close(cast.ladder, "Spring", cast.today - timedelta(1), 0.5, after=None, by=HOST)
    cup.beat(1, 2)
    with pytest.raises(Refused, match="Finish it first"):
        merging.merge(players[0], players[2], HOST)
    cup.finish()
    members.come_back(players[3], HOST)
    merging.merge(cast.ann, players[0], HOST)
    merging.merge(players[2], players[3], HOST)
    erasure.erase(players[1], HOST)
    page = shown(cup)
    assert "Won by Ann Archer" in page
    assert not {"001", "002", "004", "organiser"} & set(page.split())
    making.write(file := BytesIO())
    with restoring.checked(file) as backup:
        restoring.restore(backup)
    assert shown(cup) == page


def test_a_member_merged_with_their_opponent_is_not_drawn_against_themselves(cast):
    cup = Cup(cast, [cast.ann, cast.bo])
    members.leave(cast.bo, HOST)
    cup.finish()
    merging.merge(cast.ann, cast.bo, HOST)
    events.reopen(cup.event, HOST)
    assert (cup.open, cup.champion) == ({}, 1)


def test_a_visitor_sees_no_private_name_and_no_score(cast):
    cast.use_sport("squash")
    cast.make_public()
    members.update(cast.bo, HOST, is_private=True)
    cup = Cup(cast, [cast.ann, cast.bo, cast.cy])
    assert "Private member or Cy" in text_of(Client().get(cup.url))
    cup.beat(2, 3, " 1-3" if cup.tie(2, 3).first_id == cast.cy.pk else " 3-1")
    assert "Bo Baker 3" in shown(cup)
    page = Client().get(cup.url).content.decode()
    assert "Baker" not in page
    assert "<b>3</b>" not in page


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_results_corrections_and_withdrawals_ends_in_one_champion(cast, seed):
    dice = Random(seed)
    cup = Cup(cast, field(dice.randint(6, 9)), third_place=True, plate=True)
    for _ in range(25):
        luck, state = dice.random(), cup.state
        if luck < 0.6 and state.waiting:
            cup.enter({dice.choice(state.waiting): dice.choice(["first", "second", "draw"])})
        elif luck < 0.75 and state.games:
            match, points = dice.choice(state.games), dice.choice([WIN, DRAW, LOSS])
            if points != match.result:
                matches.correct(match.pk, match.as_result._replace(result=points), HOST)
        elif luck < 0.85 and state.games:
            matches.void(dice.choice(state.games).pk, HOST)
        else:
            cup.mark(dice.choice(["here", "withdrawn"]), dice.choice(cup.players))
        draw = cup.draw
        for key, boards in draw.boards.items():
            sides = [draw.sides[each] for each in draw.ties[key].sides]
            assert all({each.side1, each.side2} == set(sides) for each in boards)
            assert sum(each.is_open for each in boards) <= 1
    while (questions := cup.draw.questions) or cup.state.waiting:
        if questions:
            choose = dice.choice([knockouts.keep_as_played, knockouts.play_again])
            choose(cup.event, questions[0], HOST)
        else:
            cup.enter({cup.state.waiting[0]: dice.choice(["first", "second"])})
    cup.finish()
    out = {tie.loser for key, tie in cup.draw.ties.items() if key[0] == Section.MAIN}
    assert cup.draw.sides.keys() - out == {cup.champion}
    assert ledger.verify(cast.ladder) == []


def test_the_clubhouse_screen_takes_a_tap_on_the_winners_name(cast):
    cup = Cup(cast, field(4), plate=True)
    cup.beat(1, 4)
    screen = Client()
    screen.cookies["screen"] = links.club_link(Link.Kind.KIOSK, HOST).token
    page = Page(screen.get("/screen/", follow=True)).press("outcome", "first")
    assert cup.open == {(1, 2): "Final", (3, 4): "Plate final"}
    assert "Plate final" in text_of(screen.get("/screen/", follow=True))
    page.press("tap", next(b["tap"] for *_, buttons in page.forms for b in buttons if "tap" in b))
    assert cup.open == {(2, 3): SEMI}
