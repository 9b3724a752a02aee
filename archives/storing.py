"""Storing a checked archive in many short transactions, since on SQLite each stops every other writer.

Until the last of them the campaign is in transit: it has no user, and `Campaign.objects` does not find it.
"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.core.files.base import ContentFile
from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from archives.format import Contents, Refused
from campaigns import actions, repeats
from campaigns.locking import locked
from campaigns.models import Campaign, Entry, Invitation, Member, Passage
from campaigns.writing import passages, uploads
from combat.models import OpenQuestion
from combat.restore import restore_dice
from dice import keys
from dice.models import Ledger
from jobs.progress import Progress
from play import remains
from polls.models import Poll
from quotas import kinds, limits
from quotas.files import charge
from recruiting.models import Listing
from web import storage
from web.short_writes import short_write
from web.turnstile import one_at_a_time

_AT_A_TIME = 250
_log = logging.getLogger(__name__)


def refuse_if_here(ledger: Ledger) -> None:
    # The start of the id names the folder of uploads, so a ledger that shares only that is refused too.
    alike = {"ledger__log__startswith": ledger.log[:16]}
    if Campaign.objects.filter(**alike).exists():
        raise Refused(_("This campaign is already on this site: its dice ledger is here."))
    if Campaign.with_those_in_transit.filter(**alike).exists():
        raise Refused(_("This campaign is being imported or deleted right now. Try again in a few minutes."))


@contextmanager
def arriving(contents: Contents, gm: User, has_quotas: bool) -> Iterator["Arrival"]:
    """Stores the campaign's own row. If the block fails, all that it stored goes again."""
    campaign, ledger = contents.campaign, contents.ledger
    with one_at_a_time(f"import {ledger.log[:16]}"):
        refuse_if_here(ledger)
        # A backup or a server that starts meanwhile needs the private half of every ledger's key.
        ledger.key = keys.current()
        ledger.save()
        campaign.in_transit_at = timezone.now()
        campaign.save()
    try:
        yield Arrival(contents, gm, has_quotas)
    except Exception:
        _take_back(campaign)
        raise
    except BaseException:
        # The process may be ending, so the slow part is left to the sweep.
        with suppress(DatabaseError):
            remains.abandon(campaign)
        raise


def _take_back(campaign: Campaign) -> None:
    try:
        folder = uploads.folder_name(campaign)
        # A restore may have brought the same campaign meanwhile, under another key and with the same folder.
        if not Campaign.objects.filter(ledger__log__startswith=folder).exists():
            # The files go first: on a full disk, deleting rows needs their room.
            with suppress(storage.Unreachable):
                storage.delete_folder(folder)
        remains.abandon(campaign)
        remains.clear_abandoned(pk=campaign.pk)
    except (DatabaseError, OSError):
        _log.warning("What a failed import stored is left for the sweep", exc_info=True)


class Arrival:
    def __init__(self, contents: Contents, gm: User, has_quotas: bool) -> None:
        self._contents, self._campaign = contents, contents.campaign
        self._gm, self._has_quotas = gm, has_quotas

    def store_files(self, files: Iterable[tuple[str, bytes]]) -> None:
        folder = uploads.folder_name(self._campaign)
        # A deleted campaign with this ledger may have left some.
        storage.delete_folder(folder)
        for name, content in files:
            with self._step():
                # Otherwise the daily recount finds them.
                if self._has_quotas:
                    charge(self._gm.pk, self._campaign.pk, {f"{folder}/{name}": len(content)})
            storage.put(f"{folder}/{name}", ContentFile(content))

    def store_rows(self, progress: Progress) -> None:
        rows = self._contents.rows
        replies = [(entry, entry.reply_to) for entry in rows[Entry] if entry.reply_to]
        for entry, _answered in replies:
            entry.reply_to = None
        for awaited in (*rows[OpenQuestion], *rows[Poll]):
            awaited.mail_at = None
        count = progress.counter(sum(map(len, rows.values())))
        for model in (model for model in rows if model not in (Campaign, Listing)):
            for batch in _batches(rows[model]):
                with self._step():
                    model._default_manager.bulk_create(batch)
                count(len(batch))
        for entry, answered in replies:
            entry.reply_to = answered
        for batch in _batches([entry for entry, _answered in replies]):
            with self._step():
                Entry.objects.bulk_update(batch, ["reply_to"])
        unclaimed = [each for each in rows[Member] if each.former_name and not (each.removed or each.is_owner)]
        for batch in _batches(unclaimed):
            with self._step():
                Invitation.objects.bulk_create(Invitation(campaign=self._campaign, seat=seat) for seat in batch)

    def index(self, progress: Progress) -> None:
        polls = {poll.entry_id: poll for poll in self._contents.rows[Poll]}
        for batch in progress.through(_batches(self._contents.rows[Entry])):
            found = [passage for entry in batch for passage in passages.unsaved(entry, polls.get(entry.pk))]
            with self._step():
                Passage.objects.bulk_create(found)

    def reveal(self, request_key: str, progress: Progress) -> None:
        """Gives the campaign to its owner and to the sweep, in one transaction."""
        campaign, rows = self._campaign, self._contents.rows
        with transaction.atomic():
            self._mark_progress()
            Campaign.with_those_in_transit.filter(pk=campaign.pk).update(in_transit_at=None)
            with locked(campaign.pk):
                Listing.objects.bulk_create(rows[Listing])
                OpenQuestion.objects.filter(scene__campaign=campaign).update(mail_at=timezone.now())
                Poll.objects.filter(entry__scene__campaign=campaign).update(mail_at=timezone.now())
                if self._has_quotas:
                    limits.check(self._gm.pk, kinds.CAMPAIGNS)
                actions.invite(campaign)
                actions.take_seat(next(member for member in rows[Member] if member.is_owner), self._gm)
                restore_dice(campaign)
            if request_key and not repeats.first_result(request_key):
                repeats.remember(request_key, campaign.slug)
            progress.report(1)
        campaign.in_transit_at = None

    @contextmanager
    def _step(self) -> Iterator[None]:
        with short_write():
            self._mark_progress()
            yield

    def _mark_progress(self) -> None:
        """Shows that the import is alive, unless the sweep has already given it up and begun to delete its rows."""
        last, now = self._campaign.in_transit_at, timezone.now()
        if not Campaign.with_those_in_transit.filter(pk=self._campaign.pk, in_transit_at=last).update(
            in_transit_at=now
        ):
            raise Refused(_("The server stopped before it could finish. Nothing was changed."))
        self._campaign.in_transit_at = now


def _batches(rows: list[Any]) -> Sequence[list[Any]]:
    return [rows[at : at + _AT_A_TIME] for at in range(0, len(rows), _AT_A_TIME)]
