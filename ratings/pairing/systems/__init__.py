"""The systems by which an event is run. A `System` in any module of this package is offered."""

from importlib import import_module
from pkgutil import iter_modules

from ratings.errors import Refused
from ratings.pairing.systems.base import REGISTRY, Field, System

__all__ = ["DEFAULT", "REGISTRY", "Field", "System", "get", "guess", "offered"]

DEFAULT = "swiss"

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def get(code: str) -> System:
    if code not in REGISTRY:
        known = ", ".join(sorted(REGISTRY))
        raise Refused(f"“{code[:40]}” is no system of pairing. The systems are {known}.")
    return REGISTRY[code]


def offered() -> list[System]:
    """By name, with the default and its variants first."""
    default = type(get(DEFAULT))
    return sorted(REGISTRY.values(), key=lambda each: (not isinstance(each, default), each.label))


def guess(description: str, players: int, rounds: int) -> System:
    """The system of an event that another program has described."""
    fitting = (each for each in offered() if each.fits(description.lower(), players, rounds))
    return next(fitting, get(DEFAULT))
