"""The rows that were not taken at their word, told with their lines."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from ratings.figures import count

MAX_SPANS_LISTED = 100


class Remarks:
    """A wording is a sentence without its full stop, with `{games}`, `{byes}` or `{rows}` in it."""

    def __init__(self) -> None:
        self._lines: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))

    def add(self, wording: str, line: int) -> None:
        self._lines[wording].append(line)

    def __iter__(self) -> Iterator[str]:
        for wording, lines in self._lines.items():
            counts = {f"{noun}s": count(len(lines), noun) for noun in ("game", "bye", "row")}
            yield f"{wording.format(**counts)} ({_listed(lines)})."


def _listed(lines: Sequence[int]) -> str:
    spans = []
    runs = groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0])
    for _, run in islice(runs, MAX_SPANS_LISTED):
        first = last = next(run)[1]
        last += sum(1 for _ in run)
        spans.append(str(first) if first == last else f"{first}–{last}")
    more = " and more" if next(runs, None) else ""
    return f"{'lines' if len(lines) > 1 else 'line'} {', '.join(spans)}{more}"
