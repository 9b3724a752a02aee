"""The sweep's slow chores: old sessions, unposted pictures, and what killed processes left."""

import logging
import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.utils import timezone

from asalto.backups import staging
from campaigns.models import Campaign
from campaigns.writing import upkeep
from web import scratch

_EVERY = timedelta(hours=1)
_RECOUNT_EVERY = timedelta(days=1)
_SECONDS_A_TURN = 2
"""How long a recount may keep the sweep from its deadlines. The next sweep goes on from there."""
_LAST_DONE = "housekeeping"
_RECOUNT = "recount"
log = logging.getLogger(__name__)


def do_if_due() -> None:
    """Costs one query when nothing is due."""
    stored = cache.get_many([_LAST_DONE, _RECOUNT])
    now = timezone.now()
    # `abs`, since a clock that was set back leaves these times in the future.
    if _LAST_DONE not in stored or abs(now - stored[_LAST_DONE]) >= _EVERY:
        # First, since it makes room on a disk that is too full for the rest.
        delete_abandoned_folders()
        cache.set(_LAST_DONE, now, None)
        Session.objects.filter(expire_date__lt=now).delete()
        upkeep.delete_unposted()
    started, reached = stored.get(_RECOUNT, (now, 0))
    if reached is None and abs(now - started) >= _RECOUNT_EVERY:
        started, reached = now, 0
    if reached is not None:
        cache.set(_RECOUNT, (started, _recount_after(reached)), None)


def delete_abandoned_folders() -> None:
    """Deletes the temporary folders that killed processes left on this machine."""
    # A restore that was committed is finished, not deleted.
    staging.settle()
    for prefix in ("backup-", "import-", "restore-"):
        scratch.delete_abandoned(prefix)


def _recount_after(campaign_id: int) -> int | None:
    """Recounts the files of the next campaigns. It gives the last one's key, or None when no more are left."""
    stop_at = time.monotonic() + _SECONDS_A_TURN
    for campaign in Campaign.objects.select_related("ledger").filter(pk__gt=campaign_id).order_by("pk"):
        try:
            upkeep.recount(campaign)
        except OSError as error:
            log.warning("The files of campaign %s were not counted: %s", campaign.pk, error)
        if time.monotonic() > stop_at:
            return campaign.pk
    return None
