"""`reverse`, made fast: a page builds hundreds of links."""

from functools import cache

from django.urls import reverse

_PLACEHOLDER = 10**14  # Digits pass for an id, a slug and a token alike.


def url(name: str, *arguments: int | str) -> str:
    """The path of a named address, whose arguments need no quoting: ids, slugs or tokens."""
    return _pattern(name, len(arguments)).format(*arguments)


@cache
def _pattern(name: str, count: int) -> str:
    placeholders = [str(_PLACEHOLDER + number) for number in range(count)]
    path = reverse(name, args=placeholders)
    for number, placeholder in enumerate(placeholders):
        path = path.replace(placeholder, f"{{{number}}}")
    return path
