"""Erasing a member: the name and the account go, and everyone's ratings stay."""

import re

from django.contrib.sessions.models import Session
from django.db.models import Model

from ratings import names
from ratings.models import (
    Adjustment,
    Alias,
    Challenge,
    Event,
    FormerName,
    Import,
    JoinRequest,
    Ladder,
    Match,
    MatchChange,
    Member,
    Record,
    Season,
    Upload,
)
from ratings.models.club import new_token
from ratings.services import actors, members, writing
from ratings.services.actors import Actor

# What people type freely, or what quotes that.
FREE_TEXT: dict[type[Model], tuple[str, ...]] = {
    Adjustment: ("reason",),
    Challenge: ("note",),
    Event: ("name",),
    Import: ("filename",),
    Match: ("score", "note"),
    MatchChange: ("score", "note", "reason"),
    Record: ("text",),
    Season: ("text",),
}
SHORTEST_PART = 3


def erase(member: Member, by: Actor) -> None:
    actors.require_self_or_admin(by, member)
    with writing.club():
        members.leave(member, by)
        member = members.fresh(member)
        known_as = [member.name, *member.aliases.values_list("name", flat=True)]
        stand_in = f"Former member {member.pk}"
        while Member.objects.named(stand_in):
            stand_in = f"Former member {new_token()[:6]}"

        own = Match.objects.of(member.pk)
        own.update(note="")
        MatchChange.objects.filter(match__in=own).update(note="", reason="")
        Challenge.objects.of(member.pk).update(note="")
        member.adjustments.update(reason="Adjustment")
        _scrub([*known_as, *filter(None, [member.email]), *_own_parts(member, known_as)], stand_in)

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
        member.email, member.last_login, member.is_erased = "", None, True
        member.save()
        writing.record("Erased the member.", by, member=member.pk)
        Ladder.objects.update(revision=new_token())


def _own_parts(member: Member, known_as: list[str]) -> set[str]:
    """The words of the name that can mean no other member, such as a rare surname."""
    others = Member.objects.exclude(pk=member.pk).values_list("name", flat=True)
    shared = {word.casefold() for name in others for word in re.findall(r"\w+", name)}
    words = {word for name in known_as for word in re.findall(r"\w+", name) if not word.isdigit()}
    return {word for word in words if len(word) >= SHORTEST_PART and word.casefold() not in shared}


def _scrub(spellings: list[str], stand_in: str) -> None:
    longest_first = sorted(spellings, key=len, reverse=True)
    either = "|".join(r"[\W_]*".join(map(re.escape, each.split())) for each in longest_first)
    pattern = re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", re.IGNORECASE)
    for table, fields in FREE_TEXT.items():
        for field in fields:
            longest = getattr(table._meta.get_field(field), "max_length", None)
            rows = table._base_manager.exclude(**{field: ""}).order_by()
            for text in filter(pattern.search, list(rows.values_list(field, flat=True).distinct())):
                rows.filter(**{field: text}).update(
                    **{field: pattern.sub(stand_in, text)[:longest]}
                )


def _end_sessions(member: Member) -> None:
    for session in Session.objects.all():
        if session.get_decoded().get("_auth_user_id") == str(member.pk):
            session.delete()
