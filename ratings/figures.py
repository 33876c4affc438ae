"""How numbers are shown."""

from math import floor

MINUS = "−"


def whole(rating: float) -> int:
    """Halves round up, where Python's `round` would take the even neighbour."""
    return floor(rating + 0.5)


def decimal(number: float, digits: int = 1) -> str:
    rounded = whole(abs(number) * 10**digits) / 10**digits
    return f"{MINUS if number < 0 and rounded else ''}{rounded:.{digits}f}"


def signed(number: float, digits: int = 1) -> str:
    """With its sign, and with more digits where these would show a change as none."""
    while digits < 3 and abs(number) >= 0.0005 and not whole(abs(number) * 10**digits):
        digits += 1
    text = decimal(number, digits)
    return "+" + text if number >= 0.0005 else text


def listed_change(before: float, after: float) -> str:
    """The difference of the shown ratings, so that a column of changes adds up."""
    difference = whole(after) - whole(before)
    if not difference:
        return signed(after - before, 1) if after != before else "0"
    return f"+{difference}" if difference > 0 else f"{MINUS}{-difference}"


def direction(change: float) -> str:
    return "up" if change > 0 else "down" if change < 0 else "level"


def percent(share: float) -> str:
    return f"{whole(share * 100)}%"


def points(total: float) -> str:
    """In halves, as players quote them: ½, 3, 5½."""
    full, half = divmod(whole(total * 2), 2)
    return f"{full or ''}½" if half else str(full)


def ordinal(rank: int) -> str:
    ending = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{ending}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
