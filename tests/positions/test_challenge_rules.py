import pytest

from ratings.challenges import services as challenges
from ratings.elo.steps import LOSS, WIN
from ratings.errors import Refused
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from tests.cast import URL, client_of, text_of


def challenge(five, by, opponent):
    return challenges.make(five.ladder, by, opponent.pk)


def test_reach_counts_positions_and_a_newcomers_first_challenge_has_none(five):
    five.seed(five.e, 2000)
    five.set(challenge_reach=2)
    with pytest.raises(Refused, match="which reaches 3rd"):
        challenge(five, five.e, five.b)
    challenge(five, five.e, five.c)
    assert "Ann Archer" in text_of(client_of(five.f).get(f"{URL}challenges/new/"))
    challenge(five, five.f, five.a)
    with pytest.raises(Refused, match="which reaches 4th"):
        challenge(five, five.f, five.b)


def test_the_days_to_answer_and_to_play(five):
    five.set(days_to_answer=3, days_to_play=1)
    page = text_of(client_of(five.d).get(f"{URL}challenges/new/?opponent={five.a.pk}"))
    assert "Ann has 3 days to answer. Then you have 1 day to play." in page
    made = challenge(five, five.d, five.a)
    assert made.last_day == five.ago(-3)
    assert challenges.accept(made.pk, five.a).last_day == five.ago(-1)


def test_a_pair_waits_before_it_meets_again(five):
    five.set(days_between=7)
    five.play(five.d, five.b, LOSS, five.ago(6))
    five.play(five.d, five.c, kind="friendly")
    with pytest.raises(Refused, match="from 11 Jun"):
        challenge(five, five.d, five.b)
    assert "Bo Baker" not in text_of(client_of(five.d).get(f"{URL}challenges/new/"))
    challenge(five, five.d, five.c)
    five.wait(1)
    challenge(five, five.d, five.b)


def test_by_default_declining_or_ignoring_moves_nobody(five):
    challenges.decline(challenge(five, five.d, five.b).pk, five.b)
    challenge(five, five.e, five.a)
    five.wait(8)
    assert five.order == "ABCDE"


@pytest.mark.parametrize("accepts_first", [False, True])
def test_declining_is_a_walkover_at_once(five, accepts_first):
    five.set(walkovers=True)
    made = challenge(five, five.d, five.b)
    if accepts_first:
        challenges.accept(made.pk, five.b)
    assert "they win by a walkover" in text_of(client_of(five.b).get(f"{URL}challenges/"))
    challenges.decline(made.pk, five.b)
    assert (five.order, five.ratings()) == ("ADBCE", [1500] * 3)


def test_ignoring_is_a_walkover_on_the_same_day_whenever_it_is_looked_at(five):
    five.set(walkovers=True)
    challenge(five, five.d, five.b)
    five.wait(7)
    five.play(five.b, five.a)
    assert five.order == "BACDE"
    assert "walkover" not in text_of(client_of(five.d).get(f"{URL}players/{five.d.pk}/moves/"))
    five.wait(1)
    assert five.order == "DBACE"
    five.play(five.e, five.d)
    five.wait(100)
    five.set(walkovers=False)
    ledger.rerate(five.ladder)
    assert [five.order_on(five.ago(n)) for n in (101, 100)] == ["BACDE", "EDBAC"]


@pytest.mark.parametrize(
    ("act", "order"),
    [
        (lambda five, made: challenges.accept(made.pk, five.b), "ABCDE"),
        (lambda five, made: challenges.withdraw(made.pk, five.d), "ABCDE"),
        (lambda five, made: five.play(five.b, five.d), "ABCDE"),
        (lambda five, made: five.set(walkovers=False), "ABCDE"),
        (lambda five, made: members.leave(five.b, HOST), "ACDE"),
        (lambda five, made: members.leave(five.d, HOST), "ABCE"),
    ],
)
def test_what_keeps_a_challenge_from_being_a_walkover(five, act, order):
    five.set(walkovers=True)
    act(five, challenge(five, five.d, five.b))
    five.wait(30)
    assert five.order == order


def test_a_late_result_takes_the_place_of_the_walkover(five):
    five.set(walkovers=True)
    challenge(five, five.d, five.b)
    five.wait(9)
    match = five.play(five.b, five.d, WIN, five.ago(2))
    assert five.order == "ABCDE"
    matches.void(match.pk, five.admin)
    assert five.order == "ADBCE"
