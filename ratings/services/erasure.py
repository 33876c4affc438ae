"""Erasing a member: the name and the account go, and everyone's ratings stay."""

import re

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import models

from ratings import names
from ratings.models import (
    Alias,
    Challenge,
    FormerName,
    JoinRequest,
    Ladder,
    Match,
    MatchChange,
    Member,
    Record,
    Upload,
)
from ratings.models.club import new_token
from ratings.services import members, writing

# What people type freely, by the field's name, in whichever model it is.
FREE_TEXT = {"note", "reason", "score", "text", "filename"}
SHORTEST_PART = 3


def erase(member: Member, by: Member | None = None) -> None:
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
        Record.objects.create(text="Erased the member.", by=by, member=member)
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
    for model in apps.get_app_config("ratings").get_models():
        for field in model._meta.fields:
            is_text = isinstance(field, models.CharField | models.TextField)
            is_free = field.name in FREE_TEXT or (model.__name__, field.name) == ("Event", "name")
            if is_text and is_free and model.__name__ != "RatingSnapshot":
                rows = model._default_manager.exclude(**{field.name: ""}).order_by()
                for text in list(rows.values_list(field.name, flat=True).distinct()):
                    if pattern.search(text):
                        scrubbed = pattern.sub(stand_in, text)[: field.max_length]
                        rows.filter(**{field.name: text}).update(**{field.name: scrubbed})


def _end_sessions(member: Member) -> None:
    for session in Session.objects.all():
        if session.get_decoded().get("_auth_user_id") == str(member.pk):
            session.delete()
