"""The thread on which a process runs jobs, one at a time.

Under Celery it is a thread of a worker, so a job neither holds a worker from the fights nor meets its time limit.
"""

import atexit
import logging
import threading
import time
from collections.abc import Callable, Mapping

from django.conf import settings
from django.db import connections

from jobs import files, queue, running
from web.faults import log_failure
from web.memory import give_back_large_blocks

_SECONDS_BETWEEN_ORPHAN_HUNTS = 3600
_SECONDS_TO_STOP = 5
_log = logging.getLogger(__name__)


class Runner:
    def __init__(self, kinds: Mapping[str, running.Work], clear_up: Callable[[], None]) -> None:
        """`clear_up` removes what work that was cut short has left outside its job's folder."""
        self._kinds, self._clear_up = kinds, clear_up
        self._guard = threading.Lock()
        self._thread: threading.Thread | None = None
        self._is_called = False
        self._stop = threading.Event()
        self._next_orphan_hunt = time.monotonic()
        atexit.register(self.stop)

    def start_for_a_request(self) -> None:
        """Starts at once on a site with no Celery. With it, the next tick finds the job."""
        if not settings.REDIS_URL:
            self.start()

    def is_due(self) -> bool:
        return time.monotonic() >= self._next_orphan_hunt or queue.is_any_due()

    def start(self) -> None:
        """Has the thread do all that is due. If it is busy, it looks again afterwards."""
        with self._guard:
            self._is_called = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._answer_calls, name="jobs", daemon=True)
                self._thread.start()

    def wait(self, seconds: float | None = None) -> None:
        if thread := self._thread:
            thread.join(seconds)

    def stop(self) -> None:
        """Leaves the job in hand for another process, as this one is ending."""
        self._stop.set()
        self.wait(_SECONDS_TO_STOP)

    def work(self) -> None:
        """Does all that is due, on the caller's thread."""
        while not self._stop.is_set():
            queue.tidy()
            if (job := queue.take()) is None:
                self._tidy()
                return
            running.run(job, self._kinds[job.kind], self._stop)

    def _tidy(self) -> None:
        self._clear_up()
        if time.monotonic() >= self._next_orphan_hunt:
            self._next_orphan_hunt = time.monotonic() + _SECONDS_BETWEEN_ORPHAN_HUNTS
            files.delete_orphans()

    def _answer_calls(self) -> None:
        give_back_large_blocks()
        while self._take_call():
            try:
                self.work()
            except Exception as error:
                log_failure(_log, "Jobs could not be run, and the next sweep will try again", error)
            finally:
                connections.close_all()

    def _take_call(self) -> bool:
        with self._guard:
            is_called, self._is_called = self._is_called, False
            if not is_called:
                self._thread = None
            return is_called
