"""Uploads in S3-compatible storage, which fails as a folder would: with an OSError."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage

from web.storage import Unreachable

_CLIENT = Config(
    # A request's thread waits for these.
    connect_timeout=3,
    read_timeout=20,
    retries={"mode": "standard", "total_max_attempts": 2},
    # Many servers other than Amazon's refuse the checksums that boto would add.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
    signature_version="s3v4",
)
_INSUFFICIENT_STORAGE = 507


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        answer = getattr(error, "response", None) or {}
        if answer.get("ResponseMetadata", {}).get("HTTPStatusCode") == _INSUFFICIENT_STORAGE:
            raise OSError(errno.ENOSPC, "The storage for uploads is full") from error
        raise Unreachable(errno.EIO, f"The storage for uploads failed: {error}") from error


class BucketStorage(S3Storage):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        # By default, a file that is read stays in memory, however large.
        super().__init__(client_config=_CLIENT, max_memory_size=2_000_000, **options)

    @_as_os_errors()
    def _open(self, name: str, mode: str = "rb") -> Any:
        file = super()._open(name, mode)
        # Fetched now: a failure halfway through a response could not be explained.
        file.seek(0)
        return file

    _save = _as_os_errors()(S3Storage._save)
    delete = _as_os_errors()(S3Storage.delete)
    exists = _as_os_errors()(S3Storage.exists)
    listdir = _as_os_errors()(S3Storage.listdir)
    size = _as_os_errors()(S3Storage.size)
    get_modified_time = _as_os_errors()(S3Storage.get_modified_time)
