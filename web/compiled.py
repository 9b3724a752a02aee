"""Queries whose SQL is written once. On the busiest paths, Django takes longer to write it than to run it."""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import lru_cache
from typing import Any, TypeVar

from django.db import connection, connections
from django.db.models import BigIntegerField, DateTimeField, Expression, Field, Model, QuerySet, TextField

M = TypeVar("M", bound=Model)
_FIELDS: dict[type, "Field[Any, Any]"] = {int: BigIntegerField(), str: TextField(), datetime: DateTimeField()}


class _Slot(Expression):
    """A placeholder for one of the values."""

    def __init__(self, at: int, kind: type) -> None:
        super().__init__(next(field for base, field in _FIELDS.items() if issubclass(kind, base)))
        self.at = at

    def filled(self, values: tuple[Any, ...]) -> Any:
        return self.output_field.get_db_prep_value(values[self.at], connection)

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


@lru_cache(maxsize=256)
def _compile(build: Callable[..., Any], vendor: str, kinds: tuple[type, ...]) -> tuple[Any, Any, str, Any]:
    queryset = build(*(_Slot(at, kind) for at, kind in enumerate(kinds)))
    compiler = queryset.query.get_compiler(queryset.db)
    sql, params = compiler.as_sql()
    return queryset, compiler, sql, params


def fetch(build: Callable[..., QuerySet[M]], *values: int | str | datetime) -> list[M]:
    """Gives `list(build(*values))`. No row is cached.

    `build` is called once, with placeholders, so it must only hand them to filters, and depend on nothing else.
    """
    queryset, compiler, sql, params = _compile(build, connection.vendor, tuple(map(type, values)))
    # Copies, because threads share the originals.
    queryset, compiler = queryset.all(), copy(compiler)
    compiler.connection = connections[queryset.db]
    compiler.as_sql = lambda: (sql, [p.filled(values) if isinstance(p, _Slot) else p for p in params])
    queryset.query.get_compiler = lambda using: compiler
    return list(queryset)
