"""The outbox. A row is leased, sent, and only then marked, so a crash can repeat a mail but never lose one."""

import logging
import smtplib
from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256
from itertools import chain
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from notifications import digests, letters
from notifications.letters import Letter
from notifications.models import Mail

BATCH = 20
"""How many readers' mail goes in one batch."""
LEASE = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=30)
SLOWEST_RETRY = timedelta(hours=1)
_ALONE = (Mail.Kind.ACCOUNT, Mail.Kind.DIGEST)
log = logging.getLogger(__name__)


def _due() -> QuerySet[Mail]:
    return Mail.objects.filter(due_at__lte=timezone.now())


def due_batches() -> list[list[int]]:
    """The due rows, in batches for `send_batch`. A reader's rows share one, or two workers could each send some."""
    by_reader: dict[int | None, list[int]] = {}
    for user, pk in _due().order_by("pk").values_list("user", "pk"):
        by_reader.setdefault(user, []).append(pk)
    readers = list(by_reader.values())
    return [list(chain(*readers[start : start + BATCH])) for start in range(0, len(readers), BATCH)]


def backlog() -> int:
    """How many mails should have gone by now."""
    return Mail.objects.filter(due_at__isnull=False).exclude(outcome="", due_at__gt=timezone.now()).count()


def send_batch(pks: Sequence[int]) -> None:
    for pk in pks:
        rows = _lease(pk)
        if rows and not _attempt(rows):
            # The server is down: the rest would each wait for the same timeout.
            _retry_later(list(_due().filter(pk__in=pks)), "not tried: the mail server is down")
            return


@transaction.atomic
def _lease(pk: int) -> list[Mail]:
    """Takes a row, and any that will share its mail; none if another worker has them."""
    free = _due().select_for_update(skip_locked=True)
    first = free.filter(pk=pk).first()
    if first is None:
        return []
    together = free.filter(user=first.user_id)
    if first.kind == Mail.Kind.ACCOUNT:
        rows = [first]
    else:
        rows = list(together.filter(kind=first.kind) if first.kind in _ALONE else together.exclude(kind__in=_ALONE))
    _rows(rows).update(due_at=timezone.now() + LEASE, outcome="sending")
    return rows


def _attempt(rows: list[Mail]) -> bool:
    """Tries to send one mail. False if the mail server cannot be reached."""
    try:
        letter = _write(rows)
        if letter:
            # The same on a repeat, so that mail programs can drop it.
            name = sha256(f"{rows[0].key} {rows[0].created_at}".encode()).hexdigest()[:32]
            letter.message.extra_headers["Message-ID"] = f"<{name}@{urlsplit(settings.SITE_URL).hostname}>"
            letter.message.send()
    except smtplib.SMTPRecipientsRefused as error:
        final = all(code >= 500 for code, _reply in error.recipients.values())
        (_finish if final else _retry_later)(rows, f"refused: {error}")
    except (smtplib.SMTPDataError, smtplib.SMTPNotSupportedError) as error:
        (_retry_later if getattr(error, "smtp_code", 500) < 500 else _finish)(rows, f"refused: {error}")
    except OSError as error:
        log.warning("The mail server failed: %r", error)
        _retry_later(rows, repr(error))
        return False
    except Exception as error:
        log.exception("Could not write mail %s", rows[0].key)
        _retry_later(rows, repr(error))
    else:
        with transaction.atomic():
            _finish(rows, "sent" if letter else "nothing to send")
            if letter:
                digests.mark_read(letter)
    return True


def _write(rows: list[Mail]) -> Letter | None:
    first, user = rows[0], rows[0].user
    if first.kind == Mail.Kind.ACCOUNT:
        return Letter(EmailMultiAlternatives(**first.about, headers={"Auto-Submitted": "auto-generated"}))
    if not (
        user and user.is_active and EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True)
    ):
        return None
    with letters.as_read_by(user):
        return digests.write(user) if first.kind == Mail.Kind.DIGEST else letters.about_waiting(user, rows)


def _rows(rows: list[Mail]) -> QuerySet[Mail]:
    return Mail.objects.filter(pk__in=[row.pk for row in rows])


def _finish(rows: list[Mail], outcome: str) -> None:
    # Emptied, since account mail holds links that log in.
    _rows(rows).update(due_at=None, done_at=timezone.now(), outcome=outcome[:200], about={})


def _retry_later(rows: list[Mail], outcome: str) -> None:
    wait = min(FIRST_RETRY * 2 ** min(max((row.attempts for row in rows), default=0), 10), SLOWEST_RETRY)
    waiting = _rows(rows).filter(done_at=None)
    waiting.update(due_at=timezone.now() + wait, attempts=F("attempts") + 1, outcome=outcome[:200])
