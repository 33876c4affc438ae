from typing import Any

from django.core.paginator import Page, Paginator

from ratings.web.visit import Visit


def page_of(visit: Visit, items: Any, size: int, parameter: str = "page") -> Page:
    return Paginator(items, size).get_page(visit.number(parameter) or 1)


def printable_page_of(visit: Visit, players: Any, size: int) -> Page:
    """With `?rows=all`, one page holds the whole table."""
    return page_of(visit, players, len(players) + 1 if visit.text("rows") == "all" else size)
