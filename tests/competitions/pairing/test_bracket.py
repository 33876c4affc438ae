from random import Random

import pytest

from ratings.competitions.pairing import bracket
from ratings.competitions.pairing.bracket import NOBODY, Result, Section, Shape

FINAL = Section.MAIN, 1


def test_eight_are_drawn_as_clubs_publish_it():
    assert bracket.first_round(8) == [(1, 8), (4, 5), (3, 6), (2, 7)]


@pytest.mark.parametrize("sides", [2, 3, 5, 8, 13, 16, 33, 128])
def test_byes_go_to_the_top_and_the_top_two_meet_only_in_the_final(sides):
    shape, results = Shape(sides), {}
    followed = bracket.follow(shape, {}, results, ())
    byes = sorted(tie.winner for tie in followed.bracket.values() if tie.is_bye)
    assert byes == list(range(1, 2**shape.rounds - sides + 1))
    while followed.undecided:
        for key in followed.undecided:
            first, second = followed.bracket[key].sides
            results[key] = Result((first < second, first > second))
        followed = bracket.follow(shape, bracket.verdicts_in(followed.bracket), results, ())
    assert len(results) == sides - 1
    for (_section, number), tie in followed.bracket.items():
        assert tie.is_bye or sum(tie.sides) == 2 ** number.bit_length() + 1
    assert followed.bracket[FINAL].sides == (1, 2)


@pytest.mark.parametrize("seed", range(60))
def test_in_any_order_of_results_corrections_and_withdrawals_there_is_one_champion(seed):
    dice = Random(seed)
    shape = Shape(dice.randint(2, 20), dice.random() < 0.5, dice.random() < 0.5)
    results, gone, met = {}, set(), {}
    now = bracket.follow(shape, {}, results, gone)
    outcomes = [Result((1, 0)), Result((0, 1)), Result((0, 1), is_walkover=True)]

    def settle():
        after = bracket.follow(shape, bracket.verdicts_in(now.bracket), results, gone)
        assert after == bracket.follow(shape, bracket.verdicts_in(after.bracket), results, gone)
        assert all(after.bracket[key].sides == met[key] for key in results)
        waiting = [s for t in after.bracket.values() if t.winner is None for s in t.sides if s]
        assert len(waiting) == len(set(waiting))
        return after

    def play(key, result):
        results[key], met[key] = result, now.bracket[key].sides

    for _ in range(40):
        luck = dice.random()
        if luck < 0.55 and now.undecided:
            play(dice.choice(sorted(now.undecided)), dice.choice([*outcomes, Result()]))
        elif luck < 0.7 and results:
            key = dice.choice(sorted(results))
            play(key, dice.choice([*outcomes, Result(is_disputed=True)]))
        elif luck < 0.8 and results:
            del results[dice.choice(sorted(results))]
        elif luck < 0.9:
            gone ^= {dice.randint(1, shape.sides)}
        elif now.held:
            for key in now.held[dice.choice(sorted(now.held))]:
                del results[key]
        now = settle()
    while to_play := sorted(now.undecided - now.held.keys()):
        play(dice.choice(to_play), dice.choice(outcomes))
        now = settle()

    main = [tie for key, tie in now.bracket.items() if key[0] == Section.MAIN]
    out = [tie.loser for tie in main if tie.loser != NOBODY]
    assert sorted([*out, now.bracket[FINAL].winner]) == list(range(1, shape.sides + 1))
    assert all(tie.winner is not None for tie in now.bracket.values())
