"""Deleting a campaign a little at a time, since on SQLite one long transaction would stop every other writer.

It is one whose import died, or a large one that was deleted. Either is in transit, and so out of everyone's sight.
"""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import SET_NULL, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete
from django.utils import timezone

from campaigns.erasing import erasing
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Chapter, Character, Entry, Member, Scene
from campaigns.writing import uploads
from combat.models import Fight, LogEntry, OpenQuestion
from dice.models import Ledger, Record, Seal
from lore.models import Page, Version
from web import storage
from web.short_writes import short_write

SILENCE = timedelta(seconds=60)
"""How long a campaign may be in transit with nothing stored before its import counts as dead."""
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_AT_A_TIME = 250
_LARGE = 1000
_OF_THE_STORY = (Member, Character, Chapter, Scene, Fight, Page)


def abandoned() -> QuerySet[Campaign]:
    return Campaign.with_those_in_transit.filter(in_transit_at__lt=timezone.now() - SILENCE)


def abandon(campaign: Campaign) -> None:
    """Leaves a campaign in transit for the sweep to clear."""
    Campaign.with_those_in_transit.filter(pk=campaign.pk, in_transit_at__isnull=False).update(in_transit_at=_LONG_AGO)


def is_large(campaign: Campaign) -> bool:
    """Whether deleting it at once would keep others waiting."""
    return any(rows[_LARGE:].exists() for rows in _bulk_of(campaign))


@needs_lock
def set_aside(campaign: Campaign) -> None:
    """Cuts a campaign off from every user and every clock, and leaves its story for the sweep to clear."""
    # Read marks and drafts are stored without the campaign's lock. This waits for any under way.
    list(campaign.members.select_for_update().values_list("pk"))
    relation: Any
    for relation in get_candidate_relations_to_delete(Campaign._meta):
        model = relation.related_model
        rows = model._base_manager.filter(**{relation.field.name: campaign})
        if relation.field.remote_field.on_delete is SET_NULL:
            rows.update(**{relation.field.name: None})
        elif model not in _OF_THE_STORY:
            rows.delete()
    campaign.members.update(user=None, removed=True, away_until=None)
    campaign.fights.update(due_at=None)
    OpenQuestion.objects.filter(scene__campaign=campaign).delete()
    Campaign.objects.filter(pk=campaign.pk).update(in_transit_at=_LONG_AGO)


def clear_abandoned(**which: Any) -> None:
    for campaign in abandoned().filter(**which).select_related("ledger"):
        # Marked first, so that an import that was only slow cannot go on.
        if abandoned().filter(pk=campaign.pk).update(in_transit_at=_LONG_AGO):
            _clear(campaign)


def _bulk_of(campaign: Campaign) -> list[QuerySet[Any]]:
    """The rows of which a campaign may have many thousands, in an order in which they can be deleted."""
    return [
        LogEntry.objects.filter(fight__campaign=campaign),
        Entry.objects.filter(scene__campaign=campaign),
        Record.objects.filter(ledger=campaign.ledger_id),
        Seal.objects.filter(ledger=campaign.ledger_id),
        Version.objects.filter(page__campaign=campaign),
    ]


def _clear(campaign: Campaign) -> None:
    storage.delete_folder(uploads.folder_name(campaign))
    for rows in _bulk_of(campaign):
        keys = list(rows.order_by("-pk").values_list("pk", flat=True))
        for at in range(0, len(keys), _AT_A_TIME):
            with short_write(), erasing():
                rows.model._default_manager.filter(pk__in=keys[at : at + _AT_A_TIME]).only("pk").delete()
    with erasing():
        Campaign.with_those_in_transit.filter(pk=campaign.pk).delete()
        Ledger.objects.filter(pk=campaign.ledger_id).delete()
