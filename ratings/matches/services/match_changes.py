"""The steps that every change to a stored match shares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.ledger import actors, checks, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.models import Ladder, Match, MatchChange


@contextmanager
def editing(match_id: int, version: int | None = None) -> Iterator[tuple[Match, Ladder]]:
    """A match as it is now, with its ladder open for writing."""
    with writing.lock():
        match = Match.objects.filter(pk=match_id).first()
        if match is None:
            raise Refused(_("This result no longer exists."))
        if version not in (None, match.version):
            raise Refused(_("This result changed after you opened it. Look at it again."))
        with writing.ladder(match.ladder_id) as ladder:
            yield match, ladder


def change(match: Match, action: str, by: Actor, reason: str = "") -> MatchChange:
    """The record of an act, to be made before the act changes the match."""
    is_code = isinstance(reason, MatchChange.Reason)
    checks.check_text(reason, "reason")
    return MatchChange(
        **match.as_result._asdict(),
        match=match,
        action=action,
        by=actors.member_of(by),
        reason="" if is_code else reason,
        reason_code=reason if is_code else "",
    )


def save(match: Match, *fields: str) -> None:
    match.version += 1
    match.save(update_fields=["version", *fields] if fields else None)


def rerate(ladder: Ladder, matches: Sequence[Match]) -> None:
    if matches:
        events = {match.event_id for match in matches}
        ledger.rerate(ladder, min(match.place for match in matches), events=events)
