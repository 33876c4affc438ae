"""The next round of a Swiss event."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from ratings.competitions.pairing.colours import ABSOLUTE, claim_to_white, clash, seat_pairs
from ratings.competitions.pairing.engine import dutch_round
from ratings.competitions.pairing.matching import Cost, cheapest_pairs
from ratings.errors import Refused
from ratings.scores.boards import Board, Card, Kind, Round, bye_points, cards, require_two
from ratings.translation import gettext as _

# An organiser who allows a rematch has not allowed these, so each costs more than any rematches.
_COLOUR_BREACH = 10**4
_SECOND_BYE = 10**8


class NoLegalPairing(Refused):
    """The round can be paired only by allowing a rematch."""


def pair_swiss(
    present: Mapping[int, float],
    rounds: Sequence[Round],
    *,
    planned_rounds: int | None = None,
    seeds: Sequence[int] = (),
    colours: bool = True,
    free_leaders: bool = False,
    allow_rematch: bool = False,
) -> list[Board]:
    """The boards in order, the bye last. `present` gives each player's rating as it is now.

    They are seeded by it, unless `seeds` gives a fixed order of all who have entered.

    No pair meets twice, and nobody who has had the bye, or a full-point one, gets it. Where colours
    count, neither leads by more than two nor comes three times running, though `free_leaders`
    makes FIDE's exception for the last round. Whoever has won by forfeit gets the bye only if
    there is no other pairing.

    With `allow_rematch` there is always a pairing. It has as few rematches as it can, and breaks
    the rule on colours, and then the one on byes, only where no rematch would keep them.
    """
    _require_ready(rounds, planned_rounds)
    require_two(present)
    card_of = cards(seeds or sorted(present, key=lambda each: (-present[each], each)), rounds)
    field = _Field({each: card for each, card in card_of.items() if each in present}, colours)
    if colours and (free_leaders or not field.forced):
        boards = dutch_round(list(card_of), present, rounds, free_leaders)
        # The engine knows one worth of a bye, and would miss an earlier bye of another worth.
        if boards and not any(_byes(card_of[b.first]) for b in boards if b.kind == Kind.BYE):
            return boards
    boards, breaches = field.pair(bye_points(rounds))
    if breaches and not allow_rematch:
        why = _why_not(has_bye=len(present) % 2 == 1, colours=colours)
        raise NoLegalPairing(why % {"round": len(rounds) + 1})
    return boards


def _why_not(*, has_bye: bool, colours: bool) -> str:
    if has_bye and colours:
        return _(
            "Round %(round)d cannot be paired unless two players meet again or someone gets a "
            "second bye or a player has one colour too often."
        )
    if has_bye:
        return _(
            "Round %(round)d cannot be paired unless two players meet again or someone gets a "
            "second bye."
        )
    if colours:
        return _(
            "Round %(round)d cannot be paired unless two players meet again or a player has one "
            "colour too often."
        )
    return _("Round %(round)d cannot be paired unless two players meet again.")


def _require_ready(rounds: Sequence[Round], planned_rounds: int | None) -> None:
    if planned_rounds is not None and len(rounds) >= planned_rounds:
        raise Refused(_("Round %(round)d was the last one planned.") % {"round": planned_rounds})
    for number, boards in enumerate(rounds, 1):
        for place, board in enumerate(boards, 1):
            if board.unfinished:
                raise Refused(
                    _("Match %(board)d of round %(round)d has no result yet.")
                    % {"board": place, "round": number}
                )


def _byes(card: Card) -> int:
    alone = (seat for seat in card.seats if seat.opponent is None)
    return sum(seat.kind == Kind.BYE or seat.points == 1 for seat in alone)


class _Field:
    """Those present, by score and then by seed, with what each pairing of two places costs."""

    def __init__(self, seeded: dict[int, Card], colours: bool) -> None:
        self.players = sorted(seeded, key=lambda player: -seeded[player].points)
        self.cards = [seeded[player] for player in self.players]
        self.half_points = [round(2 * card.points) for card in self.cards]
        self.met = [Counter(game.opponent for game in card.games) for card in self.cards]
        self.claims = [claim_to_white(card) if colours else 0 for card in self.cards]
        self.natural = self._natural_opponents()
        self.forced = self._forced_breaches()

    def pair(self, bye: float) -> tuple[list[Board], int]:
        pairs, odd_one = cheapest_pairs(self.natural, self._pair_cost, self._bye_cost, self.forced)
        breaches = sum(self._pair_cost(*pair).breaches for pair in pairs)
        boards = seat_pairs(
            [(self.players[a], self.players[b]) for a, b in pairs],
            dict(zip(self.players, self.claims, strict=True)),
        )
        if odd_one is not None:
            breaches += self._bye_cost(odd_one).breaches
            boards.append(Board(self.players[odd_one], first_points=bye, kind=Kind.BYE))
        return boards, breaches

    def _forced_breaches(self) -> int:
        """The breaches that no pairing can avoid. Counting them saves a slow search for one."""
        count, present = len(self.players), set(self.players)
        met_all = sum(len(present.intersection(met)) == count - 1 for met in self.met)
        one_colour = max(self.claims.count(ABSOLUTE), self.claims.count(-ABSOLUTE))
        rematches = (met_all - count % 2 + 1) // 2
        return rematches + _COLOUR_BREACH * max(0, one_colour - (count + 1) // 2)

    def _natural_opponents(self) -> list[int]:
        """Top half against bottom half; the last of an odd group meets the first of the next."""
        places = list(range(len(self.players)))
        natural = places.copy()
        if len(places) % 2:
            places.remove(min(reversed(places), key=self._bye_cost))
        floater: list[int] = []
        for _score, same_score in groupby(places, key=self.half_points.__getitem__):
            group = list(same_score)
            pairs = [(floater.pop(), group.pop(0))] if floater else []
            floater = [group.pop()] if len(group) % 2 else []
            for a, b in [*pairs, *zip(group, group[len(group) // 2 :], strict=False)]:
                natural[a], natural[b] = b, a
        return natural

    def _pair_cost(self, a: int, b: int) -> Cost:
        return Cost(
            breaches=self.met[a][self.players[b]]
            + _COLOUR_BREACH * clash(self.claims[a], self.claims[b]),
            score_gap=(self.half_points[a] - self.half_points[b]) ** 2,
            colour=max(0, self.claims[a] * self.claims[b]),
            distance=(b - self.natural[a]) ** 2 + (a - self.natural[b]) ** 2,
        )

    def _bye_cost(self, place: int) -> Cost:
        card = self.cards[place]
        forfeits = sum(seat.kind == Kind.FORFEIT and seat.points == 1 for seat in card.seats)
        return Cost(
            breaches=_SECOND_BYE * _byes(card),
            bye=forfeits * (self.half_points[0] + 1) + self.half_points[place],
            distance=(len(self.players) - place) ** 2,
        )
