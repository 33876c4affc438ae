"""How many times its floor a row may take. On the large club, a page may take twice that time."""

from typing import NamedTuple


class Budget(NamedTuple):
    floor: str
    times: float | None


LADDER, WRITE, PAGE, ADMIN = (Budget("page", times) for times in (4, 10, 15, 40))
REPORTS, RERATE, IMPORT = (Budget("replay", times) for times in (0.5, 2, 4))
NONE = Budget("replay", None)

GROWTH = 2
LARGEST_PAGE = 60_000  # bytes, compressed, with its styles and scripts
MOST_MEMORY = 500  # MB
