"""Erasing a member: the name and the account go, and everyone's ratings stay."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import chain
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import JSONField, Max, Model, Q, QuerySet

from ratings import names, phones
from ratings.ledger import actors, writing
from ratings.ledger.actors import Actor
from ratings.members import audit, mentions
from ratings.members.services import members
from ratings.models import (
    Adjustment,
    Alias,
    AuditEntry,
    Challenge,
    Club,
    Event,
    FormerName,
    Group,
    Import,
    JoinRequest,
    Ladder,
    Match,
    MatchChange,
    Member,
    PositionEntry,
    Season,
    Upload,
)
from ratings.models.club import new_token
from ratings.models.members import ERASED_NAME

# What people type freely, or what quotes that. A test checks that no column is forgotten.
FREE_TEXT: dict[type[Model], tuple[str, ...]] = {
    Adjustment: ("reason",),
    Challenge: ("note",),
    Club: ("name",),
    Event: ("name",),
    Group: ("name",),
    Import: ("filename",),
    Ladder: ("name",),
    Match: ("score", "note"),
    MatchChange: ("score", "note", "reason"),
    AuditEntry: ("text", "values", "by_name", "ladder_name", "member_name"),
    PositionEntry: ("reason",),
    Season: ("text",),
}


def erase(member: Member, by: Actor) -> None:
    actors.require_self_or_admin(by, member)
    with writing.club():
        members.leave(member, by)
        member = members.fresh(member)
        known_as = [member.name, *member.aliases.values_list("name", flat=True)]
        stand_in = ERASED_NAME.format(member.pk)
        while Member.objects.named(stand_in):
            stand_in = ERASED_NAME.format(new_token()[:6])

        _drop_notes(member)
        _replace_mentions(member, known_as, stand_in)
        _replace_phone(member, stand_in)

        FormerName.keep(member, *known_as)
        Upload.objects.all().delete()
        Alias.objects.filter(member=member).delete()
        keys = set(map(names.key, known_as))
        for request in JoinRequest.objects.select_related("link"):
            if names.key(request.name) in keys:
                request.link.delete()
        _end_sessions(member)
        member.groups.clear()
        member.name, member.key = stand_in, names.key(stand_in)
        member.email, member.phone, member.last_login, member.is_erased = "", "", None, True
        member.save()
        audit.ERASED.log(by, member=member.pk)
        Ladder.objects.update(revision=new_token())


def _drop_notes(member: Member) -> None:
    """Deletes the notes on their games, except the reason of an opponent's open dispute."""
    games = Match.objects.of(member.pk)
    games.update(note="")
    changes = MatchChange.objects.filter(match__in=games)
    changes.update(note="")
    disputes = changes.filter(action=MatchChange.Action.DISPUTED, match__disputes__gt=0)
    open_disputes = disputes.order_by().values("match").annotate(last=Max("pk")).values("last")
    changes.filter(~Q(pk__in=open_disputes) | Q(by=member)).update(reason="")
    Challenge.objects.of(member.pk).update(note="")
    member.adjustments.update(reason="")
    member.position_entries.update(reason="")


def _replace_mentions(member: Member, known_as: list[str], stand_in: str) -> None:
    """One word, such as April, can mean anything, so it is replaced only in their own rows."""
    others = Member.objects.exclude(pk=member.pk).values_list("name", "email")
    names_to_keep = list(chain.from_iterable(others))
    spellings = [name for name in known_as if not name.isdigit()]  # A score holds numbers.
    whole = [*(name for name in spellings if " " in name), *filter(None, [member.email])]
    games = Match.objects.of(member.pk)
    own_rows: list[QuerySet] = [
        games,
        MatchChange.objects.filter(match__in=games),
        AuditEntry.objects.filter(member=member),
    ]
    all_rows = [table._base_manager.all() for table in FREE_TEXT]
    one_word = [name for name in spellings if name not in whole]
    for tables, wanted in ((all_rows, whole), (own_rows, one_word)):
        replace = mentions.replacer(wanted, stand_in, [*names_to_keep, stand_in])
        for rows in tables if wanted else ():
            for field in FREE_TEXT[rows.model]:
                _rewrite(rows, field, replace)


def _replace_phone(member: Member, stand_in: str) -> None:
    if member.phone:
        replace = partial(re.compile(phones.pattern(member.phone)).sub, stand_in)
        for table, fields in FREE_TEXT.items():
            for field in fields:
                _rewrite(table._base_manager.all(), field, replace)


def _rewrite(rows: QuerySet, name: str, replace: Callable[[str], str]) -> None:
    table = rows.model._meta
    field, quote = table.get_field(name), connection.ops.quote_name
    is_json = isinstance(field, JSONField)
    filled = rows if is_json else rows.exclude(**{name: ""})
    changed = []
    for pk, old in filled.order_by().values_list("pk", name).iterator():
        new = _replace_in_values(old, replace) if is_json else replace(old)[: field.max_length]
        if new != old:
            changed.append((field.get_db_prep_save(new, connection), pk))
    # bulk_update would be some 40 times slower.
    with connection.cursor() as cursor:
        statement = f"UPDATE {quote(table.db_table)} SET {quote(field.column)} = %s WHERE id = %s"
        cursor.executemany(statement, changed)


def _replace_in_values(values: dict[str, Any], replace: Callable[[str], str]) -> dict[str, Any]:
    """Only in a log entry's texts. Its dates and numbers are not stored as strings."""
    return {
        name: replace(value) if isinstance(value, str) and value not in _codes() else value
        for name, value in values.items()
    }


@cache
def _codes() -> frozenset[object]:
    """The program's own words, which must outlast a member who is called Admin or Points."""
    codes: set[object] = set()
    for table in Member._meta.app_config.get_models():
        codes.add(table._meta.model_name)
        for field in table._meta.fields:
            codes.update([field.name], dict(field.flatchoices))
    return frozenset(codes)


def _end_sessions(member: Member) -> None:
    for session in Session.objects.all():
        if session.get_decoded().get("_auth_user_id") == str(member.pk):
            session.delete()
