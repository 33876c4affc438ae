"""An event's table outside chess, with tie-breaks that need no handbook."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ratings.competitions.pairing.standings import Placing, begun
from ratings.scores.boards import Card, Round, cards


def plain_standings(
    players: Sequence[int], rounds: Sequence[Round], *, round_robin: bool = False
) -> list[Placing]:
    """Best first; those level keep their given order.

    The order is points; the matches among those tied, in singles and where all of them have met;
    the difference in the scores; then, but for a round robin, the opponents' points.
    """
    card_of = cards(players, rounds)
    counted = cards(card_of, begun(rounds))
    points = {player: card.points for player, card in counted.items()}
    tied = defaultdict(set)
    for player, total in points.items():
        tied[total].add(player)
    among = {p: won for group in tied.values() for p, won in _among(group, counted).items()}
    keys = {
        player: (
            points[player],
            among[player],
            sum((seat.score.own or 0) - (seat.score.other or 0) for seat in card.games),
            0.0 if round_robin else _opponents_points(card, points),
        )
        for player, card in counted.items()
    }
    table, ranks = [], dict[object, int]()
    for place, player in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
        total, _won, difference, opponents = keys[player]
        rank, seats = ranks.setdefault(keys[player], place), card_of[player].seats
        faced = None if round_robin else opponents
        table.append(Placing(player, rank, total, faced, None, 0, seats, difference))
    return table


def _among(group: set[int], card_of: Mapping[int, Card]) -> dict[int, float]:
    """The points that each took from the others, or none for all unless all have met."""
    won = {}
    for player in group:
        decided = (seat for seat in card_of[player].seats if seat.points is not None)
        mutual = [seat for seat in decided if seat.opponent in group and not seat.partner]
        if {seat.opponent for seat in mutual} != group - {player}:
            return dict.fromkeys(group, 0.0)
        won[player] = sum((seat.points or 0.0 for seat in mutual), 0.0)
    return won


def _opponents_points(card: Card, points: Mapping[int, float]) -> float:
    played = (seat for seat in card.games if seat.points is not None)
    return sum((points[each] for seat in played for each in seat.opponents), 0.0)
