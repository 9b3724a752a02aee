"""One lock: every write to a campaign first takes the campaign's row."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaigns.models import Campaign
from web.compiled import fetch


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """A transaction in which nobody else writes to the campaign. Read what you need inside it."""
    with transaction.atomic():
        # On SQLite the transaction itself is the lock.
        if not (found := fetch(_for_update, campaign_id)):
            raise Campaign.DoesNotExist
        yield found[0]


@contextmanager
def locked_for(user_id: int, slug: str) -> Iterator[None]:
    """`locked`, by address. It locks no row unless that user has a seat there."""
    with transaction.atomic():
        fetch(_joined_for_update, user_id, slug)
        yield


def _for_update(pk: Any) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update(no_key=True, of=["self"]).select_related("ledger").filter(pk=pk)


def _joined_for_update(user: Any, slug: Any) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update(no_key=True, of=["self"]).filter(members__user=user, slug=slug).only("pk")
