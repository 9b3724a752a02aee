"""The steps that bring an earlier archive's tables up to today's columns.

Sheets, orders, house rules and events need no step here: they carry their own versions.
"""

from collections.abc import Callable
from copy import deepcopy

from archives import format as archive_format
from archives.format import Row

Tables = dict[str, list[Row]]

_ADDED_IN_2: dict[str, Row] = {
    "members": {"earlier_uids": "", "has_left": False},
    "characters": {"is_retired": False, "known_in": ""},
    "questions": {"sent_back": ""},
}


def _to_version_2(tables: Tables) -> None:
    for name, columns in _ADDED_IN_2.items():
        for row in tables[name]:
            row.update(deepcopy(columns))


STEPS: dict[int, Callable[[Tables], None]] = {1: _to_version_2}
"""The step from each version to the next. It changes the tables in place, before any of their values is checked."""


def upgrade(tables: Tables, version: int) -> None:
    for earlier in range(version, archive_format.VERSION):
        STEPS[earlier](tables)
