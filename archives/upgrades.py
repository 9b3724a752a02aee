"""The steps that bring an earlier archive's tables up to today's columns.

Sheets, orders, house rules and events need no step here: they carry their own versions.
"""

from collections.abc import Callable

from archives import format as archive_format
from archives.format import Row

Tables = dict[str, list[Row]]

STEPS: dict[int, Callable[[Tables], None]] = {}
"""The step from each version to the next. It changes the tables in place, before any of their values is checked."""


def upgrade(tables: Tables, version: int) -> None:
    for earlier in range(version, archive_format.VERSION):
        STEPS[earlier](tables)
