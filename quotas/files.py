"""Storing and deleting the files that count against an account."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from quotas import limits
from quotas.kinds import STORAGE
from quotas.models import StoredFile
from web import storage

_BATCH = 500
_noted: ContextVar[list[StoredFile] | None] = ContextVar("noted", default=None)


def charge(user_id: int | None, campaign_id: int, sizes: Mapping[str, int]) -> list[StoredFile]:
    """Counts files that are about to be stored, by their names in the storage: all, or none and `OverQuota`."""
    rows = [StoredFile(name=name, size=size, user_id=user_id, campaign_id=campaign_id) for name, size in sizes.items()]
    with transaction.atomic():
        if user_id is not None:
            limits.check(user_id, STORAGE, sum(sizes.values()))
        StoredFile.objects.bulk_create(rows, batch_size=_BATCH, ignore_conflicts=True)
    return rows


def store(user_id: int | None, campaign_id: int, contents: Mapping[str, bytes]) -> None:
    """Counts and saves new files: all, or none."""
    if not contents:
        return
    rows = charge(user_id, campaign_id, {name: len(content) for name, content in contents.items()})
    try:
        for name, content in contents.items():
            storage.put(name, ContentFile(content))
    except OSError:
        # The files go first, since on a full disk even deleting a row needs room.
        with suppress(OSError):
            _delete_files(list(contents))
        StoredFile.objects.filter(name__in=contents).delete()
        raise
    if (noted := _noted.get()) is not None:
        noted.extend(rows)


def delete(names: Iterable[str]) -> None:
    """Frees the files' room at once, and deletes them when that is committed."""
    doomed = list(names)
    for start in range(0, len(doomed), _BATCH):
        StoredFile.objects.filter(name__in=doomed[start : start + _BATCH]).delete()
    transaction.on_commit(lambda: _delete_files(doomed), robust=True)


def _delete_files(names: list[str]) -> None:
    for name in names:
        default_storage.delete(name)


@contextmanager
def noting() -> Iterator[list[StoredFile]]:
    """A list that gains each file stored meanwhile. A rollback takes back a file's row, but not the file."""
    noted: list[StoredFile] = []
    earlier = _noted.set(noted)
    try:
        yield noted
    finally:
        _noted.reset(earlier)
