"""The daily bound on text, which stops a script that posts without end.

A post must not cost another query. So each process keeps its own count, and stores it 256 KB at a time.
"""

import threading
from collections import Counter

from quotas import kinds, limits
from web.sizes import KILOBYTE

_STEP = 256 * KILOBYTE
_unstored: Counter[int] = Counter()
_counting = threading.Lock()


def note(user_id: int, size: int) -> None:
    """Counts text that was accepted."""
    with _counting:
        _unstored[user_id] += size


def unstored(user_id: int) -> int:
    """What this process has counted and not yet stored."""
    return _unstored[user_id]


def check(user_id: int) -> None:
    """Raises `OverQuota` if the account has sent too much today. Call it outside any transaction."""
    with _counting:
        if _unstored[user_id] < _STEP:
            return
        size = _unstored.pop(user_id)
    try:
        limits.spend(user_id, kinds.WRITING, size)
    except limits.OverQuota:
        # Filling the day's tally keeps it shut, and with a whole step left the next request is checked too.
        limits.use_up(user_id, kinds.WRITING)
        note(user_id, _STEP)
        raise
