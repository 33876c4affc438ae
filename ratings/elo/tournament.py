"""What a rating promises over a tournament, as a player would work it out."""

from collections.abc import Callable, Sequence
from math import ceil, floor, fsum
from statistics import fmean
from typing import NamedTuple


class Forecast(NamedTuple):
    expected: float
    games: int
    k: float

    def change(self, points: float) -> float:
        return self.k * (points - self.expected)

    @property
    def either_side(self) -> list[float]:
        """The nearest scores that lose and that gain rating, where there are such."""
        halves = round(self.expected * 2, 9)
        nearest = (ceil(halves) - 1) / 2, (floor(halves) + 1) / 2
        return [points for points in nearest if 0 <= points <= self.games]


def forecast(
    rating: float,
    k: float,
    opponents: Sequence[float],
    expect: Callable[[float], float],
    *,
    by_average: bool,
) -> Forecast:
    faced = [fmean(opponents)] * len(opponents) if by_average else opponents
    return Forecast(fsum(expect(rating - opponent) for opponent in faced), len(faced), k)
