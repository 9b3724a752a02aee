"""Unsaved objects from plain rows. A reference is a place in the archive, so none can lead out of it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any

from django.db import models

from archives.format import TABLES, Contents, Refused, damaged
from dice.models import Ledger
from jobs.progress import UNWATCHED, Progress

_PATTERNS = {
    "uid": "[0-9a-f]{16}",
    "slug": r"[\w-]+",
    "images": "([0-9a-f]{32} ?)*",
    **dict.fromkeys(("portrait", "background", "cover", "picture"), "([0-9a-f]{32})?"),
}
# Below what a column holds, to leave room for counting on.
_MAX_SMALL_INTEGER, _MAX_INTEGER = 30_000, 2**30


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Turns any error into a refusal that names the place.

    Code that trusts its input may raise anything at an archive's, and it all means the same.
    """
    try:
        yield
    except Refused:
        raise
    except Exception as error:
        raise damaged(f"{place}: {error}") from error


def require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(what)


def build(tables: Any, progress: Progress = UNWATCHED, *, consume: bool = False) -> Contents:
    """The objects for an archive's tables. With `consume`, it empties each row that it has read, to save memory."""
    if not isinstance(tables, dict) or tables.keys() != TABLES.keys():
        raise damaged("tables")
    contents = Contents(Ledger(), {})
    for name, table in progress.through(TABLES.items()):
        if not isinstance(tables[name], list) or (name == "campaign" and len(tables[name]) != 1):
            raise damaged(name)
        built = contents.rows[table.model] = []
        fields, owners = table.fields, {"ledger", "campaign"} & {field.name for field in table.model._meta.fields}
        for place, row in enumerate(tables[name]):
            with reading(f"{name}[{place}]"):
                require(isinstance(row, dict) and row.keys() == {field.name for field in fields}, "columns")
                values = {field.name: _value(field, row[field.name], contents) for field in fields}
                built.append(table.model(**values, **{owner: getattr(contents, owner) for owner in owners}))
            if consume:
                row.clear()
    return contents


def _value(field: Any, value: Any, contents: Contents) -> Any:
    name = field.name
    if value is None:
        require(field.null, name)
    elif field.is_relation:
        earlier = contents.rows[field.related_model]
        require(type(value) is int and 0 <= value < len(earlier), name)
        return earlier[value]
    elif isinstance(field, models.JSONField):
        require(not field.has_default() or type(value) is type(field.get_default()), name)
    elif isinstance(field, models.DateTimeField):
        value = datetime.fromisoformat(value)
        require(value.tzinfo and 1970 < value.year < 9999, name)
    elif isinstance(field, models.TimeField):
        value = time.fromisoformat(value)
        require(not value.tzinfo, name)
    elif isinstance(field, models.BooleanField):
        require(type(value) is bool, name)
    elif isinstance(field, models.IntegerField):
        most = _MAX_SMALL_INTEGER if isinstance(field, models.SmallIntegerField) else _MAX_INTEGER
        require(type(value) is int and 0 <= value <= most, name)
    else:
        require(isinstance(value, str) and len(value) <= (field.max_length or _MAX_INTEGER), name)
        require(name not in _PATTERNS or re.fullmatch(_PATTERNS[name], value, re.ASCII), name)
        require(not field.choices or value in dict(field.choices), name)
    return value
