"""The site's catalogue for rules code, which asks for hundreds of messages on a fight's page.

Finding the active language costs Django more than finding a message, so a page may fix it with `in_language`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from django.utils import translation

_fixed: ContextVar[str | None] = ContextVar("language", default=None)


@contextmanager
def in_language(language: str | None) -> Iterator[None]:
    """Does as `translation.override`, and spares the rules looking the language up. Source code uses only this one."""
    with translation.override(language):  # noqa: TID251
        entered = _fixed.set(language)
        try:
            yield
        finally:
            _fixed.reset(entered)


def gettext(message: str, /) -> str:
    return _translated(_fixed.get() or translation.get_language(), message)


def ngettext(singular: str, plural: str, count: int, /) -> str:
    return _translated_for(_fixed.get() or translation.get_language(), singular, plural, count)


def pgettext(context: str, message: str, /) -> str:
    return _translated_in(_fixed.get() or translation.get_language(), context, message)


# In each of these, `language` is the active one. It only keeps the languages' answers apart.


@lru_cache(maxsize=8192)
def _translated(language: str | None, message: str) -> str:
    return translation.gettext(message)


@lru_cache(maxsize=2048)
def _translated_for(language: str | None, singular: str, plural: str, count: int) -> str:
    return translation.ngettext(singular, plural, count)


@lru_cache(maxsize=256)
def _translated_in(language: str | None, context: str, message: str) -> str:
    return translation.pgettext(context, message)
