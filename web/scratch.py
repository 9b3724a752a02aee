"""Temporary folders in the data folder, which are swept away if their process is killed."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import locks

_LOCK = "in-use"
_STAGED = re.compile(r"copy\.sqlite3.*|[0-9a-f]+\.(webp|pdf)|keys|\.?secret_key.*")
"""What a folder with no lock can hold: a restore's, or one from an earlier release."""
_SECONDS_TO_LOCK = 60
"""A folder is made a moment before it is locked."""
_SECONDS_WITH_NO_LOCK = 24 * 3600


@contextmanager
def scratch_folder(prefix: str) -> Iterator[Path]:
    """An empty folder, marked as in use by a lock that the system lifts when this process ends."""
    with TemporaryDirectory(prefix=prefix, dir=settings.DATA_DIR) as outer, Path(outer, _LOCK).open("wb") as lock:
        locks.lock(lock, locks.LOCK_EX)
        folder = Path(outer, "files")
        folder.mkdir()
        yield folder


def delete_abandoned(prefix: str) -> None:
    """Deletes the folders of that prefix that no process is using."""
    for folder in Path(settings.DATA_DIR).glob(f"{prefix}*"):
        # Its own process may delete it at any moment.
        with suppress(FileNotFoundError):
            if _is_ours(folder, prefix) and _is_abandoned(folder):
                shutil.rmtree(folder, ignore_errors=True)


def _is_ours(folder: Path, prefix: str) -> bool:
    """Whether the site made it. An operator may keep a folder of backups there too."""
    has_random_name = re.fullmatch("[a-z0-9_]{8}|[0-9a-f]{32}", folder.name.removeprefix(prefix))
    if not has_random_name or folder.is_symlink() or not folder.is_dir():
        return False
    return (folder / _LOCK).exists() or all(_STAGED.fullmatch(path.name) for path in folder.iterdir())


def _is_abandoned(folder: Path) -> bool:
    idle = time.time() - max(path.lstat().st_mtime for path in (folder, *folder.rglob("*")))
    if not (folder / _LOCK).exists():
        return idle > _SECONDS_WITH_NO_LOCK
    with (folder / _LOCK).open("r+b") as lock:
        return idle > _SECONDS_TO_LOCK and locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
