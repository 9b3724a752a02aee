"""One try at a job, with a thread beside it that stores its progress and shows that it is alive."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from django.core.files import File
from django.db import DatabaseError, connections
from django.utils import timezone
from django.utils.translation import gettext as _

from jobs import files, queue
from jobs.models import Job
from jobs.progress import Progress, Stopped
from web import storage
from web.faults import fault_behind
from web.translating import in_language

MAX_HOURS = 2
_REPORT_SECONDS = 1
_SIGN_OF_LIFE_SECONDS = 10
_SWITCH_SECONDS = 0.0005
"""A request waits this long for the interpreter after each query. Python's own 5 ms would add up to a second."""
_log = logging.getLogger(__name__)

Work = Callable[[Job, Progress], None]
"""What a kind of job does. It may set the job's `warnings` and `campaign`, and write its `result`."""


class Failed(Exception):
    """Work that could not be done. The message tells its user why."""


@contextmanager
def result(job: Job, file_name: str) -> Iterator[IO[bytes]]:
    """The file for a job's work to write. It reaches the storage only once it is whole."""
    with files.scratch() as file:
        yield file
        job.file_name, job.size = file_name, file.tell()
        file.seek(0)
        storage.put(files.result_of(job), File(file, file_name))


def run(job: Job, work: Work, stop: threading.Event) -> None:
    """Runs a job that `queue.take` gave. Once `stop` is set, it is left for another process."""
    with in_language(job.language):
        try:
            if not Job.objects.open_to(job.user).filter(pk=job.pk).exists():
                raise Failed(_("You no longer have access to this."))
            with _Watch(job, stop) as progress, timezone.override(job.user.time_zone):
                work(job, progress)
            queue.finish(job)
        except _TooLong:
            queue.fail(job, _("It was stopped after %(hours)d hours. Nothing was changed.") % {"hours": MAX_HOURS})
        except Stopped:
            queue.give_back(job)
        except Exception as error:
            queue.fail(job, _reason(job, error))
    if not Job.objects.filter(pk=job.pk).exists():
        files.discard(job)


def _reason(job: Job, error: Exception) -> str:
    if isinstance(error, Failed):
        return str(error)
    if fault := fault_behind(error):
        _log.warning("Job %s failed: %s", job, fault.value)
        return fault.sentence
    # Work whose campaign or account is deleted under it may fail in any way.
    if Job.objects.filter(pk=job.pk).exists():
        _log.error("Job %s failed", job, exc_info=error)
    return _("Something went wrong on the server, and it could not be finished.")


class _Watch:
    """The work only notes its progress in memory, since it may be inside a transaction or a long step."""

    def __init__(self, job: Job, stop: threading.Event) -> None:
        self._job, self._stop = job, stop
        self._percent = 0
        self._is_wanted = True
        self._deadline = time.monotonic() + MAX_HOURS * 3600
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._keep_storing, name="job-progress", daemon=True)

    def __enter__(self) -> Progress:
        self._usual_switch = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._thread.start()
        return Progress(self._note)

    def __exit__(self, *error: object) -> None:
        self._ended.set()
        self._thread.join()
        sys.setswitchinterval(self._usual_switch)

    def _note(self, share: float) -> None:
        if share == 1:
            # Asked now, so that work may say so inside its last transaction and never outlive a cancellation.
            self._is_wanted = queue.change(self._job)
        if self._stop.is_set() or not self._is_wanted:
            raise Stopped
        if time.monotonic() > self._deadline:
            raise _TooLong
        self._percent = min(99, int(100 * share))

    def _keep_storing(self) -> None:
        stored, stored_at = 0, time.monotonic()
        while not self._ended.wait(_REPORT_SECONDS):
            if self._percent != stored or time.monotonic() - stored_at > _SIGN_OF_LIFE_SECONDS:
                stored, stored_at = self._percent, time.monotonic()
                try:
                    self._is_wanted = queue.change(self._job, percent=stored)
                except DatabaseError:
                    # The next turn connects again.
                    connections.close_all()
        connections.close_all()


class _TooLong(Stopped):
    pass
