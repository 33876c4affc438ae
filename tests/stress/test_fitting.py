import pytest

from tests.insights.test_fitting import fit_a_file


@pytest.mark.parametrize(
    ("name", "losses", "chosen"),
    [
        ("club/squash_box_league.csv", [0.6231, 0.5455, 0.5062], [700, 140, 0.7, 2.3]),
        ("football/results.csv", [0.5747, 0.5655, 0.5604], [350, 70, 0.7, 2.1]),
    ],
)
def test_rules_fitted_to_long_histories(desk, name, losses, chosen):
    assert fit_a_file(desk, name) == (losses, chosen)
