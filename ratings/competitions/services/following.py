"""Telling an event's system that something in the event has changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ratings.ledger import writing
from ratings.models import Event

_changing: ContextVar[frozenset[int]] = ContextVar("events being changed", default=frozenset())


@contextmanager
def one_change(event_id: int) -> Iterator[None]:
    """The system hears once, at the end, so that it never sees a change half made."""
    if event_id in _changing.get():
        yield
        return
    mark = _changing.set(_changing.get() | {event_id})
    try:
        yield
        if event := Event.objects.filter(pk=event_id).first():
            with writing.ladder(event.ladder_id) as event.ladder:
                event.pairing_system.after_change(event)
    finally:
        _changing.reset(mark)


def changed(event_id: int) -> None:
    with one_change(event_id):
        pass
