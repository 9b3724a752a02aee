"""A scene's thread: its page, and what is new on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import get_language

from campaigns import bookmarks, timeline
from campaigns.models import Entry
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from play.views import polling, writing
from play.views.thread_page import draw_thread
from threads import reading, watching
from threads.blocks import Thread
from threads.composer import Composer
from threads.paging import page_for
from threads.stage import stage
from web.translating import in_language


@campaign_view(redraws=True, spectators=True, own_repeats=True)
def thread(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    if request.method != "POST":
        with in_language(get_language()):
            return _read(request, viewer, uid)
    if "redraw" in request.POST:
        return writing.preview(request, viewer, uid)
    if "skip_to" in request.POST:
        return _skip(request, viewer, uid)
    if "shown" in request.POST or "not_shown" in request.POST:
        return _correct_marks(request, viewer, uid)
    return writing.send(request, viewer, uid)


def _read(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene, fights, bookmark = stage(viewer, uid, witness=not viewer.is_spectator)
    query = request.GET.dict()
    if "unread" in query and (first := reading.unread_in(viewer, bookmark).first()):
        # To an address of its own, or reloading would go on to the next unread page.
        return redirect(f"{scene.get_absolute_url()}?at={first.uid}#unread")
    composer = Composer(viewer, scene, fights[-1] if fights else None, query=query, draft=bookmark.draft)
    shown = page_for(query, viewer, scene, bookmark)
    # The story alone leaves out a post's notes and dice.
    if "story" not in query and _is_looked_at(request):
        reading.mark_read(viewer, bookmark, shown.entries)
    return draw_thread(request, composer, fights, shown, bookmark=bookmark)


def _is_looked_at(request: HttpRequest) -> bool:
    """False when a browser only checks a link, or fetches a page in case it is wanted."""
    return request.method == "GET" and "prefetch" not in request.headers.get("Sec-Purpose", "")


def _skip(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene, _fights, bookmark = stage(viewer, uid)
    entry = get_object_or_404(viewer.entries(scene), uid=request.POST["skip_to"].replace("\0", ""))
    reading.mark_read_up_to(viewer, bookmark, entry)
    return redirect(entry)


def _correct_marks(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """For a page that was opened in a background tab. It takes its marks back, and makes them once it is seen."""
    scene, _fights, bookmark = stage(viewer, uid)

    def listed(box: str) -> list[Entry]:
        uids = [each for each in request.POST.get(box, "").split() if each.isalnum()]
        return list(viewer.entries(scene).filter(uid__in=uids[: timeline.PAGE_SIZE]))

    if shown := listed("shown"):
        reading.mark_read(viewer, bookmark, shown)
    if not_shown := listed("not_shown"):
        bookmarks.mark_unread(viewer.member, scene, [entry.number for entry in not_shown])
    return HttpResponse(status=204)


def news(request: HttpRequest, slug: str, uid: str) -> HttpResponse:
    """What has changed in a scene since a page was drawn.

    Pages poll this, so the usual answer, that nothing has, takes one query unless someone is awaited.
    """
    watch = watching.Watch.read(request.GET.dict())
    if watching.is_quiet(watch, request.user.pk or 0, slug, uid):
        return HttpResponse(status=204)
    return polling.catch_up(request, slug, uid=uid, watch=watch)


@campaign_view(spectators=True)
def results(request: HttpRequest, viewer: Viewer, uid: str, first: str, last: str) -> HttpResponse:
    """One run of results, whole, to take the place of its brief recap in an open page."""
    scene, fights, _bookmark = stage(viewer, uid)
    visible = viewer.entries(scene).filter(kind=Entry.Kind.RESULTS)
    span = [get_object_or_404(visible, uid=end).number for end in (first, last)]
    entries = list(visible.filter(number__range=span).order_by("number")[: timeline.PAGE_SIZE])
    thread = Thread(viewer, entries, fights)
    return page(
        request, viewer, "thread/blocks.jinja", scene=scene, blocks=thread.blocks(), lens=thread.lens, unfolded=True
    )
