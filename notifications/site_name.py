"""The site's name in mail, read once for a whole batch."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from accounts import site

_name: ContextVar[str] = ContextVar("site_name", default="")


def get() -> str:
    return _name.get() or site.name()


def in_subject(subject: str) -> str:
    return f"[{get()}] {subject}"


@contextmanager
def read_once() -> Iterator[None]:
    token = _name.set(site.name())
    try:
        yield
    finally:
        _name.reset(token)
