"""The one way past the triggers that keep ledgers and fight logs append-only."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def erasing() -> Iterator[None]:
    """A transaction that may delete their rows. Its mark is never committed, so no other connection gains by it."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("INSERT INTO erasing VALUES (1)")
        yield
        cursor.execute("DELETE FROM erasing")
