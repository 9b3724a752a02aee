"""A record of the row locks that the running code holds, so that tests can catch a write made without its lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.db.models import Model

RowKey = tuple[type[Model], int]

_held: ContextVar[frozenset[RowKey]] = ContextVar("held", default=frozenset())


class LockNotHeld(AssertionError):
    """A function that needs a lock was called without it."""


@contextmanager
def holding(*rows: RowKey) -> Iterator[None]:
    """Notes that these rows are locked. Taking the lock is the caller's job."""
    earlier = _held.set(_held.get().union(rows))
    try:
        yield
    finally:
        _held.reset(earlier)


def are_checked() -> bool:
    # Settings written before this one existed lack it.
    return getattr(settings, "CHECK_LOCKS", False)


def require(model: type[Model], pk: int) -> None:
    """Raises `LockNotHeld` if `CHECK_LOCKS` is on and the row is not locked."""
    if are_checked() and (model, pk) not in _held.get():
        raise LockNotHeld(f"The lock of {model.__name__} {pk} is not held")
