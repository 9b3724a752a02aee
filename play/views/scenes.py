"""The thread."""

from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import timeline
from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from campaigns.writing import uploads, whispers
from combat.models import Fight
from combat.tracker import Tracker
from dice import seals
from play.form_adapters import send
from rules_core.audience import Audience
from threads import reading
from threads.blocks import RoundMark, Thread, as_shown
from threads.composer import Composer
from threads.post_form import PostForm
from threads.stage import last_page, questions_in, stage
from web.phrases import listed


@campaign_view(redraws=True, spectators=True)
def thread(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene, fights, bookmark = stage(viewer, uid, witness=request.method != "POST" and not viewer.is_spectator)
    fight = fights[-1] if fights else None
    if request.method != "POST":
        composer = Composer(viewer, scene, fight, wishes=request.GET.dict(), draft=bookmark.draft)
        shown = _page(request, viewer, scene, bookmark.read_to)
        if "story" not in request.GET:
            reading.mark_read(viewer, bookmark, shown.entries)
        return _show(request, viewer, scene, fights, composer, shown, read_to=bookmark.read_to)
    composer = Composer(viewer, scene, fight, *_with_picture(request, viewer))
    if "redraw" in request.POST:
        composer.redraw(request.POST["redraw"])
        if part := request.headers.get("HX-Target"):
            fragment = part if part in ("odds", "preview") else "composer_options"
            return page(request, viewer, f"thread/{fragment}.html", scene=scene, composer=composer)
    elif sent := send(composer):
        if bookmark.draft:
            reading.keep_draft(viewer, scene)
        if sent.was_overtaken:
            messages.info(request, _("Others posted while you were writing. Their posts are above yours."))
        response = redirect(sent.post)
        # Tells the next page that the browser's copy of the draft was posted.
        response.set_cookie("posted", quote(request.POST.get("token", "")[:40]), max_age=60, samesite="Lax")
        return response
    shown = last_page(viewer, scene)
    return _show(request, viewer, scene, fights, composer, shown, refused="redraw" not in request.POST)


def _with_picture(request: HttpRequest, viewer: Viewer) -> tuple[Any, Any]:
    """A good picture becomes a tag in the text at once, so that a refusal does not lose it. A bad one stays a file."""
    try:
        picture = PostForm.base_fields["picture"].clean(request.FILES.get("picture"))
    except ValidationError:
        return request.POST, request.FILES
    data = request.POST.copy()
    if picture:
        address = reverse("image", args=[viewer.campaign.slug, uploads.store(viewer.member, picture)])
        data["text"] = whispers.with_ending(data.get("text", ""), f"[img]{address}[/img]")
    return data, None


def _show(
    request: HttpRequest, viewer: Viewer, scene: Scene, fights: list[Fight], composer: Composer, shown: timeline.Page,
    refused: bool = False, read_to: int = 0,
) -> HttpResponse:  # fmt: skip
    blocks, story_only = Thread(viewer, shown.entries, fights).blocks(), "story" in request.GET
    unread = (block for block in blocks if block.entry.number > read_to and block.entry.author_id != viewer.member.pk)
    is_for_all = Audience.parse(scene.audience).is_everyone
    present = None if is_for_all else listed(character.name for character in viewer.party_in(scene))
    # All that a block's template reads besides the block.
    outlook = (viewer.campaign.slug, viewer.is_gm, viewer.is_spectator, story_only)
    return page(
        request, viewer, "thread/scene.html", refused, page=shown, blocks=blocks, composer=composer,
        latest=next((block for block in reversed(blocks) if not isinstance(block, RoundMark)), None),
        first_unread=next(unread, None) if read_to else None, present=present,
        last=shown.entries[-1] if shown.entries else None, story_only=story_only, outlook=outlook,
        **_state_of_play(viewer, scene, fights),
    )  # fmt: skip


def _state_of_play(viewer: Viewer, scene: Scene, fights: list[Fight]) -> dict[str, Any]:
    fight = fights[-1] if fights and not fights[-1].is_over else None
    # A page is read without the lock, so a fight may have started since `fights` was.
    questions = [question for question in questions_in(scene) if question.fight_id in (None, fight and fight.pk)]
    for question in questions:
        question.fight = fight if question.fight_id else None
        question.character = next((c for c in viewer.everyone.values() if c.pk == question.character_id), None)
    return {
        "scene": scene,
        "tracker": Tracker(viewer, fight) if fight else None,
        "soonest": next((question for question in questions if question.fight), None),
        "requests": [question for question in questions if not question.fight],
        "dying": [character for character in viewer.cast if viewer.controls(character) and character.is_dying],
    }


def _page(request: HttpRequest, viewer: Viewer, scene: Scene, read_to: int) -> timeline.Page:
    def entry(parameter: str) -> Entry:
        return get_object_or_404(viewer.entries(scene), uid=request.GET[parameter].replace("\0", ""))

    if request.GET.keys().isdisjoint(("story", "start", "after", "unread", "before")):
        # A new post leads here with `at`.
        last = last_page(viewer, scene)
        if "at" not in request.GET or any(shown.uid == request.GET["at"] for shown in last.entries):
            return last
    visible: QuerySet[Entry] = as_shown(viewer.entries(scene))
    if "story" in request.GET:
        visible = visible.filter(~Q(text=""), kind=Entry.Kind.POST)
    if "start" in request.GET:
        return timeline.page_after(visible, 0)
    if "at" in request.GET:
        return timeline.page_holding(visible, entry("at"))
    if "after" in request.GET:
        return timeline.page_after(visible, entry("after").number)
    if "unread" in request.GET and (first := visible.filter(number__gt=read_to).order_by("number").first()):
        return timeline.page_holding(visible, first)
    return timeline.latest_page(visible, entry("before") if "before" in request.GET else None)


def news(request: HttpRequest, slug: str, uid: str) -> HttpResponse:
    """Pages poll this, so the usual answer, that the reader's entry is still the last, takes one query."""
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
        request, viewer, "thread/news.html", blocks=Thread(viewer, entries, fights).blocks(), last=entries[-1],
        **_state_of_play(viewer, scene, fights),
    )  # fmt: skip
    response["HX-Trigger-After-Settle"] = "news"
    return response


@require_POST
@campaign_view()
def draft(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    reading.keep_draft(viewer, viewer.scene(uid), request.POST)
    return HttpResponse(status=204)


@require_POST
@campaign_view()
def seal(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """The server commits to a seed here, before the browser draws its nonce."""
    ledger = viewer.campaign.ledger
    sealed = seals.seal_for(ledger, viewer.member.uid, viewer.scene(uid).uid)
    record = ledger.records.get(ref=sealed.ref)
    return JsonResponse({"id": record.ref, "body": record.body, "sig": record.sig, "key": ledger.key})
