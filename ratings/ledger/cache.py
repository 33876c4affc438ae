"""The one cache of what is read or drawn from the club's data. Each process has its own.

Nothing is ever invalidated: a write replaces a revision, and what was kept under the old one is
never asked for again and makes way.
"""

import gc
import sys
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from threading import Condition
from types import FunctionType, ModuleType
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import ref

import cachetools
from django.db.models import Model
from django.utils.translation import get_language, trans_real

from ratings.models import Club, Ladder

P = ParamSpec("P")
T = TypeVar("T")

MAX_BYTES = 8 * 1024**2
MAX_WORDINGS = 4096
KEY_BYTES = 1024
MAX_SAMPLE = 40  # Weighing every object of a large table would take as long as reading it.
_SHARED = (type, FunctionType, ModuleType)


def cached(function: Callable[Concatenate[Club, P], T]) -> Callable[Concatenate[Club, P], T]:
    """Keeps the answers of a function whose first argument is the club. Callers share them.

    The key holds the club's revision and day, the language, and the arguments, where a ladder
    stands for its revision and a roster for its audience. So pass every ladder that the function
    reads, and the roster if it names anyone.
    """
    return cachetools.cached(_store, partial(_key, function), condition=_turn)(function)


def per_language(function: Callable[..., T]) -> Callable[..., T]:
    """Keeps the wordings of a function that reads nothing of the club, such as a day's name."""
    kept = lru_cache(MAX_WORDINGS)(lambda catalogue, *arguments: function(*arguments))
    return lambda *arguments: kept(trans_real.catalog(), *arguments)


def _key(function: object, club: Club, /, *arguments: object, **named: object) -> Hashable:
    parts = _part((*arguments, *named.items()))
    return function, club.revision, club.today, get_language(), parts


def _part(argument: Any) -> Hashable:
    if isinstance(argument, tuple | list):
        return tuple(map(_part, argument))
    if isinstance(argument, Ladder):
        return argument.pk, argument.revision
    if isinstance(argument, Model):
        raise TypeError(f"A {type(argument).__name__} has no revision. Pass its ladder and its id.")
    # A key must not keep alive a roster or a table that has itself made way.
    if hasattr(argument, "for_visitor"):
        return argument.for_visitor, ref(argument)
    if argument is not None and type(argument).__eq__ is object.__eq__:
        return ref(argument)
    return argument


def _weight(value: object) -> int:
    """About how many bytes a value holds, from a sample of its objects at each depth."""
    total, scale = 0.0, 1.0
    seen: set[int] = set()
    level = [value]
    while level:
        level = list(dict(zip(map(id, level), level, strict=True)).values())
        sample = level[:: len(level) // MAX_SAMPLE | 1]  # odd, to meet both keys and values
        scale *= len(level) / len(sample)
        own = [each for each in sample if id(each) not in seen and not isinstance(each, _SHARED)]
        seen.update(map(id, own))
        total += scale * sum(map(sys.getsizeof, own))
        level = gc.get_referents(*own)
    return KEY_BYTES + int(total)


_store: cachetools.LRUCache[Hashable, Any] = cachetools.LRUCache(MAX_BYTES, _weight)
_turn = Condition()  # Threads that want the same missing answer wait for the first one's.
