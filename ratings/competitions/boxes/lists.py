"""A club's boxes as it has them on paper: a name to a line, and a gap between boxes."""

import re

from django.utils.translation import gettext as _

from ratings.competitions.boxes.promotion import Boxes, cut
from ratings.errors import Refused
from ratings.models import Member

MAX_NAMES = 500
_NUMBERING = re.compile(r"^[0-9]+[.)]?\s+")
_HEADING = re.compile(r"(box|division|group|league)?\s*([0-9]+|[a-z])\s*[.:]?", re.IGNORECASE)


def read(text: str, size: int) -> Boxes:
    """A list with no gaps or headings is cut into boxes of about `size`."""
    lines = [line.strip() for line in text.splitlines()]
    if sum(map(bool, lines)) > 2 * MAX_NAMES:
        raise Refused(_("An event has at most %(most)d players.") % {"most": MAX_NAMES})
    boxes: Boxes = [[]]
    seen: dict[int, int] = {}
    for number, line in enumerate(lines, 1):
        name, named = _NUMBERING.sub("", line), Member.objects.named
        member = named(line) or named(name) if line else None
        place = {"line": number, "name": name[:100]}
        if member is None:
            if line and not _HEADING.fullmatch(line):
                raise Refused(_("Line %(line)d: no member is called “%(name)s”.") % place)
            boxes.append([])
        elif member.left_on:
            raise Refused(_("Line %(line)d: %(name)s has left the club.") % place)
        elif (first := seen.setdefault(member.pk, number)) != number:
            twice = _("Line %(line)d: %(name)s is already on line %(first)d.")
            raise Refused(twice % (place | {"first": first}))
        else:
            boxes[-1].append(member.pk)
    boxes = list(filter(None, boxes))
    is_one_list = len(boxes) in (1, len(seen))  # A document may put a gap after every name.
    return cut(list(seen), size) if is_one_list else boxes
