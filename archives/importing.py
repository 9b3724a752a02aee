"""An archive is a stranger's file. It is checked, and then appears whole or not at all."""

import re
from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from accounts.models import User
from archives import storing, unpacking
from archives.checking import check_story
from archives.format import Contents, Refused
from archives.ledger import check_ledger
from archives.rows import build, reading
from campaigns import actions
from campaigns.models import Campaign, Entry, Revision
from campaigns.writing import markup
from jobs.progress import UNWATCHED, Progress
from lore import editing
from lore.models import Attachment, Page, Version
from play import remains


def import_campaign(
    file: IO[bytes], gm: User, request_key: str = "", progress: Progress = UNWATCHED, *, has_quotas: bool = False
) -> Campaign:
    """Adds the campaign in an archive to this site, with `gm` as its owner. Raises `Refused`.

    Its slug is remembered under `request_key` as it appears, so a repeat can find it. With `has_quotas`, it raises
    `OverQuota` if the campaign or its files would pass one of `gm`'s.
    """
    with reading("zip"):
        archive = unpacking.open_archive(file)
        tables = unpacking.read_tables(archive)
    contents = build(tables, progress.part(0.03, 0.1), consume=True)
    check_ledger(contents)
    # An earlier import of it may have been killed.
    remains.clear_abandoned(ledger__log__startswith=contents.ledger.log[:16])
    storing.refuse_if_here(contents.ledger)
    progress.report(0.25)
    check_story(contents)
    _settle_address(contents, progress.part(0.28, 0.35))
    contents.campaign.language = contents.campaign.language or gm.known_language
    try:
        with storing.arriving(contents, gm, has_quotas) as arrival:
            arrival.store_files(_files(archive, contents, progress.part(0.35, 0.45)))
            arrival.store_rows(progress.part(0.45, 0.7))
            arrival.index(progress.part(0.7, 0.99))
            arrival.reveal(request_key, progress)
    except (IntegrityError, DataError):
        raise Refused(_("The archive repeats an id, or uses one that is already on this site.")) from None
    return contents.campaign


def _files(archive: ZipFile, contents: Contents, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """Each picture and PDF, checked, by its name in the campaign's folder."""
    count = progress.counter(len(archive.namelist()))
    with reading("images"):
        for uid, picture in unpacking.read_pictures(archive):
            yield f"{uid}.webp", picture
            count(1)
    with reading("files"):
        for uid, pdf in unpacking.read_pdfs(archive, contents.rows[Attachment]):
            yield f"{uid}.pdf", pdf
            count(1)


def _settle_address(contents: Contents, progress: Progress) -> None:
    campaign = contents.campaign
    own_address = re.compile(rf"(?<![\w/])/c/{re.escape(campaign.slug)}/|/c/{re.escape(campaign.slug)}/(?=i/)")
    if Campaign.with_those_in_transit.filter(slug=campaign.slug).exists():
        campaign.slug = actions.free_slug(campaign.title)

    def moved(text: str) -> str:
        return own_address.sub(f"/c/{campaign.slug}/", text)

    for entry in contents.rows[Entry]:
        entry.text, entry.notes = moved(entry.text), moved(entry.notes)
    for post in progress.through([*contents.rows[Entry], *contents.rows[Revision]]):
        post.html, post.notes_html = markup.clean_again(moved(post.html)), markup.clean_again(moved(post.notes_html))
        for part in post.parts:
            part["html"] = markup.clean_again(moved(part["html"]))
    for page in (*contents.rows[Page], *contents.rows[Version]):
        page.text, page.html = moved(page.text), markup.clean_again(moved(page.html))
    for page in contents.rows[Page]:
        page.words = editing.words_of(page)
