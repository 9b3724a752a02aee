"""All that one member may see of a campaign, in the order of a book, and as one HTML file that needs nothing else."""

import base64
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from campaigns.chapters import outline
from campaigns.covers import drawn_cover
from campaigns.models import Entry, Scene
from campaigns.viewer import Viewer, readable_by
from campaigns.writing import markup, uploads
from growth.showing import for_the_book
from jobs.progress import UNWATCHED, Progress
from lore import reading
from lore.links import Links
from lore.models import Page
from play import cast
from threads.blocks import Thread, as_shown

_STYLES = ("css/prose.css", "css/page.css", "css/thread.css", "css/results.css", "css/book.css")
_AT_A_TIME = 200
_LEAVES_GO_HERE = "<!-- leaves -->"


@dataclass(frozen=True)
class Leaf:
    """A stretch of the book that starts on a new page."""

    name: str
    """Its anchor, or in an EPUB, its file."""
    title: str
    pieces: Callable[[], Iterable[str]]
    """Draws its HTML, in pieces that each close their own tags. A whole book would not fit in memory."""


@dataclass(frozen=True)
class Division:
    """A chapter, the cast or the pages. With no title, its leaves stand by themselves."""

    title: str
    leaves: list[Leaf]


class Book:
    """Pictures are left in its HTML by their addresses on the site. `picture` gives those that its reader may see."""

    def __init__(self, viewer: Viewer, progress: Progress = UNWATCHED) -> None:
        self.viewer, self.campaign = viewer, viewer.campaign
        entries = Entry.objects.filter(readable_by(viewer.reader), scene__in=viewer.scenes())
        self._count_drawn = progress.counter(entries.count())
        self._shown = {self.campaign.cover}
        """The pictures that are in no text: the cover, and those of the scenes and characters drawn so far."""

    @cached_property
    def divisions(self) -> list[Division]:
        viewer = self.viewer
        divisions = [Division(part.heading, self._scenes(part.scenes, part.heading)) for part in outline(viewer)]
        divisions += [Division("", self._cast()), Division(_("Pages"), self._pages())]
        divisions.append(Division("", self._scenes(list(viewer.scenes().filter(is_off_topic=True)))))
        return [division for division in divisions if division.leaves]

    @property
    def leaves(self) -> list[Leaf]:
        return [leaf for division in self.divisions for leaf in division.leaves]

    def picture(self, uid: str) -> bytes | None:
        is_shown = uid in self._shown or reading.shows_image(self.viewer, uid)
        return uploads.read(self.campaign, uid) if is_shown else None

    def address_of(self, uid: str) -> str:
        """The address of a cover, a portrait or a scene's picture. Empty with none."""
        self._shown.add(uid)
        return uploads.address(self.campaign, uid) if uid else ""

    def leaf_at(self, address: str) -> str:
        """The name of the leaf that an address on the site leads to. Empty if the book lacks it."""
        found = re.fullmatch(rf"/c/{re.escape(self.campaign.slug)}/(?:(s)|(p)ages)/(\w+)/", address)
        name = "".join(found.groups("")) if found else ""
        return name if name in self._names else ""

    @cached_property
    def _names(self) -> set[str]:
        return {leaf.name for leaf in self.leaves}

    def _draw(self, template: str, title: str, **context: object) -> list[str]:
        return [render_to_string(f"book/{template}.html", {"campaign": self.campaign, "title": title, **context})]

    def _scenes(self, scenes: list[Scene], heading: str = "") -> list[Leaf]:
        told = [scene for scene in scenes if self.viewer.entries(scene).exists()]
        return [
            Leaf(f"s{scene.uid}", str(scene), partial(self._draw_scene, scene, "" if at else heading))
            for at, scene in enumerate(told)
        ]

    def _draw_scene(self, scene: Scene, heading: str) -> Iterator[str]:
        yield from self._draw("scene", str(scene), picture=self.address_of(scene.picture), heading=heading)
        fights, last = list(scene.fights.all()), -1
        entries = as_shown(self.viewer.entries(scene)).order_by("number")
        while batch := list(entries.filter(number__gt=last)[:_AT_A_TIME]):
            yield from self._draw("entries", "", thread=Thread(self.viewer, batch, fights))
            self._count_drawn(len(batch))
            last = batch[-1].number

    def _cast(self) -> list[Leaf]:
        viewer, campaign = self.viewer, self.campaign
        notes = dict(viewer.member.notes.values_list("character", "text")) if not viewer.is_passive else {}
        figures = cast.figures(viewer)
        # A creature of a past fight is in the book only for the sake of the reader's note on it.
        figures += [cast.Figure(each, "", False) for each in viewer.cast if each.is_spent and notes.get(each.pk)]
        rows = []
        for figure in figures:
            character = figure.character
            show = campaign.system.sheets.show_sheet
            sheet = show(character.sheet, campaign.rules) if viewer.controls(character) else ()
            panels = (*sheet, *for_the_book(viewer, character)) if character.has_sheet else ()
            rows.append((figure, self.address_of(character.portrait), panels, notes.get(character.pk)))
        return [Leaf("cast", _("Cast"), partial(self._draw, "cast", _("Cast"), rows=rows))] if rows else []

    def _pages(self) -> list[Leaf]:
        links, pages = Links(self.viewer), reading.pages_for(self.viewer).prefetch_related("attachments")
        return [
            Leaf(f"p{page.uid}", page.title, partial(self._draw_page, page, links))
            for _kind, group in reading.by_kind(pages)
            for page in group
        ]

    def _draw_page(self, page: Page, links: Links) -> list[str]:
        return self._draw("page", page.title, page=page, html=links.draw(page.html))


def read_styles(*names: str) -> str:
    return "\n".join(Path(str(finders.find(name))).read_text("utf-8") for name in names)


def write(viewer: Viewer) -> str:
    """The whole book in memory. `write_to` suits a long one."""
    write_to(viewer, file := io.BytesIO())
    return file.getvalue().decode()


def write_to(viewer: Viewer, file: IO[bytes], progress: Progress = UNWATCHED) -> None:
    book = Book(viewer, progress)
    for piece in _pieces(book):
        html = re.sub(r'(?<=<a href=")/[^"]*', lambda found: _within(book, found[0]), piece)
        # The odd parts are the ids of pictures.
        for at, part in enumerate(re.split(f'(?<=<img src="){markup.UPLOAD}', html)):
            file.write(_embedded(book, part) if at % 2 else part.encode())


def _pieces(book: Book) -> Iterator[str]:
    campaign = book.campaign
    mood = [f"css/moods/{campaign.mood}.css"] if campaign.mood else []
    context = {
        "book": book,
        "campaign": campaign,
        "cover": book.address_of(campaign.cover),
        "drawn_cover": drawn_cover(campaign),
        "styles": mark_safe(read_styles("css/tokens.css", *mood, *_STYLES)),
    }
    opening, closing = render_to_string("play/book.html", context).split(_LEAVES_GO_HERE)
    yield opening
    for leaf in book.leaves:
        yield f'<section class="leaf" id="{leaf.name}">'
        yield from leaf.pieces()
        yield "</section>"
    yield closing


def _within(book: Book, address: str) -> str:
    return f"#{name}" if (name := book.leaf_at(address)) else settings.SITE_URL + address


def _embedded(book: Book, uid: str) -> bytes:
    picture = book.picture(uid)
    return b"data:image/webp;base64," + base64.b64encode(picture) if picture else b""
