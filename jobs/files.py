"""A job's input and result, in a folder of the default storage."""

from contextlib import suppress
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction

from jobs.models import Job
from web import storage

FOLDER = "jobs"


def folder_of(job: Job) -> str:
    return f"{FOLDER}/{job.uid}"


def input_of(job: Job) -> str:
    return f"{folder_of(job)}/input"


def result_of(job: Job) -> str:
    return f"{folder_of(job)}/{job.run}"


def scratch() -> IO[bytes]:
    """A file with no name, which even a killed process cannot leave behind. The system's own folder may be memory."""
    return TemporaryFile(dir=settings.DATA_DIR if settings.DATA_DIR.is_dir() else None)


def keep_only_result(job: Job) -> None:
    """Deletes a finished job's input, and whatever its earlier tries left."""
    if not job.file_name:
        storage.delete_folder(folder_of(job))
    for name in set(storage.names_in(folder_of(job))) - {result_of(job)}:
        default_storage.delete(name)


def discard(job: Job) -> None:
    """Deletes a job's files. If the storage is down, `delete_orphans` finds them once the job has gone."""
    with suppress(storage.Unreachable):
        storage.delete_folder(folder_of(job))


def delete_with_job(instance: Job, **_signal: Any) -> None:
    transaction.on_commit(partial(discard, instance), robust=True)


def delete_orphans() -> None:
    """Deletes the files whose job has gone, as after a restore."""
    # Listed first: a job's row is stored before any of its files.
    stored = {name.split("/")[1] for name in storage.names_in(FOLDER) if name.count("/") == 2}
    for uid in stored.difference(Job.objects.values_list("uid", flat=True)):
        storage.delete_folder(f"{FOLDER}/{uid}")
