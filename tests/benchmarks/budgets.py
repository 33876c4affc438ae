"""How many times its floor a row may take, and how much memory."""

from typing import NamedTuple


class Budget(NamedTuple):
    floor: str
    times: float | None
    on_a_large_club: float | None = None  # where that is more


LADDER, PAGE, WRITE = (Budget("page", times) for times in (4, 10, 10))
FIRST_VIEW, ADMIN = Budget("page", 15, 60), Budget("page", 30, 40)
REPORTS, RERATE, IMPORT = (Budget("replay", times) for times in (0.5, 2.5, 4))
FIT = Budget("replay", 60)
NONE = Budget("replay", None)

MAX_PAGE = 60_000  # bytes, compressed, with its styles and scripts
MAX_COMMAND_MEMORY = 400  # MB
MAX_SERVER_MEMORY = {"usual": 120, "large": 250}  # MB
