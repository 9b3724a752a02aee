"""Which page of a scene an address asks for."""

from collections.abc import Mapping

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns import timeline
from campaigns.models import Entry, Scene
from campaigns.viewer import Viewer
from threads.blocks import as_shown
from threads.stage import last_page


def page_for(query: Mapping[str, str], viewer: Viewer, scene: Scene, read_to: int) -> timeline.Page:
    """The page that `query` names with `start`, `at`, `after`, `unread` or `before`; with none, the last."""

    def entry(parameter: str) -> Entry:
        return get_object_or_404(viewer.entries(scene), uid=query[parameter].replace("\0", ""))

    if query.keys().isdisjoint(("story", "start", "after", "unread", "before")):
        # A new post leads here with `at`.
        last = last_page(viewer, scene)
        if "at" not in query or any(shown.uid == query["at"] for shown in last.entries):
            return last
    visible: QuerySet[Entry] = as_shown(viewer.entries(scene))
    if "story" in query:
        visible = visible.filter(~Q(text=""), kind=Entry.Kind.POST)
    if "start" in query:
        return timeline.page_after(visible, 0)
    if "at" in query:
        return timeline.page_holding(visible, entry("at"))
    if "after" in query:
        return timeline.page_after(visible, entry("after").number)
    if "unread" in query and (first := visible.filter(number__gt=read_to).order_by("number").first()):
        return timeline.page_holding(visible, first)
    return timeline.latest_page(visible, entry("before") if "before" in query else None)
