"""Ids, as a form or an address sends them."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from ratings.errors import Refused

ID_PATTERN = "[0-9]{1,15}"  # A longer number could overflow the database's integers.


def id_or_none(text: str) -> int | None:
    return int(text) if re.fullmatch(ID_PATTERN, text) else None


def parse_id(text: str) -> int:
    if (number := id_or_none(text)) is None:
        raise Refused(_("That form or address could not be read. Go back, reload and try again."))
    return number


def parse_ids(texts: Iterable[str]) -> list[int]:
    return [parse_id(text) for text in texts]
