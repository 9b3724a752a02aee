"""The book as an EPUB 3, in the plain markup and the picture format that every e-reader takes."""

import io
import re
import shutil
import zipfile
from contextlib import suppress
from typing import IO
from urllib.parse import quote, urlsplit
from uuid import UUID

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language
from lxml import etree, html
from PIL import Image, UnidentifiedImageError

from archives.book import Book, Leaf, read_styles
from campaigns.covers import drawn_cover
from campaigns.viewer import Viewer
from campaigns.writing import markup
from jobs.files import scratch
from jobs.progress import UNWATCHED, Progress

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HOST = re.compile(r"(?:(?!-)[a-z0-9-]+(?<!-)(?:\.|(?=:)|$))+(?::\d{1,5})?", re.IGNORECASE)
_LEFT_OUT = (
    '//span[starts-with(@class, "portrait")]',
    '//div[@class="sums" or @class="working"]',
    '//summary/span[@class="meta"]',
    '//details[@class="all"]/summary',
    '//span[@class="working"]/span[@class="remark"]',
)
"""What needs a page's own styles or folds: initials, the labels of folds, and the arithmetic of results."""
_BODY_GOES_HERE = "<!-- body -->"
_UNFOLDED = {"details": "div", "summary": "p"}


def write(viewer: Viewer, file: IO[bytes], progress: Progress = UNWATCHED) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        _Epub(Book(viewer, progress), archive).write()


class _Epub:
    def __init__(self, book: Book, archive: zipfile.ZipFile) -> None:
        self.book, self.archive, self.campaign = book, archive, book.campaign
        self.pictures: dict[str, bool] = {}
        """Whether each picture that was asked for is in the file, by its id."""

    def write(self) -> None:
        book, campaign = self.book, self.campaign
        # A reader knows the format by this, so it comes first and is not compressed.
        self.archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        self._add("META-INF/container.xml", "container.xml")
        self.archive.writestr("book/styles.css", read_styles("css/epub.css"))
        cover = self._picture(campaign.cover) if campaign.cover else ""
        if not cover:
            self.archive.writestr("book/cover.svg", drawn_cover(campaign))
        pitch = self._as_xhtml(f"<div>{markup.render_or_escape(campaign.pitch)}</div>")
        self._add("book/title.xhtml", "title.xhtml", cover=cover or "cover.svg", body=pitch)
        for leaf in book.leaves:
            self._add_leaf(leaf)
        self._add("book/contents.xhtml", "contents.xhtml")
        self._add(
            "book/package.opf",
            "package.opf",
            # The same for every edition, so that a library replaces the last one.
            identifier=UUID(campaign.ledger.log[:32], version=4),
            modified=f"{timezone.now():%Y-%m-%dT%H:%M:%SZ}",
            authors=[member for member in book.viewer.members if not member.removed],
            pictures=[uid for uid, is_in in self.pictures.items() if is_in],
            has_own_cover=bool(cover),
        )

    def _add(self, name: str, template: str, **context: object) -> None:
        self.archive.writestr(name, self._draw(template, **context))

    def _add_leaf(self, leaf: Leaf) -> None:
        opening, closing = self._draw("leaf.xhtml", title=leaf.title, body=_BODY_GOES_HERE).split(_BODY_GOES_HERE)
        # Drawing it adds its pictures, and a zip takes one file at a time.
        with scratch() as drawn:
            drawn.write(opening.encode())
            drawn.writelines(self._as_xhtml(piece).encode() for piece in leaf.pieces())
            drawn.write(closing.encode())
            drawn.seek(0)
            with self.archive.open(f"book/{leaf.name}.xhtml", "w") as packed:
                shutil.copyfileobj(drawn, packed)

    def _draw(self, template: str, **context: object) -> str:
        context |= {"book": self.book, "campaign": self.campaign, "language": self.campaign.language or get_language()}
        return _NOT_IN_XML.sub("", render_to_string(f"epub/{template}", context))

    def _as_xhtml(self, fragment: str) -> str:
        root = html.fragment_fromstring(_NOT_IN_XML.sub("", fragment), create_parent="div")
        for element in root.xpath(" | ".join(_LEFT_OUT)):
            element.drop_tree()
        # On a page, only styles keep these apart from their neighbours.
        for element in root.xpath('//span[@class="roll"]//*'):
            element.tail = f" {element.tail or ''}"
        for tag in root.xpath('//span[starts-with(@class, "tag")]'):
            tag.text = f"({tag.text})"
        for element in root.iter(*_UNFOLDED):
            element.classes.add(element.tag)
            element.tag = _UNFOLDED[element.tag]
            element.attrib.pop("open", None)
        for picture in list(root.iter("img")):
            found = re.fullmatch(markup.UPLOAD, picture.get("src", ""))
            if name := found and self._picture(found[1]):
                picture.attrib.update({"src": name, "alt": picture.get("alt", "")})
            else:
                picture.drop_tree()
        for link in list(root.iter("a")):
            if target := self._target(link.get("href", "")):
                link.set("href", target)
            else:
                link.drop_tag()
        return str(etree.tostring(root, encoding="unicode"))

    def _picture(self, uid: str) -> str:
        """Adds a picture, once, and gives its file's name. Empty if the reader may not see it."""
        name = f"i{uid}.jpg"
        if uid not in self.pictures:
            self.pictures[uid] = False
            # A stored picture that is damaged must not keep anyone from their book.
            with suppress(UnidentifiedImageError):
                if picture := self.book.picture(uid):
                    self.archive.writestr(f"book/{name}", _as_jpeg(picture), zipfile.ZIP_STORED)
                    self.pictures[uid] = True
        return name if self.pictures[uid] else ""

    def _target(self, address: str) -> str:
        """Where a link leads from inside the file. Empty for one that no reader could follow."""
        if name := self.book.leaf_at(address):
            return f"{name}.xhtml"
        whole = settings.SITE_URL + address if address.startswith("/") else address
        try:
            parts = urlsplit(whole)
            host = parts.netloc.encode("idna").decode()
        except ValueError:
            return ""
        if not (parts.scheme == "mailto" or (parts.scheme in ("http", "https") and _HOST.fullmatch(host))):
            return ""
        path, query, fragment = map(_quoted, (parts.path, parts.query, parts.fragment))
        return parts._replace(netloc=host, path=path, query=query, fragment=fragment).geturl()


def _quoted(part: str) -> str:
    return quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", part), safe="%/:@!$&'()*+,;=?")


def _as_jpeg(picture: bytes) -> bytes:
    """A stored picture on white, since many e-readers lack WebP. An animation keeps its first frame."""
    with Image.open(io.BytesIO(picture)) as opened:
        layer = opened.convert("RGBA")
    paper = Image.new("RGB", layer.size, "white")
    paper.paste(layer, mask=layer)
    paper.save(written := io.BytesIO(), "JPEG", quality=85)
    return written.getvalue()
