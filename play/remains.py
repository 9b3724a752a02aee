"""Deleting, a little at a time, a campaign in transit that will never be whole."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.erasing import erasing
from campaigns.models import Campaign, Entry
from campaigns.writing import uploads
from combat.models import LogEntry
from dice.models import Ledger, Record, Seal
from web import storage
from web.short_writes import short_write

SILENCE = timedelta(seconds=60)
"""How long a campaign may be in transit with nothing stored before its import counts as dead."""
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_AT_A_TIME = 250


def abandoned() -> QuerySet[Campaign]:
    return Campaign.with_those_in_transit.filter(in_transit_at__lt=timezone.now() - SILENCE)


def abandon(campaign: Campaign) -> None:
    """Leaves a campaign in transit for the sweep to clear."""
    Campaign.with_those_in_transit.filter(pk=campaign.pk, in_transit_at__isnull=False).update(in_transit_at=_LONG_AGO)


def clear_abandoned(**which: Any) -> None:
    for campaign in abandoned().filter(**which).select_related("ledger"):
        # Marked first, so that an import that was only slow cannot go on.
        if abandoned().filter(pk=campaign.pk).update(in_transit_at=_LONG_AGO):
            _clear(campaign)


def _clear(campaign: Campaign) -> None:
    storage.delete_folder(uploads.folder_name(campaign))
    for rows in (
        LogEntry.objects.filter(fight__campaign=campaign),
        Entry.objects.filter(scene__campaign=campaign),
        Record.objects.filter(ledger=campaign.ledger),
        Seal.objects.filter(ledger=campaign.ledger),
    ):
        keys = list(rows.order_by("-pk").values_list("pk", flat=True))
        for at in range(0, len(keys), _AT_A_TIME):
            with short_write(), erasing():
                rows.model._default_manager.filter(pk__in=keys[at : at + _AT_A_TIME]).only("pk").delete()
    with erasing():
        Campaign.with_those_in_transit.filter(pk=campaign.pk).delete()
        Ledger.objects.filter(pk=campaign.ledger_id).delete()
