from typing import Any

from django.core.paginator import Page, Paginator

from ratings.views.visit import Visit


def page_of(visit: Visit, items: Any, size: int, parameter: str = "page") -> Page:
    return Paginator(items, size).get_page(visit.number(parameter) or 1)
