"""Writing an archive, a few rows at a time."""

import zipfile
from collections.abc import Callable, Iterator
from typing import IO, Any

import msgspec

from archives import excess
from archives.format import DOCUMENT, FORMAT, MEGABYTE, TABLES, VERSION, ArchivedTable, Row
from archives.unpacking import values_in
from campaigns.locking import locked
from campaigns.models import Campaign, Member
from campaigns.writing import uploads
from dice.models import Seal
from jobs.files import scratch
from jobs.progress import UNWATCHED, Progress
from lore import attachments
from lore.models import Attachment

_AT_A_TIME = 500


def export_campaign(campaign: Campaign, file: IO[bytes], progress: Progress = UNWATCHED) -> list[str]:
    """Writes a campaign's archive, and gives each reason for which an import would refuse it as too large."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        # Under the lock, so that the story, the fights and the ledger are of one moment. Packing them can wait.
        with scratch() as document:
            with locked(campaign.pk) as campaign:
                _write_document(campaign, document)
                pictures, pdfs = sorted(uploads.in_use(campaign)), _pdfs_of(campaign)
            values = _pack_document(document, archive, progress.part(0.2, 0.7))
        for uid in progress.part(0.7, 0.9).through(pictures):
            if (picture := uploads.read(campaign, uid)) is not None:
                archive.writestr(f"images/{uid}.webp", picture, zipfile.ZIP_STORED)
        for uid in progress.part(0.9, 1).through(pdfs):
            if (pdf := attachments.read(campaign, uid)) is not None:
                archive.writestr(f"files/{uid}.pdf", pdf, zipfile.ZIP_STORED)
    return [*excess.of_the_file(archive.infolist(), file.tell(), values), *excess.of_the_fights(campaign)]


def _pdfs_of(campaign: Campaign) -> list[str]:
    return list(Attachment.objects.filter(page__campaign=campaign).order_by("pk").values_list("uid", flat=True))


def _pack_document(document: IO[bytes], archive: zipfile.ZipFile, progress: Progress) -> int:
    """Adds the document to the archive, and counts its values as an import would."""
    size, values = document.tell(), 0
    count = progress.counter(size)
    document.seek(0)
    with archive.open(DOCUMENT, "w", force_zip64=size > zipfile.ZIP64_LIMIT // 2) as packed:
        while text := document.read(MEGABYTE):
            packed.write(text)
            values += values_in(text)
            count(len(text))
    return values


def _write_document(campaign: Campaign, file: IO[bytes]) -> None:
    places: dict[Any, dict[int, int]] = {}
    file.write(f'{{"format": "{FORMAT}", "version": {VERSION}, "tables": {{'.encode())
    for at, (name, table) in enumerate(TABLES.items()):
        file.write(f'{", " if at else ""}"{name}": ['.encode())
        for batch, rows in enumerate(_rows(campaign, table, places)):
            file.writelines([b", " if batch else b"", msgspec.json.encode(rows)[1:-1]])
        file.write(b"]")
    file.write(b"}}")


def _rows(campaign: Campaign, table: ArchivedTable, places: dict[Any, dict[int, int]]) -> Iterator[list[Row]]:
    """A table's rows in batches. It adds their places, since the site's own keys would count other campaigns' rows."""
    everything = table.model._default_manager.order_by("pk")
    keys = list(everything.filter(**{table.campaign: campaign.pk}).values_list("pk", flat=True))
    places[table.model] = {key: place for place, key in enumerate(keys)}
    references = [(field.name, places[field.related_model]) for field in table.fields if field.is_relation]
    more, withhold = _PRIVATE.get(table.model, ((), None))
    for at in range(0, len(keys), _AT_A_TIME):
        rows = list(everything.filter(pk__in=keys[at : at + _AT_A_TIME]).values(*table.columns.split(), *more))
        for row in rows:
            for name, place_of in references:
                row[name] = place_of.get(row[name])
            if withhold:
                withhold(row)
        yield rows


def _withhold_address(member: Row) -> None:
    # A username may be an email address.
    member["former_name"] = (member.pop("user__username") or member["former_name"]).lstrip("@").partition("@")[0]


def _withhold_open_seed(seal: Row) -> None:
    if not seal.pop("closed"):
        seal["seed"] = ""


_PRIVATE: dict[Any, tuple[tuple[str, ...], Callable[[Row], None] | None]] = {
    Member: (("user__username",), _withhold_address),
    Seal: (("closed",), _withhold_open_seed),
}
"""For the tables that hold something which must stay here: the columns that tell, and what takes it out of a row."""
