"""All that one member may see of a campaign, in the order of a book, and as one HTML file that needs nothing else."""

import base64
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from campaigns.chapters import outline
from campaigns.covers import drawn_cover
from campaigns.models import Scene
from campaigns.viewer import Viewer
from campaigns.writing import markup, uploads
from growth.showing import for_the_book
from lore import reading
from lore.links import Links
from play import cast
from threads.blocks import Thread, as_shown

_STYLES = ("css/prose.css", "css/page.css", "css/thread.css", "css/results.css", "css/book.css")
_AT_A_TIME = 500


@dataclass(frozen=True)
class Leaf:
    """A stretch of the book that starts on a new page."""

    name: str
    """Its anchor, or in an EPUB, its file."""
    title: str
    html: str


@dataclass(frozen=True)
class Division:
    """A chapter, the cast or the pages. With no title, its leaves stand by themselves."""

    title: str
    leaves: list[Leaf]


class Book:
    """Pictures are left in its HTML by their addresses on the site. `picture` gives those that its reader may see."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.campaign = viewer, viewer.campaign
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

    def _leaf(self, name: str, title: str, template: str, **context: object) -> Leaf:
        html = render_to_string(f"book/{template}.html", {"campaign": self.campaign, "title": title, **context})
        return Leaf(name, title, html)

    def _scenes(self, scenes: list[Scene], heading: str = "") -> list[Leaf]:
        leaves: list[Leaf] = []
        for scene in scenes:
            entries = list(as_shown(self.viewer.entries(scene)).order_by("number"))
            fights = list(scene.fights.all())
            batches = (entries[at : at + _AT_A_TIME] for at in range(0, len(entries), _AT_A_TIME))
            if threads := [Thread(self.viewer, batch, fights) for batch in batches]:
                context = {"picture": self.address_of(scene.picture), "heading": "" if leaves else heading}
                leaves.append(self._leaf(f"s{scene.uid}", str(scene), "scene", threads=threads, **context))
        return leaves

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
        return [self._leaf("cast", _("Cast"), "cast", rows=rows)] if rows else []

    def _pages(self) -> list[Leaf]:
        links, pages = Links(self.viewer), reading.pages_for(self.viewer).prefetch_related("attachments")
        return [
            self._leaf(f"p{page.uid}", page.title, "page", page=page, html=links.draw(page.html))
            for _kind, group in reading.by_kind(pages)
            for page in group
        ]


def read_styles(*names: str) -> str:
    return "\n".join(Path(str(finders.find(name))).read_text("utf-8") for name in names)


def write(viewer: Viewer) -> str:
    book, campaign = Book(viewer), viewer.campaign
    mood = [f"css/moods/{campaign.mood}.css"] if campaign.mood else []
    context = {
        "book": book,
        "campaign": campaign,
        "cover": book.address_of(campaign.cover),
        "drawn_cover": drawn_cover(campaign),
        "styles": mark_safe(read_styles("css/tokens.css", *mood, *_STYLES)),
    }
    html: str = render_to_string("play/book.html", context)
    html = re.sub(r'(?<=<a href=")/[^"]*', lambda found: _within(book, found[0]), html)
    return re.sub(f'(?<=<img src="){markup.UPLOAD}', lambda found: _embedded(book, found[1]), html)


def _within(book: Book, address: str) -> str:
    return f"#{name}" if (name := book.leaf_at(address)) else settings.SITE_URL + address


def _embedded(book: Book, uid: str) -> str:
    picture = book.picture(uid)
    return "data:image/webp;base64," + base64.b64encode(picture).decode() if picture else ""
