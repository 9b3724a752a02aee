"""Keeping the count of stored files true, and deleting the pictures that nothing needs."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.locking import in_each, locked, needs_lock
from campaigns.models import Campaign
from campaigns.writing import uploads
from quotas import files
from quotas.models import StoredFile
from web import storage

UNPOSTED_KEPT_FOR = timedelta(days=90)
"""It is long because a page's draft is only in its writer's browser, where no sweep can see its pictures."""
_TIME_TO_ARRIVE = timedelta(days=1)
"""A file is counted before it is saved."""
_UPLOAD = re.compile(r"[0-9a-f]{32}\.webp|[0-9a-f]{16}\.pdf")
_HALF_SAVED = re.compile(r"\.[0-9a-f]+\..+")
log = logging.getLogger(__name__)


def delete_unposted() -> None:
    """Looks only into campaigns with a picture that has not been seen in use for long."""
    old = _pictures().filter(needed_at__lt=timezone.now() - UNPOSTED_KEPT_FOR)
    in_each(old.values_list("campaign", flat=True).distinct(), _delete_unposted_in, log)


@needs_lock
def _delete_unposted_in(campaign: Campaign) -> None:
    now, needed = timezone.now(), uploads.needed(campaign)
    pictures = _pictures().filter(campaign=campaign)
    unneeded = {name: at for name, at in pictures.values_list("name", "needed_at") if name not in needed}
    doomed = {name for name, at in unneeded.items() if at < now - UNPOSTED_KEPT_FOR}
    files.delete(doomed)
    pictures.exclude(name__in=unneeded.keys() - doomed).update(needed_at=now)


def unposted_by(user_id: int) -> Iterator[StoredFile]:
    """An account's pictures that nothing needs, however new."""
    for campaign in Campaign.objects.select_related("ledger").filter(pk__in=_campaigns_with_pictures_by(user_id)):
        yield from _unposted_in(campaign, user_id)


def delete_unposted_by(user_id: int, up_to: int) -> None:
    """Deletes what `unposted_by` gives, but for any picture stored after the one with that key."""
    for campaign_id in _campaigns_with_pictures_by(user_id):
        with suppress(Campaign.DoesNotExist), locked(campaign_id) as campaign:
            files.delete(file.name for file in _unposted_in(campaign, user_id) if file.pk <= up_to)


def _campaigns_with_pictures_by(user_id: int) -> list[int]:
    return list(_pictures().filter(user=user_id).values_list("campaign", flat=True).distinct())


def _unposted_in(campaign: Campaign, user_id: int) -> list[StoredFile]:
    needed = uploads.needed(campaign)
    return [file for file in _pictures().filter(campaign=campaign, user=user_id) if file.name not in needed]


def _pictures() -> QuerySet[StoredFile]:
    return StoredFile.objects.filter(name__endswith=".webp")


def recount(campaign: Campaign) -> None:
    """Counts the files that an earlier release or a killed process left uncounted, and forgets those that are gone."""
    present = set(storage.names_in(uploads.folder_name(campaign)))
    rows = StoredFile.objects.filter(campaign=campaign)
    counted = dict(rows.values_list("name", "needed_at"))
    a_while_ago = timezone.now() - _TIME_TO_ARRIVE
    for name in counted.keys() - present:
        if counted[name] < a_while_ago:
            rows.filter(name=name).delete()
    sizes = {}
    for name in present - counted.keys():
        with suppress(FileNotFoundError):
            if _UPLOAD.fullmatch(_last_part(name)):
                sizes[name] = default_storage.size(name)
            elif _HALF_SAVED.fullmatch(_last_part(name)) and default_storage.get_modified_time(name) < a_while_ago:
                default_storage.delete(name)
    if sizes:
        with suppress(Campaign.DoesNotExist), locked(campaign.pk):
            _count(campaign, sizes)


@needs_lock
def _count(campaign: Campaign, sizes: dict[str, int]) -> None:
    """A file counts against whoever has its uploader's seat, or else against the campaign's owner."""
    seats = list(campaign.members.filter(user__isnull=False))
    owner = next((seat.user_id for seat in seats if seat.is_owner), None)
    # A picture's id starts with its uploader's. A PDF's row names theirs.
    users = {uid: seat.user_id for seat in seats for uid in seat.seat_ids}
    users |= dict(campaign.pages.values_list("attachments__uid", "attachments__uploader__user"))
    rows = [
        StoredFile(name=name, size=size, campaign=campaign, user_id=users.get(_last_part(name)[:16]) or owner)
        for name, size in sizes.items()
    ]
    StoredFile.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


def _last_part(name: str) -> str:
    return name.rpartition("/")[2]
