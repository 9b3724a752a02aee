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
_ADDED_IN_3: dict[str, Row] = {
    "campaign": {"language": "", "stored_counters": None, "approves_purchases": False},
    "characters": {"counters": {}},
    "actions": {"effects": {}},
}
_ADDED_IN_5: dict[str, Row] = {
    "campaign": {"mood": "", "cover": ""},
    "characters": {"has_sheet": True, "is_extra": False, "is_known_dead": False},
    "scenes": {"chapter": None, "picture": ""},
}


def _to_version_2(tables: Tables) -> None:
    _add_columns(tables, _ADDED_IN_2)


def _to_version_3(tables: Tables) -> None:
    _add_columns(tables, _ADDED_IN_3)
    tables.update(history=[], purchases=[], catalogues=[], stashes=[])


def _to_version_4(tables: Tables) -> None:
    tables.update(story_rolls=[])


def _to_version_5(tables: Tables) -> None:
    _add_columns(tables, _ADDED_IN_5)
    tables.update(chapters=[], polls=[], pages=[], page_versions=[], attachments=[], listings=[])


def _add_columns(tables: Tables, added: dict[str, Row]) -> None:
    for name, columns in added.items():
        for row in tables[name]:
            row.update(deepcopy(columns))


STEPS: dict[int, Callable[[Tables], None]] = {1: _to_version_2, 2: _to_version_3, 3: _to_version_4, 4: _to_version_5}
"""The step from each version to the next. It changes the tables in place, before any of their values is checked."""


def upgrade(tables: Tables, version: int) -> None:
    for earlier in range(version, archive_format.VERSION):
        STEPS[earlier](tables)
