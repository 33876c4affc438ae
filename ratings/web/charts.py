"""The geometry of line charts, which templates draw as SVG."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from math import ceil, floor, log10
from typing import NamedTuple

from django.utils.dateformat import format as format_date
from django.utils.translation import pgettext

from ratings import figures

Point = tuple[float, float]

SIZE = 1000  # A chart is this many units each way, and is stretched to fit the page.
MAX_POINTS = 120
EPSILON = 1e-9


class Tick(NamedTuple):
    at: float  # in percent, from the left or the top
    label: str


class Chart(NamedTuple):
    lines: list[list[tuple[int, int]]]
    x_ticks: list[Tick]
    y_ticks: list[Tick]


def line_chart(
    lines: Sequence[Sequence[Point]], *, dates: bool = False, least_height: float = 20
) -> Chart:
    """Scales the lines to fit. With `dates`, each x is the ordinal of a day."""
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    left, right = min(xs), max(xs)
    width = (right - left) or 1
    step = _round_step(max(max(ys) - min(ys), least_height) / 4)
    low, high = floor(min(ys) / step) * step, ceil(max(ys) / step) * step
    if high - low < 2 * step:  # A flat line goes through the middle.
        low, high = low - step, high + step
    height = high - low

    def scaled(x: float, y: float) -> tuple[int, int]:
        return round((x - left) / width * SIZE), round((high - y) / height * SIZE)

    marks = _day_marks(left, right) if dates else _marks(left, right, _round_step(width / 5))
    return Chart(
        [[scaled(x, y) for x, y in line] for line in lines],
        [Tick(round((x - left) / width * 100, 1), label) for x, label in marks],
        [Tick(round((high - y) / height * 100, 1), label) for y, label in _marks(low, high, step)],
    )


def thinned(values: Sequence[float], most: int = MAX_POINTS) -> list[int]:
    """The positions to draw of a long series: its ends, and the highs and lows along it."""
    if len(values) <= most:
        return list(range(len(values)))
    kept = {0, len(values) - 1}
    stride = ceil(len(values) / (most // 2))
    for start in range(0, len(values), stride):
        part = values[start : start + stride]
        kept.update((start + part.index(min(part)), start + part.index(max(part))))
    return sorted(kept)


def sparkline(values: Sequence[int]) -> str:
    """The points of a line in a box of 60 by 20."""
    if len(values) < 2:
        return ""
    low, high = min(values), max(values)
    middle, scale = (low + high) / 2, 18 / max(high - low, 16)
    heights = [round(10 - (value - middle) * scale) for value in values]
    return _sparkline_format(len(values)) % tuple(heights)


@cache
def _sparkline_format(points: int) -> str:
    return " ".join(f"{round(1 + n * 58 / (points - 1))},%d" for n in range(points))


def _round_step(minimum: float) -> float:
    power = 10.0 ** floor(log10(minimum))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= minimum)


def _marks(low: float, high: float, step: float) -> list[tuple[float, str]]:
    first, last = ceil(low / step - EPSILON), floor(high / step + EPSILON)
    return [(n * step, figures.short(n * step)) for n in range(first, last + 1)]


def _day_marks(left: float, right: float) -> list[tuple[float, str]]:
    first, last = date.fromordinal(max(int(left), 1)), date.fromordinal(int(right))
    if right - left > 1000:
        years = _marks(first.year + 1, last.year, _round_step(max((last.year - first.year) / 5, 1)))
        return [(date(int(year), 1, 1).toordinal(), label) for year, label in years]
    if right - left > 75:
        every = next(each for each in (1, 2, 3, 6, 12) if (right - left) / 30.5 / each <= 5)
        months = range(first.year * 12 + first.month, last.year * 12 + last.month)
        days = [date(month // 12, month % 12 + 1, 1) for month in months if month % every == 0]
        return [(day.toordinal(), format_date(day, "Y" if day.month == 1 else "M")) for day in days]
    ordinals = range(ceil(left), int(right) + 1, max(ceil((right - left) / 4), 1))
    # Translators: a day and a month on a chart's axis, in the letters of Django's `date` filter.
    day_and_month = pgettext("date format", "j M")
    return [(n, format_date(date.fromordinal(n), day_and_month)) for n in ordinals]
