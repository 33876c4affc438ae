"""One writer at a time, each in one transaction."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from django.db import transaction
from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.models import Club, Ladder
from ratings.models.club import new_token

_club: ContextVar[Club | None] = ContextVar("locked club", default=None)
_ladders: ContextVar[tuple[Ladder, ...]] = ContextVar("open ladders", default=())
_uncommitted: ContextVar[ExitStack | None] = ContextVar("awaiting a first lock", default=None)


@contextmanager
def one_commit() -> Iterator[None]:
    """From the first lock taken inside it to its end, all is saved together or not at all."""
    with ExitStack() as stack:
        stack.callback(_uncommitted.reset, _uncommitted.set(stack))
        yield


@contextmanager
def lock() -> Iterator[Club]:
    """The club, with every other writer waiting. A service that calls another shares its lock."""
    if stack := _uncommitted.get():
        _uncommitted.set(None)
        stack.enter_context(transaction.atomic())
    if held := _club.get():
        with transaction.atomic():
            yield held
        return
    with transaction.atomic():
        # SQLite ignores the row lock, but its transactions begin by taking the only write lock.
        club, _created = Club.objects.select_for_update().get_or_create(pk=Club.ID)
        mark = _club.set(club)
        try:
            yield club
        finally:
            _club.reset(mark)


@contextmanager
def club() -> Iterator[Club]:
    """For a change to the club, its members or its groups, which pages must then show."""
    with lock() as locked, _revising(locked):
        yield locked


@contextmanager
def ladder(which: Ladder | int) -> Iterator[Ladder]:
    """The ladder as it is now, for a change that its pages must then show."""
    pk = which if isinstance(which, int) else which.pk
    if already_open := next((each for each in _ladders.get() if each.pk == pk), None):
        yield already_open
        already_open.revision = new_token()
        return
    with lock():
        fresh = Ladder.objects.filter(pk=pk).first()
        if fresh is None:
            raise Refused(_("This ladder no longer exists."))
        mark = _ladders.set((*_ladders.get(), fresh))
        try:
            with _revising(fresh, "entries"):
                yield fresh
        finally:
            _ladders.reset(mark)


@contextmanager
def _revising(row: Club | Ladder, *fields: str) -> Iterator[None]:
    # Twice, so that what is read half-way is cached under a revision that no page will ask for.
    row.revision = new_token()
    yield
    row.revision = new_token()
    row.save(update_fields=["revision", *fields])


@contextmanager
def dry_run() -> Iterator[None]:
    """Undoes what is done inside it. A preview runs the real write, so it cannot disagree."""
    with lock():
        yield
        transaction.set_rollback(True)
