"""A restored site's secrets wait in a folder of their own until its database is committed.

Files cannot share the database's transaction. So the transaction records the folder's name, and whoever finds that
record finishes the job. A restore that is killed thus leaves either the old site or the new one.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from asalto import environment
from asalto.backups.models import Restoration
from dice import keys
from dice.files import replacing

_PREFIX = "restore-"


@contextmanager
def staged(files: dict[str, bytes]) -> Iterator[Path]:
    """A folder that holds those files, named as in the data folder. Its secrets take effect if `seal` is committed."""
    folder = Path(settings.DATA_DIR, _PREFIX + secrets.token_hex(16))
    try:
        folder.mkdir(mode=0o700)
        for name, content in files.items():
            _put(folder / name, content)
        yield folder
    finally:
        # An interruption can also come just after the commit.
        settle()
        shutil.rmtree(folder, ignore_errors=True)


def seal(folder: Path) -> None:
    """The last step of the restore's transaction."""
    # A running site needs these the moment that it sees the new rows. To the old site they are only unused keys.
    for key in folder.glob("keys/*.key"):
        _put(Path(settings.DATA_DIR, "keys", key.name), key.read_bytes())
    Restoration.objects.all().delete()
    Restoration.objects.create(token=folder.name.removeprefix(_PREFIX))


def settle() -> None:
    """Puts in place the secrets of a restore that was committed, if any still wait."""
    for folder in Path(settings.DATA_DIR).glob(f"{_PREFIX}*"):
        if not _is_committed(folder):
            continue
        for name in ("keys/current", "secret_key"):
            # It is not there if that secret is mounted, or if another process has just moved it.
            with suppress(FileNotFoundError):
                (folder / name).replace(Path(settings.DATA_DIR, name))
        shutil.rmtree(folder, ignore_errors=True)
        environment.secret_key.cache_clear()


def keys_in(folder: Path) -> Path:
    """The dice keys that the restored site will have."""
    return keys.mounted() or folder / "keys"


def _is_committed(folder: Path) -> bool:
    if Restoration._meta.db_table not in connection.introspection.table_names():
        return False
    return Restoration.objects.filter(token=folder.name.removeprefix(_PREFIX)).exists()


def _put(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content)
