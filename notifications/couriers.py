"""Threads that wait for the mail server, so that no page, fight or Celery task has to.

What they have yet to send is in the outbox, so a process may end at any time.
"""

import logging
from collections.abc import Sequence
from concurrent import futures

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
            transaction.on_commit(lambda: self._start(batch))

    def wait(self) -> None:
        """Waits until all that it has taken has been tried."""
        futures.wait(self._jobs.copy())

    def stop(self) -> None:
        """Finishes the batch in hand, since a mail cut short may be sent twice, and leaves the rest in the outbox."""
        for job in self._jobs.copy():
            job.cancel()
        self.wait()

    def _start(self, batch: Sequence[int]) -> None:
        job = self._thread.submit(_send, batch)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)


def _send(batch: Sequence[int]) -> None:
    try:
        outbox.send_batch(batch)
    except Exception:
        _log.exception("A batch of mail failed, and will be tried again")
    finally:
        connections.close_all()


FOR_SWEEPS = Courier("mail")
FOR_ACCOUNTS = Courier("account-mail")
"""A courier apart, so that a password reset does not queue behind the morning's digests."""
