"""Glicko (Glickman, 1995), put in Elo's terms: an expected score and a K."""

from math import log, pi, sqrt

from ratings.elo.expectation import by_formula

NEWCOMER_DEVIATION = 350.0
KNOWN_DEVIATION = 150.0
YEARLY_DRIFT = 70.0

_Q = log(10) / 400
_DOUBT = 3 * _Q**2 / pi**2


def grown(deviation: float, days_idle: int, yearly_drift: float, cap: float) -> float:
    deviation = sqrt(deviation * deviation + yearly_drift**2 / 365.25 * days_idle)
    return deviation if deviation < cap else cap


def weight(deviation: float) -> float:
    """Glickman's g: how much a gap counts, given the doubt about it."""
    return 1 / sqrt(1 + _DOUBT * deviation * deviation)


def terms(gap: float, deviation: float, opponent_deviation: float) -> tuple[float, float, float]:
    """One game's expected score, its K, and the player's deviation after it."""
    g = weight(opponent_deviation)
    expected = by_formula(g * gap)
    slope = _Q * g
    variance = 1 / (1 / (deviation * deviation) + slope * slope * expected * (1 - expected))
    return expected, slope * variance, sqrt(variance)


def prediction(gap: float, deviation: float, opponent_deviation: float) -> float:
    """The best guess at a game's score, which allows for the doubt about both players."""
    return by_formula(weight(sqrt(deviation**2 + opponent_deviation**2)) * gap)
