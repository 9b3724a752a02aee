"""Adding to a scene's timeline, and reading it a page at a time."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.locking import needs_lock
from campaigns.models import Entry, Scene
from rules_core.audience import Audience

PAGE_SIZE = 25


def last_entry(scene: Scene) -> Entry | None:
    # In SQL, as every post asks this, and building the query would take longer than running it.
    sql = "SELECT id, uid, number FROM campaigns_entry WHERE scene_id = %s ORDER BY number DESC LIMIT 1"
    return next(iter(Entry.objects.raw(sql, [scene.pk])), None)


@needs_lock
def append(scene: Scene, kind: Entry.Kind, audience: Audience, after: Entry | None = None, **fields: Any) -> Entry:
    """Adds an entry at the end of a scene. `after` saves a query for a caller that has just read `last_entry`."""
    last = after or last_entry(scene)
    return scene.entries.create(number=last.number + 1 if last else 1, kind=kind, audience=str(audience), **fields)


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    has_earlier: bool
    has_later: bool


def latest_page(visible: QuerySet[Entry], before: Entry | None = None) -> Page:
    """The last page, or the one that ends before an entry.

    Pages are cut at an entry, not counted, so a long scene opens as fast as a short one.
    """
    earlier = visible.filter(number__lt=before.number) if before else visible
    return page_ending(list(newest(earlier)), has_later=before is not None)


def newest(visible: QuerySet[Entry]) -> QuerySet[Entry]:
    """The newest entries: one more than a page, to learn whether there are earlier ones."""
    return visible.order_by("-number")[: PAGE_SIZE + 1]


def page_ending(newest_first: list[Entry], has_later: bool = False) -> Page:
    return Page(newest_first[:PAGE_SIZE][::-1], len(newest_first) > PAGE_SIZE, has_later)


def page_after(visible: QuerySet[Entry], number: int) -> Page:
    found = list(visible.filter(number__gt=number).order_by("number")[: PAGE_SIZE + 1])
    has_earlier = number > 0 and visible.filter(number__lte=number).exists()
    return Page(found[:PAGE_SIZE], has_earlier, len(found) > PAGE_SIZE)


def page_holding(visible: QuerySet[Entry], entry: Entry) -> Page:
    latest = latest_page(visible)
    return latest if entry in latest.entries else page_after(visible, entry.number - 1)
