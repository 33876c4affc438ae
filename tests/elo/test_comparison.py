from math import log

import pytest

from ratings.elo.comparison import COIN_TOSS, ENOUGH_GAMES, compare, log_loss
from ratings.elo.rules import PRESETS, Rules
from ratings.elo.steps import DRAW, LOSS, WIN, Reason
from tests.elo.ledgers import ANN, BO, CY, DEE, Ledger
from tests.files.formats.sample_files import read
from tests.outside_data import data_file


def trials(ledger, *names, **own):
    candidates = {name: PRESETS[name] for name in names} | own
    found = compare(candidates.items(), ledger.games, ledger.adjustments, ledger.starts)
    return {trial.name: trial for trial in found}


@pytest.mark.parametrize(
    ("file", "losses"),
    [
        ("club/squash_box_league.csv", {"adaptive": 0.5646, "fide": 0.6244, "fixed-32": 0.6297}),
        ("football/results.csv", {"adaptive": 0.5948, "fixed-32": 0.5999, "fide": 0.6006}),
    ],
)
def test_the_log_loss_on_real_results(file, losses):
    results = read(data_file(file).read_bytes())
    ledger, members = Ledger("fide"), {}
    for game in results.games:
        one, two = (members.setdefault(side, len(members)) for side in (game.side1, game.side2))
        ledger.play(one, two, game.result, game.day)
    found = trials(ledger, *sorted(losses))
    assert [(name, round(each.log_loss, 4)) for name, each in found.items()] == [*losses.items()]
    if "squash" in file:
        assert found["adaptive"].log_loss <= 0.9 * found["fixed-32"].log_loss
        assert found["fide"].is_beaten


def test_a_draw_counts_as_half_and_certainty_is_clipped():
    assert log_loss(0.8, DRAW) == pytest.approx(-(log(0.8) + log(0.2)) / 2)
    assert log_loss(1, LOSS) == pytest.approx(-log(0.01)) == log_loss(0, WIN)


def test_each_game_is_predicted_before_it_is_rated():
    [trial] = trials(Ledger("fide").play(ANN, BO, WIN), "fixed-32").values()
    assert (trial.games, trial.log_loss, trial.jumpiness) == (1, COIN_TOSS, 16)


def test_the_games_of_a_whole_event_are_all_predicted_from_before_it():
    ledger = Ledger("fide").play(ANN, BO, WIN, event=1).play(ANN, BO, WIN, event=1)
    found = trials(ledger, "classic", "fide")
    assert found["fide"].log_loss < found["classic"].log_loss == COIN_TOSS


def test_seeds_adjustments_and_partners_count_in_a_prediction():
    ledger = Ledger("fide", 1700).adjust(BO, Reason.POINTS, 200)
    ledger.play(ANN, CY, WIN, partner1=BO, partner2=DEE)
    [trial] = trials(ledger, "fixed-20").values()
    assert (trial.log_loss, trial.jumpiness) == pytest.approx((-log(0.7597), 4.805), abs=1e-3)


@pytest.mark.parametrize(
    ("games", "k", "is_beaten"),
    [(ENOUGH_GAMES, 4, True), (ENOUGH_GAMES - 1, 4, False), (ENOUGH_GAMES, 31.9, False)],
)
def test_rules_are_beaten_only_on_enough_games_and_by_enough(games, k, is_beaten):
    ledger = Ledger("fide")
    for _ in range(games):
        ledger.play(ANN, BO, WIN)
    found = trials(ledger, "fixed-32", slower=Rules(k=k))
    assert (found["fixed-32"].is_beaten, found["slower"].is_beaten) == (False, is_beaten)
