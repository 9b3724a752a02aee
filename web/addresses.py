"""The site's own addresses, made quickly: a thread's page has dozens."""

from functools import cache

from django.urls import get_script_prefix, reverse

_PLACE = 7_000_000_001
"""A value that any part of an address accepts, and that no route's own text holds."""


def address(route: str, *parts: object) -> str:
    """Gives `reverse(route, args=parts)`, for parts that need no quoting: slugs, ids and numbers."""
    return _pattern(get_script_prefix(), route, len(parts)).format(*parts)


@cache
def _pattern(prefix: str, route: str, count: int) -> str:
    return reverse(route, args=[_PLACE] * count).replace(str(_PLACE), "{}")
