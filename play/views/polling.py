"""Bringing an open page of a thread up to date."""

from django.http import Http404, HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from campaigns import timeline
from campaigns.models import Entry, Scene
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from play.views.thread_page import state_of_play, watch_of
from threads import reading, watching
from threads.blocks import Thread
from threads.paging import entries_for
from threads.stage import stage
from threads.watching import Watch

MAX_WATCHED = 8 * timeline.PAGE_SIZE
"""The most entries of one page that are compared. A page that has grown past it is told only of changes to its last."""


@campaign_view(spectators=True)
def catch_up(request: HttpRequest, viewer: Viewer, uid: str, watch: Watch) -> HttpResponse:
    """The parts of the page that are out of date, or 204 if none is."""
    scene, fights, bookmark = stage(viewer, uid)
    if watch.closed and viewer.may_post_in(scene):
        # With no composer, nothing typed can be lost.
        return HttpResponseClientRefresh()
    old, new = _entries(viewer, scene, watch)
    play = state_of_play(viewer, scene, fights)
    is_revised = bool(watch.posts) and watch.posts != watching.posts_digest(viewer, old, fights)
    if not (new or is_revised or (watch.play and watch.play != watching.play_digest(play))):
        return HttpResponse(status=204)

    # With nothing old, the page says that nobody has written, which must go too.
    redraws = bool(is_revised or (new and not watch.after))
    drawn = old + new if redraws else new
    if not watch.story:
        reading.mark_read(viewer, bookmark, drawn)
    watched = (old + new)[-MAX_WATCHED:]
    thread = Thread(viewer, drawn, fights)
    response = page(
        request,
        viewer,
        "thread/news.jinja",
        blocks=thread.blocks(),
        lens=thread.lens,
        redraw_from=watch.first if redraws else None,
        last=new[-1] if new else None,
        has_more=len(new) == timeline.PAGE_SIZE,
        story_only=watch.story,
        watch=watch_of(viewer, watched, fights, play, watch),
        **play,
    )
    response["HX-Trigger-After-Settle"] = "news"
    return response


def _entries(viewer: Viewer, scene: Scene, watch: Watch) -> tuple[list[Entry], list[Entry]]:
    """The entries that the page has, as they stand, and the next page of those that it lacks."""
    ends = {watch.first, watch.after} - {""}
    # Among all the scene's entries, since an edit may have taken one from this reader.
    numbers = dict(scene.entries.filter(uid__in=ends).values_list("uid", "number"))
    if numbers.keys() != ends:
        raise Http404
    known = numbers.get(watch.after, 0)
    top = numbers.get(watch.first, known + 1)
    visible = entries_for(viewer, scene, watch.story).order_by("number")
    found = list(visible.filter(number__gte=top)[: MAX_WATCHED + timeline.PAGE_SIZE])
    old = [entry for entry in found if entry.number <= known]
    return old, [] if watch.earlier else found[len(old) :][: timeline.PAGE_SIZE]
