"""One lock: every write to a campaign first takes the campaign's row."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.models import Campaign


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """A transaction in which nobody else writes to the campaign. Read what you need inside it."""
    with transaction.atomic():
        # On SQLite the transaction itself is the lock.
        rows = Campaign.objects.select_for_update(no_key=True, of=["self"]).select_related("ledger")
        yield rows.get(pk=campaign_id)
