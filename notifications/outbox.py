"""The outbox's mail. A row is leased, sent, and only then marked, so a crash can repeat a mail but never lose one."""

import logging
from collections.abc import Sequence
from contextlib import closing
from datetime import timedelta
from hashlib import sha256
from itertools import chain
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import site
from notifications import bulletin_mail, bulletins, digests, letters, mailboxes, site_name, unposted, whisper_mail
from notifications.connection import Connection
from notifications.failures import Blame, Failure, Stage, failure_of
from notifications.letters import Letter
from notifications.models import FIRST_RETRY as FIRST_RETRY  # A released name, like the next.
from notifications.models import SLOWEST_RETRY as SLOWEST_RETRY
from notifications.models import Mail, OutboxRows

BATCH = 20
"""How many readers' mail goes in one batch."""
LEASE = timedelta(minutes=2)
GIVE_UP_AFTER = timedelta(days=14)
"""How long one mail that a working server keeps refusing is tried. While the server fails, mail waits for ever."""
_ONE_EACH = (Mail.Kind.ACCOUNT, Mail.Kind.WHISPER, Mail.Kind.UNPOSTED, *bulletins.KINDS)
_ALONE = (*_ONE_EACH, Mail.Kind.DIGEST)
# What failed last goes last, or a mail that makes the server hang would always stand in front of the rest.
_IN_TURN = (F("failed_at").asc(nulls_first=True), "pk")
log = logging.getLogger(__name__)


def _mail() -> OutboxRows:
    return Mail.objects.filter(channel=Mail.Channel.MAIL)


def _due() -> OutboxRows:
    return _mail().due()


def due_batches() -> list[list[int]]:
    """The due rows, in batches for `send_batch`. A reader's rows share one, or two workers could each send some."""
    by_reader: dict[int | None, list[int]] = {}
    for user, pk in _due().order_by(*_IN_TURN).values_list("user", "pk"):
        by_reader.setdefault(user, []).append(pk)
    readers = list(by_reader.values())
    return [list(chain(*readers[start : start + BATCH])) for start in range(0, len(readers), BATCH)]


def backlog() -> int:
    """How many mails should have gone by now."""
    return _mail().waiting().exclude(outcome="", due_at__gt=timezone.now()).count()


def failing() -> dict[str, int]:
    """How many mails wait for another try, by the stage and codes of their last failure."""
    return _mail().waiting().count_failures()


def given_up() -> dict[str, int]:
    """The same for the mails whose tries ran out, for as long as the outbox keeps their rows."""
    return _mail().exclude(done_at=None).count_failures()


def send_batch(pks: Sequence[int]) -> None:
    """Sends what is still due of a batch, over one connection. Only `sweep` and the couriers may wait for this."""
    with closing(Connection()) as connection, site_name.read_once():
        for pk in list(_due().filter(pk__in=pks).order_by(*_IN_TURN).values_list("pk", flat=True)):
            rows = _lease(pk)
            failure = _attempt(rows, connection) if rows else None
            if failure and failure.blame == Blame.SERVER:
                _put_off_the_rest(failure)
                return


@transaction.atomic
def _lease(pk: int) -> list[Mail]:
    """Takes a row, and any that will share its mail; none if another worker has them."""
    free = _due().select_for_update(skip_locked=True, of=["self"]).select_related("user")
    first = free.filter(pk=pk).first()
    if first is None:
        return []
    together = free.filter(user=first.user_id).order_by("pk")
    if first.kind in _ONE_EACH:
        rows = [first]
    else:
        rows = list(together.filter(kind=first.kind) if first.kind in _ALONE else together.exclude(kind__in=_ALONE))
    _rows(rows).update(due_at=timezone.now() + LEASE, outcome="sending")
    return rows


def _attempt(rows: list[Mail], connection: Connection) -> Failure | None:
    """Tries to send one mail, and records what came of it."""
    try:
        letter = _write(rows)
    except Exception as error:
        if isinstance(error, ObjectDoesNotExist) and rows[0].attempts == 0:
            # Its reader or one of their campaigns has just been deleted. The next sweep writes what is left.
            _rows(rows).update(due_at=timezone.now(), attempts=1, outcome="")
            return None
        log.exception("Could not write mail %s", rows[0].key)
        _keep(rows, failure_of(error, Stage.WRITING))
        return None
    if letter is None:
        _rows(rows).finish(Mail.NOTHING_TO_SEND)
        return None

    # The same on a repeat, so that mail programs can drop it.
    name = sha256(f"{rows[0].key} {rows[0].created_at}".encode()).hexdigest()[:32]
    letter.message.extra_headers["Message-ID"] = f"<{name}@{urlsplit(settings.SITE_URL).hostname}>"
    letter.message.from_email = site.sender(site_name.get())
    failure = connection.send(letter.message)
    with transaction.atomic():
        if failure is None:
            _rows(rows).finish("sent")
            digests.mark_read(letter)
            for address in letter.message.to:
                mailboxes.note_delivery(address)
        elif failure.blame == Blame.MAILBOX:
            log.warning("The mailbox of mail %s was refused, and its owner is told. %s", rows[0].key, failure)
            _rows(rows).finish(f"refused: {failure}")
            mailboxes.note_refusal(letter.message.to[0])
        else:
            _keep(rows, failure)
            if failure.is_mailbox_full:
                mailboxes.note_full(letter.message.to[0])
    return failure


def _write(rows: list[Mail]) -> Letter | None:
    first, user = rows[0], rows[0].user
    if first.kind == Mail.Kind.ACCOUNT:
        return Letter(EmailMultiAlternatives(**first.about, headers={"Auto-Submitted": "auto-generated"}))
    if not (user and mailboxes.is_confirmed(user)):
        return None
    with letters.as_read_by(user):
        match first.kind:
            case Mail.Kind.DIGEST:
                return digests.write(user)
            case Mail.Kind.WHISPER:
                return whisper_mail.write(user, first)
            case Mail.Kind.UNPOSTED:
                return unposted.write(user, first)
            case kind if kind in bulletins.KINDS:
                return bulletin_mail.write(user, first)
        return letters.about_waiting(user, rows)


def _rows(rows: list[Mail]) -> OutboxRows:
    return Mail.objects.filter(pk__in=[row.pk for row in rows])


def _keep(rows: list[Mail], failure: Failure) -> None:
    """Keeps a mail for another try, unless it has met the same refusal for too long."""
    now = timezone.now()
    is_hopeless = all(row.failure == failure.label and row.created_at < now - GIVE_UP_AFTER for row in rows)
    if is_hopeless and failure.blame == Blame.MESSAGE:
        log.error("Mail %s is given up after %s days. %s", rows[0].key, GIVE_UP_AFTER.days, failure)
        _rows(rows).finish(f"given up: {failure}", failure.label)
        return
    log.warning("Mail %s did not go, and will be tried again. %s", rows[0].key, failure)
    _rows(rows).update(failed_at=now)
    _rows(rows).retry_later(min(row.attempts for row in rows), str(failure), failure.label)


@transaction.atomic
def _put_off_the_rest(failure: Failure) -> None:
    """Spares all other due mail, of every batch, from waiting for the same timeout."""
    rows = list(_due().select_for_update(skip_locked=True).only("attempts"))
    for attempts in {row.attempts for row in rows}:
        alike = _rows([row for row in rows if row.attempts == attempts])
        alike.retry_later(attempts, f"not tried: {failure}", failure.label)
