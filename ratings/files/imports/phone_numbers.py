"""The phone numbers that a list of members brings."""

from collections.abc import Mapping

from django.utils.translation import ngettext

from ratings import phones
from ratings.files.formats.members import MemberRow
from ratings.files.imports.options import Summary
from ratings.models import Import, Member


def missing(rows: Mapping[int, MemberRow]) -> dict[int, str]:
    """A file replaces no number, and gives none to someone who chose to share without one."""
    settled = set(Member.objects.exclude(phone="", contact_for="").values_list("pk", flat=True))
    return {each: row.phone for each, row in rows.items() if row.phone and each not in settled}


def tell(summary: Summary, given: int, typed: Mapping[str, str]) -> None:
    """`typed` has what each number of the file was read as."""
    summary.note_count(
        given,
        ngettext(
            "Gave a phone number to %(count)s member. Only admins see it until they share it.",
            "Gave a phone number to %(count)s members. Only admins see it until they share it.",
            given,
        ),
    )
    if given and (mended := [each for each in typed if phones.was_stripped(each, typed[each])]):
        note = ngettext(
            "Put back the leading 0 or + of %(count)s phone number: %(typed)s is read as %(read)s.",
            "Put back the leading 0 or + of %(count)s phone numbers: %(typed)s is read as "
            "%(read)s.",
            len(mended),
        )
        summary.note_count(len(mended), note, typed=mended[0], read=phones.shown(typed[mended[0]]))


def take_back(imported: Import) -> None:
    """A number stays once its member has seen it and chosen who else does."""
    given = imported.people.filter(gave_phone=True).values("member")
    Member.objects.filter(pk__in=given, contact_for="").update(phone="")
