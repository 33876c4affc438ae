import pytest

from tests.cast import text_of

pytestmark = pytest.mark.django_db

GAME, TOURNAMENT = "/calculator/", "/calculator/tournament/"


def test_one_game_with_a_k_each_is_open_to_all(cast, client):
    said = text_of(client.get(f"{GAME}?rating=1500&k=32&opponent=1700&opponent_k=16"))
    assert "Expected score: you 24%, they 76%" in said
    assert "If you win +24.3 1524.3 They −12.2 1687.8" in said
    assert "If you draw +8.3 1508.3 They −4.2 1695.8" in said
    assert "If you lose −7.7 1492.3 They +3.8 1703.8" in said


@pytest.mark.parametrize("path", [GAME, TOURNAMENT])
def test_it_opens_on_an_example_before_there_is_a_club(client, path):
    assert "Expected" in text_of(client.get(path))


def test_a_tournament_against_listed_opponents(client):
    asked = {"rating": 1600, "k": 20, "opponents": "1200, 1550;1750", "points": 2}
    summed, averaged = text_of(client.get(TOURNAMENT, asked)).split("Against the average opponent")
    assert "Your change +4.5 +4.2" in summed
    assert "Your change +1.6 +1.6" in averaged
    assert "Performance 1620 1625" in averaged


@pytest.mark.parametrize("points", ["5½", "5 1/2", "5.5", "5,5"])
def test_a_tournament_against_an_average(client, points):
    asked = {"rating": 1600, "k": 15, "average": 1500, "rounds": 9, "points": points}
    said = text_of(client.get(TOURNAMENT, asked))
    assert "Expected points 5.76 5.76" in said
    assert "5½ gives −3.9 6 gives +3.6 Your change −3.9 −3.9" in said
    assert "Performance 1579 1580" in said


def test_a_perfect_score_has_a_performance_only_by_the_table(client):
    said = text_of(client.get(TOURNAMENT, {"opponents": "1500", "points": 1}))
    assert "Performance no limit 2300" in said


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        (f"{GAME}?rating=", "Your rating: Give a number from 0 to 5000."),
        (f"{GAME}?opponent=nan", "Their rating: Give a number from 0 to 5000."),
        (f"{GAME}?k=1e999", "Your K: Give a number from 1 to 200."),
        (f"{GAME}?opponent_k=lots", "Their K: Give a number from 1 to 200."),
        (f"{TOURNAMENT}?opponents=1500+<b>", "“<b>” is no rating."),
        (f"{TOURNAMENT}?opponents={'1+' * 101}", "at most 100 ratings"),
        (f"{TOURNAMENT}?opponents=", "or both their average and the number of rounds"),
        (f"{TOURNAMENT}?opponents=1500&average=1400", "clear one or the other"),
        (f"{TOURNAMENT}?average=1500&rounds=2.5", "Rounds: Give a whole number from 1 to 100."),
        (f"{TOURNAMENT}?points=4", "These games give at most 3."),
        (f"{TOURNAMENT}?points=1.2", "Points come in halves"),
        (f"{TOURNAMENT}?points=", "Points you scored: Give a number"),
    ],
)
def test_bad_input_is_told_what_would_do(client, address, advice):
    response = client.get(address)
    assert (response.status_code, advice in text_of(response)) == (422, True)
