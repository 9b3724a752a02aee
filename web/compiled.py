"""Queries that are prepared once. On the busiest paths, Django takes longer to write and read one than to run it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, DateTimeField, Expression, Field, JSONField, Model, QuerySet, TextField
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
Build = TypeVar("Build", bound=Callable[..., Any])
_BY_KEY: set[Callable[..., Any]] = set()
_FIELDS: dict[type, "Field[Any, Any]"] = {int: BigIntegerField(), str: TextField(), datetime: DateTimeField()}


class _Slot(Expression):
    """A placeholder for one of the values."""

    def __init__(self, at: int, kind: type) -> None:
        super().__init__(next(field for base, field in _FIELDS.items() if issubclass(kind, base)))
        self.at = at

    def filled(self, values: tuple[Any, ...], database: Any) -> Any:
        return self.output_field.get_db_prep_value(values[self.at], database)

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Loader:
    """Makes one model's instance from its columns of a row, with those of the models that are joined to it."""

    def __init__(self, info: dict[str, Any], compiler: Any, converters: dict[int, Any]) -> None:
        self.model, self.database = info["model"], compiler.using
        self.start, self.end = info["select_fields"][0], info["select_fields"][-1] + 1
        names = {at: compiler.select[at][0].target.attname for at in info["select_fields"]}
        self.names = list(names.values())
        self.pk_at = self.start + self.names.index(self.model._meta.pk.attname)
        self.conversions = [(name, *converters[at]) for at, name in names.items() if at in converters]
        self.joined = [
            (_Loader(each, compiler, converters), each["local_setter"], each["remote_setter"])
            for each in info.get("related_klass_infos", ())
        ]

    def load(self, row: tuple[Any, ...], database: Any, loaded: dict[tuple[int, Any], Any]) -> Any:
        """`loaded` has the joined instances of earlier rows: a page's 25 posts have only a few authors."""
        instance = object.__new__(self.model)
        columns = vars(instance)
        columns.update(zip(self.names, row[self.start : self.end], strict=True))
        for name, converters, expression in self.conversions:
            if columns[name] is not None:
                for convert in converters:
                    columns[name] = convert(columns[name], expression, database)
        state = columns["_state"] = ModelState()
        state.adding, state.db = False, self.database
        for loader, attach, attach_back in self.joined:
            key = (loader.start, row[loader.pk_at])
            if key not in loaded:
                loaded[key] = None if key[1] is None else loader.load(row, database, loaded)
            attach(instance, other := loaded[key])
            if other is not None:
                attach_back(other, instance)
        return instance


@dataclass(frozen=True)
class _Compiled:
    sql: str
    params: tuple[Any, ...]
    loader: _Loader
    annotations: dict[str, int]
    """The column of each. They are plain numbers, text and flags, so none is converted."""


@lru_cache(maxsize=256)
def _compile(build: Callable[..., Any], vendor: str, kinds: tuple[type, ...]) -> _Compiled:
    queryset = build(*(_Slot(at, kind) for at, kind in enumerate(kinds)))
    compiler = queryset.query.get_compiler(queryset.db)
    sql, params = compiler.as_sql()
    converters = compiler.get_converters([column[0] for column in compiler.select])
    for at, (_converters, column) in converters.items():
        if isinstance(column.output_field, JSONField):
            converters[at] = [_from_json], column
    return _Compiled(sql, params, _Loader(compiler.klass_info, compiler, converters), compiler.annotation_col_map)


def _from_json(text: Any, column: Any, database: Any) -> Any:
    # SQLite gives a bare number as a number.
    return msgspec.json.decode(text) if isinstance(text, str) else text


def by_key(build: Build) -> Build:
    """Marks a query whose best plan is the same for any values, so that PostgreSQL need plan it only once."""
    _BY_KEY.add(build)
    return build


def fetch(build: Callable[..., QuerySet[M]], *values: int | str | datetime) -> list[M]:
    """Gives `list(build(*values))`. No row is cached.

    `build` is called once, with placeholders, so it must only hand them to filters, and depend on nothing else.
    """
    database = connections[DEFAULT_DB_ALIAS]
    query = _compile(build, database.vendor, tuple(map(type, values)))
    with database.cursor() as cursor:
        # Django's log of queries cannot read a prepared one.
        can_prepare = database.settings_dict["OPTIONS"].get("prepare_threshold") and not database.queries_logged
        if can_prepare and build in _BY_KEY:
            # Django's own cursor writes the values into the SQL, which then cannot be prepared.
            from psycopg import Cursor  # Slow to load, and a site on SQLite never needs it.

            cursor.cursor = Cursor(database.connection)
        cursor.execute(query.sql, [p.filled(values, database) if isinstance(p, _Slot) else p for p in query.params])
        rows = cursor.fetchall()
    instances: list[M] = []
    joined: dict[tuple[int, Any], Any] = {}
    for row in rows:
        instances.append(query.loader.load(row, database, joined))
        for name, at in query.annotations.items():
            setattr(instances[-1], name, row[at])
    return instances
