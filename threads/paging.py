"""Which page of a scene an address asks for, and what is unread outside it."""

from collections.abc import Mapping

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns import timeline
from campaigns.models import Bookmark, Entry, Scene
from campaigns.viewer import Viewer
from threads import reading
from threads.blocks import as_shown
from threads.stage import last_page


def entries_for(viewer: Viewer, scene: Scene, story_only: bool) -> QuerySet[Entry]:
    """All the entries that one view of a scene pages through."""
    visible = as_shown(viewer.entries(scene))
    return visible.filter(~Q(text=""), kind=Entry.Kind.POST) if story_only else visible


def page_for(query: Mapping[str, str], viewer: Viewer, scene: Scene, bookmark: Bookmark) -> timeline.Page:
    """The page that `query` names with `start`, `at`, `after` or `before`; with none, the last."""

    def entry(parameter: str) -> Entry:
        return get_object_or_404(viewer.entries(scene), uid=query[parameter].replace("\0", ""))

    if query.keys().isdisjoint(("story", "start", "after", "before")):
        # A new post leads here with `at`.
        last = last_page(viewer, scene, bookmark)
        if "at" not in query or any(shown.uid == query["at"] for shown in last.entries):
            return last
    visible = entries_for(viewer, scene, "story" in query)
    if "start" in query:
        return timeline.page_after(visible, 0)
    if "at" in query:
        return timeline.page_holding(visible, entry("at"))
    if "after" in query:
        return timeline.page_after(visible, entry("after").number)
    return timeline.latest_page(visible, entry("before") if "before" in query else None)


def has_unread_before(viewer: Viewer, bookmark: Bookmark, page: timeline.Page) -> bool:
    if viewer.is_passive or not (page.entries and page.has_earlier):
        return False
    top = page.entries[0]
    # `last_page` has already asked.
    if hasattr(top, "first_unread_number"):
        return top.first_unread_number is not None and top.first_unread_number < top.number
    return reading.unread_in(viewer, bookmark).filter(number__lt=top.number).exists()


def count_unread_posts(viewer: Viewer, bookmark: Bookmark, page: timeline.Page) -> int:
    """The unread posts on a page and before it. Counting stops a little past `MAX_COUNTED`."""
    last = page.entries[-1]
    if hasattr(last, "unread_posts"):
        return last.unread_posts or 0
    unread = reading.unread_in(viewer, bookmark).filter(kind=Entry.Kind.POST, number__lte=last.number)
    return unread[: reading.MAX_COUNTED + 2].count()


def has_unread_after(viewer: Viewer, bookmark: Bookmark, page: timeline.Page) -> bool:
    if not (page.entries and page.has_later):
        return False
    return reading.unread_in(viewer, bookmark).filter(number__gt=page.entries[-1].number).exists()
