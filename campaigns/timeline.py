"""Adding to a scene's timeline, under the campaign's lock, and reading it a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, QuerySet

from campaigns import markup
from campaigns.models import Character, Entry, Member, Scene
from rules_core.audience import EVERYONE, Audience

PAGE_SIZE = 25


def append(scene: Scene, kind: Entry.Kind, audience: Audience, **fields: Any) -> Entry:
    last = scene.entries.aggregate(last=Max("number"))["last"] or 0
    return scene.entries.create(number=last + 1, kind=kind, audience=str(audience), **fields)


def write_post(
    scene: Scene,
    author: Member,
    character: Character | None,
    text: str,
    notes: str = "",
    recipients: Iterable[str] = (),
    reply_to: Entry | None = None,
) -> Entry:
    """With recipients, it is read only by them, the speaker and the GM."""
    readers = set(recipients)
    speaker = [author.uid, *([character.uid] if character else [])]
    audience = Audience.of([*readers, *speaker]) if readers else EVERYONE
    return append(
        scene, Entry.Kind.POST, audience, author=author, character=character, reply_to=reply_to,
        text=text, html=markup.render(text), notes=notes, notes_html=markup.render(notes),
    )  # fmt: skip


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    has_earlier: bool
    has_later: bool


def latest_page(visible: QuerySet[Entry], before: Entry | None = None) -> Page:
    """Pages are cut at an entry, not counted, so a long scene opens as fast as a short one."""
    earlier = visible.filter(number__lt=before.number) if before else visible
    found = list(earlier.order_by("-number")[: PAGE_SIZE + 1])
    return Page(found[:PAGE_SIZE][::-1], len(found) > PAGE_SIZE, before is not None)


def page_after(visible: QuerySet[Entry], number: int) -> Page:
    found = list(visible.filter(number__gt=number).order_by("number")[: PAGE_SIZE + 1])
    has_earlier = number > 0 and visible.filter(number__lte=number).exists()
    return Page(found[:PAGE_SIZE], has_earlier, len(found) > PAGE_SIZE)


def page_holding(visible: QuerySet[Entry], entry: Entry) -> Page:
    latest = latest_page(visible)
    return latest if entry in latest.entries else page_after(visible, entry.number - 1)
