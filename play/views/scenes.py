"""The thread."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns import timeline
from campaigns.access import campaign_view, page
from campaigns.models import Entry, Scene
from campaigns.viewer import Viewer
from combat.models import Fight
from combat.thread import RoundMark, Thread
from combat.tracker import Tracker
from dice import seals
from play.composer import Composer


def _fights_in(viewer: Viewer, scene: Scene) -> list[Fight]:
    """Oldest first."""
    fights = list(viewer.campaign.fights.filter(scene=scene).order_by("pk"))
    for fight in fights:
        fight.scene = scene
    return fights


@campaign_view(redraws=True)
def thread(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene = viewer.scene(uid)
    fights = _fights_in(viewer, scene)
    fight = fights[-1] if fights else None
    sent = request.POST if request.method == "POST" else None
    composer = Composer(viewer, scene, fight, sent, request.GET.dict())
    redrawing = "redraw" in request.POST
    if redrawing:
        composer.redraw()
    elif sent is not None and (post := composer.submit()):
        response = redirect(post)
        # Tells the next page that the browser's copy of the draft was posted.
        response.set_cookie("posted", request.POST.get("token", "")[:40], max_age=60, samesite="Lax")
        return response
    if redrawing and request.headers.get("HX-Request"):
        fragment = "odds" if request.headers.get("HX-Target") == "odds" else "composer_options"
        return page(request, viewer, f"thread/{fragment}.html", scene=scene, composer=composer)
    shown = _page(request, viewer.entries(scene).select_related("author__user", "action").defer("text", "notes"))
    questions = list(scene.questions.order_by("deadline"))
    for question in questions:
        question.fight = fight if question.fight_id else None
        question.character = next((c for c in viewer.everyone.values() if c.pk == question.character_id), None)
    blocks = Thread(viewer, shown.entries, fights).blocks()
    return page(
        request, viewer, "thread/scene.html", refused=sent is not None and not redrawing,
        scene=scene, page=shown, blocks=blocks, composer=composer,
        latest=next((block for block in reversed(blocks) if not isinstance(block, RoundMark)), None),
        soonest=next((question for question in questions if question.fight), None),
        requests=[question for question in questions if not question.fight],
        tracker=Tracker(viewer, fight) if fight and not fight.is_over else None,
        dying=[character for character in viewer.cast if viewer.controls(character) and character.is_dying],
    )  # fmt: skip


def _page(request: HttpRequest, visible: QuerySet[Entry]) -> timeline.Page:
    def entry(parameter: str) -> Entry:
        return get_object_or_404(visible, uid=request.GET[parameter].replace("\0", ""))

    if request.method == "POST":
        return timeline.latest_page(visible)
    if "start" in request.GET:
        return timeline.page_after(visible, 0)
    if "at" in request.GET:
        return timeline.page_holding(visible, entry("at"))
    if "after" in request.GET:
        return timeline.page_after(visible, entry("after").number)
    return timeline.latest_page(visible, entry("before") if "before" in request.GET else None)


@require_POST
@campaign_view()
def seal(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """The server commits to a seed here, before the browser draws its nonce."""
    ledger = viewer.campaign.ledger
    sealed = seals.seal_for(ledger, viewer.member.uid, viewer.scene(uid).uid)
    record = ledger.records.get(ref=sealed.ref)
    return JsonResponse({"id": record.ref, "body": record.body, "sig": record.sig, "key": ledger.key})
