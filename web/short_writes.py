"""Long writes, cut into transactions that let everyone else in between them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_LONGEST_PAUSE = 0.11
"""SQLite keeps no queue: a writer that finds it busy tries again later, every 0.1 s at the slowest."""


@contextmanager
def short_write() -> Iterator[None]:
    """One transaction of many. On SQLite it is followed by a pause, in which those who waited for it get their turn."""
    start = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - start, _LONGEST_PAUSE))
