"""Invisible characters tell no names apart. Of members whose names match, the later get a number.

It holds its own copy of `ratings.names`, which may change.
"""

import re
import secrets
import unicodedata
from collections import defaultdict
from hashlib import sha256
from itertools import count
from typing import Any

from django.db import migrations

DIRECTION_MARKS = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
BLANKS = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
SHAPING = re.compile(
    r"[\u034f\u17b4\u17b5\u180b-\u180f\u200b-\u200d\u2060\ufe00-\ufe0f\ufeff"
    r"\U00016fe4\U000e0100-\U000e01ef]"
)
MAX_NAME_LENGTH = 100


def shown(name: str) -> str:
    bare = BLANKS.sub(" ", DIRECTION_MARKS.sub("", name))
    return " ".join(unicodedata.normalize("NFC", bare).split())


def key_of(name: str) -> str:
    bare = "".join(each for each in SHAPING.sub("", shown(name)) if each not in "`´ʼʻ")
    folded = unicodedata.normalize("NFKC", bare).casefold()
    return "".join(each for each in folded if unicodedata.category(each)[0] in "LMNS")


def by_new_key(rows: list) -> dict[str, list]:
    """First in each list is the row that has the key already, or else the oldest."""
    found = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.key != key_of(row.name), row.pk)):
        found[key_of(row.name)].append(row)
    return found


def numbered(name: str, taken: set[str]) -> str:
    for number in count(2):
        ending = f" ({number})"
        candidate = name[: MAX_NAME_LENGTH - len(ending)] + ending
        if key_of(candidate) not in taken:
            taken.add(key_of(candidate))
            return candidate
    raise AssertionError


def rekey(apps: Any, schema_editor: Any) -> None:
    Alias, Club, FormerName, Member, Record = (
        apps.get_model("ratings", name)
        for name in ("Alias", "Club", "FormerName", "Member", "Record")
    )

    def remember(member_id: int, key: str) -> None:
        """So that signing in, and importing an old file again, still find this member."""
        digest = sha256(key.encode()).hexdigest()
        FormerName.objects.get_or_create(member_id=member_id, digest=digest)

    members = by_new_key(list(Member.objects.all()))
    aliases = by_new_key(list(Alias.objects.all()))
    taken = {*members, *aliases}
    for key, namesakes in members.items():
        for member in namesakes[1:] if key else namesakes:
            member.name = numbered(shown(member.name) if key else "Member", taken)
            member.key, member.is_numbered = key_of(member.name), True
            member.save(update_fields=["name", "key", "is_numbered"])
            remember(member.pk, key)
            text = "Numbered the name, which was blank or looked the same as another."
            Record.objects.create(text=text, member=member)
        first = namesakes[0]
        if key and (first.name, first.key) != (shown(first.name), key):
            first.name, first.key = shown(first.name), key
            first.save(update_fields=["name", "key"])

    for key, same in aliases.items():
        owner = members[key][0].pk if key in members else same[0].member_id
        for alias in same:
            if alias.member_id != owner:
                remember(alias.member_id, key)
        for alias in same[1:] if key else same:
            alias.delete()
        if key and same[0].key != key:
            Alias.objects.filter(pk=same[0].pk).update(key=key)
    Club.objects.update(revision=secrets.token_hex(16))


class Migration(migrations.Migration):
    dependencies = [("ratings", "0005_imported_corrections")]

    operations = [migrations.RunPython(rekey, migrations.RunPython.noop)]
