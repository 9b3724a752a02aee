"""Faults of the machine that pass by themselves or by the operator's hand, as against faults of the code."""

import errno
import logging
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils.translation import gettext as _

from web import storage
from web.sizes import MEGABYTE

_FULL_BELOW = MEGABYTE
_LOW_BELOW = 200 * MEGABYTE
_SECONDS_REMEMBERED = 60
_POSTGRESQL_FULL = "53100"
_POSTGRESQL_AWAY = ("08", "53300", "57P")
"""How the codes start for a failed connection, for too many, and for a server that is stopping or starting."""

_last_met: dict[tuple[Path, "Fault"], float] = {}
"""When this process last met a fault that it cannot measure, such as a full disk of PostgreSQL's. By data folder."""


class Fault(Enum):
    FULL_DISK = "The disk is full"
    NO_DATABASE = "The database does not answer"
    NO_STORAGE = "The storage of uploads does not answer"

    @property
    def sentence(self) -> str:
        """What to tell the person whom it stopped."""
        if self is Fault.FULL_DISK:
            return _("The site's disk is full, so nothing can be saved until its operator makes room.")
        if self is Fault.NO_STORAGE:
            return _("The site cannot reach its pictures and files just now. Try again in a moment.")
        return _("The site cannot reach its database just now. Try again in a moment.")


def fault_behind(error: BaseException | None) -> Fault | None:
    """The fault that is this error or led to it, if any."""
    causes = list(_causes(error))
    if any(map(_says_full, causes)):
        if _free_bytes() >= _FULL_BELOW:
            _last_met[settings.DATA_DIR, Fault.FULL_DISK] = time.monotonic()
        return Fault.FULL_DISK
    if any(isinstance(cause, storage.Unreachable) for cause in causes):
        _last_met[settings.DATA_DIR, Fault.NO_STORAGE] = time.monotonic()
        return Fault.NO_STORAGE
    return Fault.NO_DATABASE if any(map(_says_database_away, causes)) else None


def was_met_lately(fault: Fault) -> bool:
    met_at = _last_met.get((settings.DATA_DIR, fault))
    return met_at is not None and time.monotonic() - met_at < _SECONDS_REMEMBERED


def log_failure(log: logging.Logger, message: str, error: Exception) -> None:
    """Logs a fault of the machine in one line, since it will repeat, and a fault of the code with its traceback."""
    if fault := fault_behind(error):
        log.warning("%s. %s: %s", message, fault.value, error)
    else:
        log.error(message, exc_info=error)


def is_full_disk(error: BaseException) -> bool:
    return fault_behind(error) is Fault.FULL_DISK


@contextmanager
def unless_disk_is_full() -> Iterator[None]:
    """Lets a page be read without some bookkeeping. Inside a transaction, which the failure spoils, it still raises."""
    try:
        yield
    except Exception as error:
        if connection.in_atomic_block or not is_full_disk(error):
            raise


def disk_trouble() -> str:
    """`full`, `low`, or empty if there is room."""
    free = _free_bytes()
    if was_met_lately(Fault.FULL_DISK) or free < _FULL_BELOW:
        return "full"
    return "low" if free < _LOW_BELOW else ""


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _says_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    name = getattr(error, "sqlite_errorname", "")
    # SQLite says only this much when there is no room to make its journal, or to flush it.
    if name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")):
        return _free_bytes() < _FULL_BELOW
    return name == "SQLITE_FULL" or getattr(error, "sqlstate", None) == _POSTGRESQL_FULL


def _says_database_away(error: BaseException) -> bool:
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    drivers_error = error.__cause__
    if hasattr(drivers_error, "sqlstate"):
        code: str | None = getattr(drivers_error, "sqlstate", None)
        # With no code, the server was never reached.
        return code is None or code.startswith(_POSTGRESQL_AWAY)
    return str(getattr(drivers_error, "sqlite_errorname", "")).startswith("SQLITE_BUSY")


def _free_bytes() -> float:
    """The room on the fullest of this machine's disks that the site writes to."""
    folders = [settings.DATA_DIR, Path(settings.DATA_DIR, "uploads")]
    if connection.vendor == "sqlite":
        folders.append(Path(connection.settings_dict["NAME"]).parent)
    with suppress(OSError):
        folders.append(Path(tempfile.gettempdir()))
    free = float("inf")
    for folder in folders:
        with suppress(OSError):
            free = min(free, shutil.disk_usage(folder).free)
    return free
