"""An archive is a stranger's file. It is checked whole, and then stored whole or not at all."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.core.files import File
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from accounts.models import User
from archives import unpacking
from archives.checking import check_story
from archives.format import Contents, Refused
from archives.ledger import check_ledger
from archives.rows import build, reading
from campaigns import actions, repeats
from campaigns.locking import locked
from campaigns.models import Campaign, Entry, Member, Revision
from campaigns.writing import markup, passages, uploads
from combat.restore import restore_dice
from dice.models import Ledger
from lore import editing
from lore.models import Attachment, Page, Version
from polls.models import Poll
from web import storage
from web.turnstile import one_at_a_time


def import_campaign(file: IO[bytes], gm: User, request_key: str = "") -> Campaign:
    """Adds the campaign in an archive to this site, with `gm` as its owner. Raises `Refused`.

    Its slug is remembered under `request_key` in the same transaction, so a repeat that is refused can find it.
    """
    with reading("zip"):
        archive = unpacking.open_archive(file)
        tables = unpacking.read_tables(archive)
    contents = build(tables)
    check_ledger(contents)
    _refuse_if_here(contents.ledger)
    check_story(contents)
    _settle_address(contents)
    # Pictures are slow, so they are done before the transaction, which on SQLite stops every other writer.
    with TemporaryDirectory(prefix="import-", dir=settings.DATA_DIR) as staging:
        with reading("images"):
            for uid, picture in unpacking.read_pictures(archive):
                Path(staging, f"{uid}.webp").write_bytes(picture)
        with reading("files"):
            for uid, pdf in unpacking.read_pdfs(archive, contents.rows[Attachment]):
                Path(staging, f"{uid}.pdf").write_bytes(pdf)
        try:
            with one_at_a_time(f"import {contents.ledger.log[:16]}"):
                _refuse_if_here(contents.ledger)
                _store(contents, gm)
                if request_key and not repeats.first_result(request_key):
                    repeats.remember(request_key, contents.campaign.slug)
                _store_files(contents.campaign, Path(staging))
        except (IntegrityError, DataError):
            raise Refused(_("The archive repeats an id, or uses one that is already on this site.")) from None
    return contents.campaign


class _StagedFile(File):  # type: ignore[type-arg]
    def temporary_file_path(self) -> str:
        """The file's place. A storage on the same disk moves a file that has one, instead of copying it."""
        return str(self.name)


def _store_files(campaign: Campaign, staging: Path) -> None:
    """Moves all the pictures and PDFs into the storage, or none."""
    folder = uploads.folder_name(campaign)
    # An import that was killed may have left some.
    storage.delete_folder(folder)
    try:
        for path in list(staging.iterdir()):
            with path.open("rb") as file:
                storage.put(f"{folder}/{path.name}", _StagedFile(file))
    except BaseException:
        storage.delete_folder(folder)
        raise


def _refuse_if_here(ledger: Ledger) -> None:
    # The start of the id names the folder of uploads, so a ledger that shares only that is refused too.
    if Ledger.objects.filter(log__startswith=ledger.log[:16]).exists():
        raise Refused(_("This campaign is already on this site: its dice ledger is here."))


def _settle_address(contents: Contents) -> None:
    campaign = contents.campaign
    own_address = re.compile(rf"(?<![\w/])/c/{re.escape(campaign.slug)}/|/c/{re.escape(campaign.slug)}/(?=i/)")
    if Campaign.objects.filter(slug=campaign.slug).exists():
        campaign.slug = actions.free_slug(campaign.title)

    def moved(text: str) -> str:
        return own_address.sub(f"/c/{campaign.slug}/", text)

    for entry in contents.rows[Entry]:
        entry.text, entry.notes = moved(entry.text), moved(entry.notes)
    for post in (*contents.rows[Entry], *contents.rows[Revision]):
        post.html, post.notes_html = markup.clean_again(moved(post.html)), markup.clean_again(moved(post.notes_html))
        for part in post.parts:
            part["html"] = markup.clean_again(moved(part["html"]))
    for page in (*contents.rows[Page], *contents.rows[Version]):
        page.text, page.html = moved(page.text), markup.clean_again(moved(page.html))
    for page in contents.rows[Page]:
        page.words = editing.words_of(page)


def _store(contents: Contents, gm: User) -> None:
    campaign, entries = contents.campaign, contents.rows[Entry]
    replies = [(entry, entry.reply_to) for entry in entries if entry.reply_to]
    for entry, _answered in replies:
        entry.reply_to = None
    campaign.language = campaign.language or gm.known_language
    contents.ledger.save()
    for model, rows in contents.rows.items():
        model._default_manager.bulk_create(rows, batch_size=500)
    for entry, answered in replies:
        entry.reply_to = answered
    Entry.objects.bulk_update([entry for entry, _answered in replies], ["reply_to"], batch_size=500)
    with locked(campaign.pk):
        with_polls = {poll.entry for poll in contents.rows[Poll]}
        for entry in entries:
            passages.index(entry, is_new=entry not in with_polls)
        _offer_seats(campaign, contents.rows[Member], gm)
        restore_dice(campaign)


def _offer_seats(campaign: Campaign, members: list[Member], gm: User) -> None:
    actions.invite(campaign)
    for member in members:
        if member.is_owner:
            actions.take_seat(member, gm)
        elif member.former_name and not member.removed:
            campaign.invitations.create(seat=member)
