"""The zip itself. Every size is checked before anything of that size is read."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import IO, Any

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from archives import format as limits
from archives.format import DOCUMENT, FORMAT, MEGABYTE, Refused, damaged
from archives.upgrades import upgrade
from campaigns.writing import images
from lore import attachments
from lore.models import Attachment

_PICTURE = re.compile(r"images/([0-9a-f]{32})\.webp")
_PDF = re.compile(r"files/([0-9a-f]{16})\.pdf")


def open_archive(file: IO[bytes]) -> zipfile.ZipFile:
    size = file.seek(0, io.SEEK_END)
    _limit(size, limits.MAX_MEGABYTES)
    # zipfile reads the whole directory as it opens, so the directory's size is read first, from the end record.
    file.seek(max(0, size - 42))
    tail = file.read()
    if tail[-22:-18] != b"PK\5\6" or tail.startswith(b"PK\6\7"):
        raise Refused(_("That is not a whole campaign archive."))
    _limit(int.from_bytes(tail[-10:-6], "little"), 1)
    archive = zipfile.ZipFile(file)
    files, names = archive.infolist(), archive.namelist()
    if DOCUMENT not in names:
        raise Refused(_("That is not a whole campaign archive."))
    if len(files) > limits.MAX_PICTURES + 1:
        raise Refused(_("An archive can hold at most %(most)d pictures and PDFs.") % {"most": limits.MAX_PICTURES})
    _limit(sum(each.file_size for each in files), limits.MAX_MEGABYTES)
    return archive


def read_tables(archive: zipfile.ZipFile) -> Any:
    """The tables, with today's columns whatever the archive's version."""
    text = _read(archive, DOCUMENT, limits.MAX_DOCUMENT_MEGABYTES)
    # Parsed, a short value takes far more memory than its text.
    if values_in(text) > limits.MAX_VALUES:
        raise Refused(_("The archive is too large: it holds more than %(most)d values.") % {"most": limits.MAX_VALUES})
    document = msgspec.json.decode(text)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refused(_("That is not a whole campaign archive."))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise damaged("version")
    if version > limits.VERSION:
        raise Refused(_("The archive is from a later version of Asalto. Upgrade this site first."))
    _check_storable(document, limits.MAX_NESTING)
    upgrade(document["tables"], version)
    return document["tables"]


def values_in(text: bytes) -> int:
    """At least as many as the values in some JSON."""
    return sum(map(text.count, (b",", b"[", b"{")))


def read_pictures(archive: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    for name in sorted(set(archive.namelist()) - {DOCUMENT}):
        if _PDF.fullmatch(name):
            continue
        if not (named := _PICTURE.fullmatch(name)):
            raise damaged(repr(name))
        try:
            yield named[1], images.clean_picture(io.BytesIO(_read(archive, name, images.MAX_MEGABYTES)))
        except ValidationError as error:
            raise damaged(f"{name}: {error.messages[0]}") from None


def read_pdfs(archive: zipfile.ZipFile, listed: Sequence[Attachment]) -> Iterator[tuple[str, bytes]]:
    """Each PDF by its attachment's id. It is held to what an upload is, and to the size that its row gives."""
    sizes = {attachment.uid: attachment.size for attachment in listed}
    _limit(sum(sizes.values()), attachments.MAX_CAMPAIGN_MEGABYTES)
    for named in filter(None, map(_PDF.fullmatch, sorted(set(archive.namelist())))):
        content = _read(archive, named[0], attachments.MAX_MEGABYTES)
        if len(content) != sizes.get(named[1]):
            raise damaged(repr(named[0]))
        try:
            attachments.check_content(content)
        except ValidationError as error:
            raise damaged(f"{named[0]}: {error.messages[0]}") from None
        yield named[1], content


def _read(archive: zipfile.ZipFile, name: str, most_megabytes: int) -> bytes:
    listed = archive.getinfo(name)
    _limit(listed.file_size, most_megabytes)
    # Only with these two does zipfile stop unpacking at the size that it is asked for.
    if listed.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise damaged(name)
    with archive.open(listed) as file:
        return file.read(listed.file_size + 1)


def _limit(size: int, megabytes: int) -> None:
    if size > megabytes * MEGABYTE:
        raise Refused(_("The archive is too large: it, or a part of it, is over %(most)d MB.") % {"most": megabytes})


def _check_storable(value: object, depth: int) -> None:
    """Refuses NULs and deep nesting. SQLite would take what PostgreSQL does not, and both must give the same answer."""
    if isinstance(value, str) and "\0" in value:
        raise damaged("NUL")
    if isinstance(value, dict | list):
        if not depth:
            raise damaged(_("it is nested too deeply"))
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_storable(item, depth - 1)
