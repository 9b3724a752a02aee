"""Work that is due: deadlines that have passed, and writes whose second half failed."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from combat.advance import advance
from combat.checks import resolve
from combat.models import Action, Fight

PUT_OFF = timedelta(minutes=5)
log = logging.getLogger(__name__)


def run_due() -> None:
    now = timezone.now()
    for action_id, campaign_id in Action.objects.filter(due_at__lte=now).values_list("pk", "entry__scene__campaign"):
        _attempt(resolve, campaign_id, action_id, Action.objects.all())
    for fight_id, campaign_id in Fight.objects.filter(due_at__lte=now).values_list("pk", "campaign"):
        _attempt(advance, campaign_id, fight_id, Fight.objects.all())


def _attempt(
    work: Callable[[int, int], None], campaign_id: int, pk: int, rows: QuerySet[Action] | QuerySet[Fight]
) -> None:
    try:
        work(campaign_id, pk)
    except Exception:
        # Put off, so that one broken row neither blocks the rest nor fills the log.
        log.exception("Could not %s %s %s", work.__name__, rows.model.__name__, pk)
        rows.filter(pk=pk, due_at__isnull=False).update(due_at=timezone.now() + PUT_OFF)
