"""Rows as JSON, read and written through the models as they stood at the backup's migrations."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import OperationalError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from web.scratch import scratch_folder

Migrations = list[tuple[str, str]]
_WITHOUT_MODEL = ("django_migrations", "cache", "erasing", "passage_search")
_LOCK_TRIES = 100


@contextmanager
def snapshot() -> Iterator[str]:
    """The alias of a connection that sees the database at one instant."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield connection.alias
        return
    # A long read would hold up every writer; copying the pages takes a moment.
    with scratch_folder("backup-") as folder:
        copy = connection.copy("snapshot")
        copy.settings_dict["NAME"] = str(folder / "copy.sqlite3")
        connection.ensure_connection()
        with closing(sqlite3.connect(copy.settings_dict["NAME"])) as target:
            connection.connection.backup(target)
        connections[copy.alias] = copy
        try:
            yield copy.alias
        finally:
            copy.close()
            del connections[copy.alias]


def applied(alias: str) -> Migrations:
    return sorted(MigrationLoader(connections[alias]).applied_migrations)


def models_at(migrations: Migrations) -> dict[str, Any]:
    loader = MigrationLoader(None, replace_migrations=False)
    if unknown := [".".join(key) for key in migrations if key not in loader.graph.nodes]:
        raise CommandError(f"That data is from a later Asalto: this one has no migration {unknown[0]}. Upgrade first.")
    found = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if model._meta.managed and not model._meta.proxy}


def dump(model: Any, alias: str) -> Iterator[bytes]:
    """A table as JSON lines: the column names, and then a line for each row."""
    fields = model._meta.local_concrete_fields
    yield _line([field.column for field in fields])
    rows = model._base_manager.using(alias).order_by("pk").values_list(*(field.attname for field in fields))
    yield from map(_line, rows.iterator())


def _line(values: object) -> bytes:
    # Django's own encoder would cut times to milliseconds.
    return json.dumps(values, default=str).encode() + b"\n"


def start_again(migrations: Migrations) -> None:
    """Leaves empty tables as those migrations made them. Other programs' tables stay."""
    prefixes = tuple(f"{app.label}_" for app in apps.get_app_configs() if app.models_module)
    ours = {*connection.introspection.django_table_names(), *_WITHOUT_MODEL}
    found = [table for table in connection.introspection.table_names() if table in ours or table.startswith(prefixes)]
    if found and connection.vendor == "postgresql":
        _lock(found)
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in found:
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(migrations, [step for step in everything if (step[0].app_label, step[0].name) in migrations])
    if connection.vendor == "postgresql":
        # Migrations leave some foreign keys checked at once, but the tables are loaded in no order.
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")


def _lock(tables: list[str]) -> None:
    """Locks all of the tables, or none.

    It lets go before PostgreSQL, after a second, would call it a deadlock and fail someone.
    """
    for tries_left in reversed(range(_LOCK_TRIES)):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL statement_timeout = '500ms'")
                cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, tables))}")
                cursor.execute("SET LOCAL statement_timeout TO DEFAULT")
            return
        except OperationalError:
            if not tries_left:
                raise
            time.sleep(0.1)


def load(model: Any, lines: Iterable[bytes]) -> None:
    """Inserts a table's rows in plain SQL, so that no default or `auto_now` touches a value."""
    rows, quote = map(json.loads, lines), connection.ops.quote_name
    known, columns = {field.column: field for field in model._meta.local_concrete_fields}, next(rows)
    if set(columns) != set(known):
        raise CommandError(f"The backup's {model._meta.db_table} does not match its migrations. Nothing was restored.")
    names, slots = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        while batch := list(islice(rows, 500)):
            values = [[_stored(known[name], value) for name, value in zip(columns, row, strict=True)] for row in batch]
            cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})", values)
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def _stored(field: Any, value: Any) -> Any:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return field.get_db_prep_value(None, connection)
    return field.get_db_prep_save(field.to_python(value), connection)
