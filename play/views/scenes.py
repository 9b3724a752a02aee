"""A scene's thread: its page, and what is new on it."""

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import timeline
from campaigns.models import Entry, Member
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from play.views import writing
from play.views.thread_page import draw_thread, state_of_play
from threads import reading
from threads.blocks import Thread, as_shown
from threads.composer import Composer
from threads.paging import page_for
from threads.stage import stage


@campaign_view(redraws=True, spectators=True, own_repeats=True)
def thread(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    if request.method != "POST":
        return _read(request, viewer, uid)
    if "redraw" in request.POST:
        return writing.preview(request, viewer, uid)
    return writing.send(request, viewer, uid)


def _read(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene, fights, bookmark = stage(viewer, uid, witness=not viewer.is_spectator)
    query = request.GET.dict()
    composer = Composer(viewer, scene, fights[-1] if fights else None, query=query, draft=bookmark.draft)
    shown = page_for(query, viewer, scene, bookmark.read_to)
    if "story" not in query:
        reading.mark_read(viewer, bookmark, shown.entries)
    return draw_thread(request, composer, fights, shown, read_to=bookmark.read_to)


def news(request: HttpRequest, slug: str, uid: str) -> HttpResponse:
    """What is new in a scene since an entry.

    Pages poll this, so the usual answer, that the reader's entry is still the last, takes one query.
    """
    later = Entry.objects.filter(scene=OuterRef("scene"), number__gt=OuterRef("number"))
    mine = Member.objects.filter(user=request.user.pk or 0, removed=False, campaign__slug=slug).values("campaign")
    after = request.GET.get("after", "").replace("\0", "")
    if Entry.objects.filter(~Exists(later), uid=after, scene__uid=uid, scene__campaign__in=mine).exists():
        return HttpResponse(status=204)
    return _news(request, slug, uid=uid, after=after)


@campaign_view(spectators=True)
def _news(request: HttpRequest, viewer: Viewer, uid: str, after: str) -> HttpResponse:
    scene, fights, bookmark = stage(viewer, uid)
    known = get_object_or_404(viewer.entries(scene), uid=after).number if after else 0
    entries = timeline.page_after(as_shown(viewer.entries(scene)), known).entries
    if not entries:
        return HttpResponse(status=204)
    reading.mark_read(viewer, bookmark, entries)
    response = page(
        request,
        viewer,
        "thread/news.html",
        blocks=Thread(viewer, entries, fights).blocks(),
        last=entries[-1],
        **state_of_play(viewer, scene, fights),
    )
    response["HX-Trigger-After-Settle"] = "news"
    return response
