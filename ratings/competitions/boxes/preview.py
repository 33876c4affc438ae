"""The boxes that an admin is about to open, with any moves of their own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from ratings.competitions.boxes.promotion import Boxes
from ratings.errors import Refused
from ratings.ledger.roster import Roster
from ratings.web.ids import id_or_none, parse_ids

NO_BOX = 0


class Preview(NamedTuple):
    proposed: dict[int, int]  # each player's box, in the order of the list
    moves: dict[int, int]

    @property
    def seen(self) -> str:
        """The page carries this, to tell the admin's moves from what has changed meanwhile."""
        return ",".join(f"{player},{box}" for player, box in self.proposed.items())

    @property
    def numbered(self) -> dict[int, list[int]]:
        boxes: dict[int, list[int]] = {}
        for player, box in self.proposed.items():
            boxes.setdefault(self.moves.get(player, box), []).append(player)
        return dict(sorted(boxes.items()))

    @property
    def boxes(self) -> Boxes:
        return [box for number, box in self.numbered.items() if number != NO_BOX]


def preview_of(boxes: Boxes, left_out: Sequence[int]) -> Preview:
    proposed = {player: number for number, box in enumerate(boxes, 1) for player in box}
    return Preview(proposed | dict.fromkeys(left_out, NO_BOX), {})


def moves_in(sent: Mapping[str, str], people: Roster) -> dict[int, int]:
    numbers = parse_ids(filter(None, sent.get("seen", "").split(",")))
    moves = {}
    for player, seen in zip(numbers[::2], numbers[1::2], strict=False):
        box = id_or_none(sent.get(f"box-{player}", str(seen)).strip() or str(NO_BOX))
        if box is None:
            raise Refused(
                _("Give %(name)s the number of a box, or nothing to leave them out.")
                % {"name": people[player].name}
            )
        if box != seen:
            moves[player] = box
    return moves
