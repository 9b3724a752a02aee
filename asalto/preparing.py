"""Creating and upgrading what a site stores, once, however many processes start together."""

import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from asalto import environment, housekeeping
from asalto.backups import staging
from dice import keys
from notifications.push import vapid

_LOCK = zlib.crc32(b"preparing the site")


def prepare() -> None:
    """Creates or upgrades everything that the site stores. Safe to repeat."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _alone():
            if _lacks_migrations():
                call_command("migrate", verbosity=0)
            call_command("createcachetable", verbosity=0)
            staging.settle()
            environment.secret_key(settings.DATA_DIR)
            keys.ensure()
            vapid.ensure()
        # For a machine that never sweeps.
        housekeeping.delete_abandoned_folders()
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.DATA_DIR}: {error.strerror}. Set ASALTO_DATA.") from error
    except OperationalError as error:
        raise CommandError(f"Cannot open the database: {error}") from error


def wait() -> None:
    """Returns once a web server has prepared the site. A worker that did so itself might make keys of its own."""
    if not _is_prepared():
        print("Waiting for the database, and for `serve` to migrate it.", flush=True)
        while not _is_prepared():
            time.sleep(1)
    keys.private(keys.current())


def _is_prepared() -> bool:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(connection), suppress(OperationalError), _alone():
        if not _lacks_migrations():
            staging.settle()
            return True
    return False


def _lacks_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _alone() -> Iterator[None]:
    """Waits for any other process that is preparing the site. One that is killed lets go."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "preparing.lock"):
            yield
        return
    # On a connection of its own, since migrations commit. A transaction's lock holds behind a pooler too.
    with closing(connection.copy()) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
        yield
