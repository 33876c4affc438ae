"""Who gets white."""

from ratings.scores.boards import Board, Card, Colour

# A claim this strong has to be met: a colour may not lead by three, nor come three times running.
ABSOLUTE = 3


def claim_to_white(card: Card) -> int:
    """From ABSOLUTE, must have white, through 0, no preference, to -ABSOLUTE, must have black."""
    blacks = [1 if game.colour == Colour.BLACK else -1 for game in card.games]
    for lead in (sum(blacks), sum(blacks[-2:])):
        if abs(lead) >= 2:
            return ABSOLUTE if lead > 0 else -ABSOLUTE
    to_even_up, to_alternate = 2 * sum(blacks), sum(blacks[-1:])
    return to_even_up or to_alternate


def clash(claim: int, other: int) -> bool:
    return claim == other and abs(claim) == ABSOLUTE


def seat_pairs(pairs: list[tuple[int, int]], claims: dict[int, int]) -> list[Board]:
    """The stronger claim is met, then the first-named player's; with none, boards alternate."""
    boards = []
    for number, (first, second) in enumerate(pairs):
        by_board = -1 if number % 2 else 1
        lean = claims[first] - claims[second] or claims[first] or by_board
        boards.append(Board(first, second) if lean > 0 else Board(second, first))
    return boards
