"""What a knock-out's ties and rounds are called."""

from django.utils.translation import gettext as _

from ratings.competitions.pairing.bracket import Key, Section


def tie_name(key: Key) -> str:
    section, number = key
    if section == Section.THIRD_PLACE:
        return _("Third place")
    if section == Section.PLATE:
        named = [_("Plate final"), _("Plate semi-final"), _("Plate quarter-final")]
        early = _("Plate, round of %(count)d")
    else:
        named = [_("Final"), _("Semi-final"), _("Quarter-final")]
        early = _("Round of %(count)d")
    depth = number.bit_length()
    return named[depth - 1] if depth <= len(named) else early % {"count": 2**depth}


def round_name(number: int) -> str:
    """Of the round that holds the tie with this number."""
    plurals = {2: _("Semi-finals"), 3: _("Quarter-finals")}
    return plurals.get(number.bit_length()) or tie_name((Section.MAIN, number))
