"""Stored results, read by the hundred thousand without making a model of each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ratings.models import Result
from ratings.models.matches import SCORE_COLUMNS, read_scoreline

COLUMNS = (*Result._fields[:-1], *SCORE_COLUMNS)

_scoreline = lru_cache(20_000)(read_scoreline)


def as_result(values: Sequence[Any]) -> Result:
    """From the values of `COLUMNS`."""
    plain = -len(SCORE_COLUMNS)
    return Result._make((*values[:plain], _scoreline(*values[plain:])))
