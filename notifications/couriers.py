"""Threads that wait for outside servers, so that no page, fight or Celery task has to.

What they have yet to send is in the outbox, so a process may end at any time.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent import futures
from functools import partial

from django.conf import settings
from django.db import connections, transaction

from notifications import outbox

_BACKENDS_WITH_NO_SERVER = ("notifications.mail_folder.MailFolder", "django.core.mail.backends.locmem.EmailBackend")
_log = logging.getLogger(__name__)


class Courier:
    """One thread, which starts with its first batch."""

    def __init__(self, name: str) -> None:
        self._thread = futures.ThreadPoolExecutor(1, name)
        self._jobs: set[futures.Future[None]] = set()

    def take(self, batch: Sequence[int]) -> None:
        """Has a batch sent, without waiting for any server."""
        if settings.EMAIL_BACKEND in _BACKENDS_WITH_NO_SERVER:
            outbox.send_batch(batch)
        else:
            transaction.on_commit(lambda: self._start(partial(outbox.send_batch, batch)))

    def run(self, errand: Callable[[], None]) -> None:
        """Starts an errand that finds its own work, unless the last is still under way."""
        if not self._jobs:
            self._start(errand)

    def wait(self) -> None:
        """Waits until all that it has taken has been tried."""
        futures.wait(self._jobs.copy())

    def stop(self) -> None:
        """Finishes the batch in hand, since a mail cut short may be sent twice, and leaves the rest in the outbox."""
        for job in self._jobs.copy():
            job.cancel()
        self.wait()

    def _start(self, errand: Callable[[], None]) -> None:
        job = self._thread.submit(_do, errand)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)


def _do(errand: Callable[[], None]) -> None:
    try:
        errand()
    except Exception:
        _log.exception("A courier failed, and the next sweep will send it again")
    finally:
        connections.close_all()


FOR_SWEEPS = Courier("mail")
FOR_ACCOUNTS = Courier("account-mail")
"""A courier apart, so that a password reset does not queue behind the morning's digests."""
FOR_CALLS = Courier("calls")
"""For alerts and Discord, which neither wait for mail nor hold it up."""
FOR_THE_INBOX = Courier("inbox")


def stop_all() -> None:
    for courier in (FOR_SWEEPS, FOR_CALLS, FOR_THE_INBOX):
        courier.stop()
