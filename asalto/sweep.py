"""All that the site does with nobody watching. Celery runs the same steps, spread over workers."""

from datetime import datetime, timedelta

from django.core.cache import cache
from django.utils import timezone

from archives import background
from asalto import housekeeping
from asalto.clock import watch
from campaigns.models import Submission
from combat import due
from inbox import imap
from moderation import reports
from notifications import bulletin_queue, couriers, digests, nudges, outbox
from notifications.calls import sending
from notifications.models import AnswerLink, Mail, ReplyAddress
from polls import voting

KEPT_FOR = timedelta(days=30)
_LAST_SWEEP = "last-sweep"


def sweep() -> None:
    """Does all that is due, and waits until its mail has been tried."""
    # First, so that a reply that came before a deadline counts.
    imap.fetch()
    _move_games_on()
    sending.send_due()
    for batch in outbox.due_batches():
        outbox.send_batch(batch)
    couriers.FOR_ACCOUNTS.wait()
    background.RUNNER.work()


def sweep_without_waiting() -> None:
    """The same for a running site, whose next sweep must not wait for any outside server."""
    _move_games_on()
    start_errands()
    for batch in outbox.due_batches():
        couriers.FOR_SWEEPS.take(batch)


def start_errands() -> None:
    """Starts the threads for jobs, alerts and the inbox, if there is anything for them to do."""
    background.start_if_due()
    if sending.is_any_due():
        couriers.FOR_CALLS.run(sending.send_due)
    if imap.take_turn():
        couriers.FOR_THE_INBOX.run(imap.fetch)


def _move_games_on() -> None:
    # Fights first, so that nobody is reminded of a question that its deadline has just closed.
    for campaign_id, fight_id in due.due_fights():
        due.advance_fight(campaign_id, fight_id)
    do_chores()


def do_chores() -> None:
    """Runs the sweep's quick steps, which are not worth a task each."""
    watch.check_clock()
    housekeeping.do_if_due()
    due.end_absences()
    due.resolve_checks()
    voting.close_due()
    nudges.queue_due()
    bulletin_queue.queue_due()
    digests.queue_due()
    long_ago = timezone.now() - KEPT_FOR
    Submission.objects.filter(created_at__lt=long_ago).delete()
    for tickets in (AnswerLink, ReplyAddress):
        tickets.objects.filter(created_at__lt=long_ago).delete()
    Mail.objects.filter(done_at__lt=long_ago).delete()
    reports.forget_old()
    cache.set(_LAST_SWEEP, timezone.now(), None)


def last_sweep() -> datetime | None:
    at: datetime | None = cache.get(_LAST_SWEEP)
    return at
