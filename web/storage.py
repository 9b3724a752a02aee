"""The default storage for uploads, and the few operations that Django's `Storage` lacks."""

import posixpath
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage


class Unreachable(OSError):
    """A storage on another machine does not answer, or refuses."""


class DataFolderStorage(FileSystemStorage):
    """Files in `uploads/`, inside the site's data folder, which only the site's user may open."""

    def __init__(self) -> None:
        super().__init__(file_permissions_mode=0o600, directory_permissions_mode=0o700)

    # Django's own are cached, and would not follow a change of the setting.
    @property
    def base_location(self) -> str:
        return str(Path(settings.DATA_DIR, "uploads").absolute())

    @property
    def location(self) -> str:
        return self.base_location

    def _save(self, name: str, content: "File[Any]") -> str:
        """Writes under a hidden name first, so that a full disk or a kill leaves no half of a picture."""
        folder, _, file = name.rpartition("/")
        draft = posixpath.join(folder, f".{secrets.token_hex(8)}.{file}")
        try:
            super()._save(draft, content)  # type: ignore[misc]
            Path(self.path(draft)).replace(self.path(name))
        finally:
            Path(self.path(draft)).unlink(missing_ok=True)
        return name


def put(name: str, content: "File[Any]") -> None:
    """Saves a file under exactly that name. On its own, a storage would rename it if the name were taken."""
    if default_storage.exists(name):
        default_storage.delete(name)
    default_storage.save(name, content)


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return bytes(file.read())


def read_if_there(name: str) -> bytes | None:
    with suppress(FileNotFoundError):
        return read(name)
    return None


def names_in(folder: str = "") -> Iterator[str]:
    """Every file in a folder and in those below it. A folder that does not exist has none."""
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (posixpath.join(folder, name) for name in sorted(files))
    for inner in sorted(folders):
        yield from names_in(posixpath.join(folder, inner))


def delete_folder(folder: str) -> None:
    """Deletes a folder that holds only files."""
    for name in list(names_in(folder)):
        default_storage.delete(name)
    default_storage.delete(folder)
