"""Writing under a thread: previewing a post, sending it, and keeping its draft."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, cast
from urllib.parse import quote

from csp.decorators import csp_update
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.models import Bookmark, Entry
from campaigns.viewer import Viewer
from campaigns.views.access import View, campaign_view, page
from campaigns.views.pictures import store_pasted
from dice import seals
from play import commands, form_adapters
from play.views.drafting import save_draft
from play.views.thread_page import draw_thread
from threads import drafts
from threads.composer import WITHOUT_DICE, Composer
from threads.stage import last_page, stage

_allow_inline_pictures = cast(Callable[[View], View], csp_update({"img-src": ["'self'", "data:"]}))
_JUST_POSTED = timedelta(minutes=10)
_PARTS = {
    "odds": "thread/new_odds.jinja",
    "preview": "thread/preview.jinja",
    "readers": "thread/composer_readers.jinja",
    "other-drafts": "thread/composer_offers.jinja",
}
"""The template for each part of the form that htmx may ask for, by the part's id."""


@_allow_inline_pictures
def preview(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """The form drawn again, or the part of it that htmx asks for. It writes nothing."""
    scene, fights, bookmark = stage(viewer, uid)
    data = drafts.answer_offer(viewer, drafts.stored_drafts(bookmark), request.POST)
    composer = Composer(viewer, scene, fights[-1] if fights else None, data, request.FILES, draft=bookmark.draft)
    composer.redraw(request.POST["redraw"])
    if part := request.headers.get("HX-Target"):
        template = _PARTS.get(part, "thread/new_options.jinja")
        shared: dict[str, Any] = {"post_preview": composer.post_preview, "draft_page": composer.draft_page}
        return page(request, viewer, template, scene=scene, composer=composer, **shared)
    return draw_thread(request, composer, fights, last_page(viewer, scene))


def send(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene, fights, bookmark = stage(viewer, uid)
    # The token is of the form as it came, since a picture gets a new id each time.
    token = form_adapters.token_of_post(request.POST, request.FILES)
    # The command would know a repeat too, but only after its picture had been stored again.
    if request.FILES and (earlier := commands.earlier_post(viewer.member, scene, token)):
        return to_post(request, earlier.post)
    data, picture_fault = _with_picture(request, viewer)
    composer = Composer(viewer, scene, fights[-1] if fights else None, data, draft=bookmark.draft)
    if picture_fault:
        composer.form.add_error("picture", picture_fault)
    posted = form_adapters.submit(composer, token)
    if posted is None:
        return draw_thread(request, composer, fights, last_page(viewer, scene), refused=True)
    if not posted.is_repeat:
        _drop_draft(viewer, bookmark, data)
    if posted.was_overtaken:
        messages.info(request, _("Others posted while you were writing. Their posts are above yours."))
    return to_post(request, posted.post)


def to_post(request: HttpRequest, post: Entry) -> HttpResponse:
    """The way to a post that was accepted. Its cookie tells the next pages which form that was."""
    response = redirect(post)
    token = quote(request.POST.get("token", "")[:40])
    response.set_cookie("posted", token, max_age=_JUST_POSTED, samesite="Lax")
    return response


def _drop_draft(viewer: Viewer, bookmark: Bookmark, sent: Any) -> None:
    """Drops the draft that was posted. Another page's stays."""
    stored = drafts.stored_drafts(bookmark)
    # A client that does not say which drafts it has shown is taken to have shown the current one.
    rest = stored.without(sent) if "draft_seen" in sent else drafts.Drafts({}, stored.others)
    drafts.store_drafts(viewer, bookmark, rest)


def _with_picture(request: HttpRequest, viewer: Viewer) -> tuple[Any, ValidationError | None]:
    """The form's data, and why its picture is refused. A good one is stored at once, since a file box is not kept."""
    try:
        return form_adapters.with_picture_stored(viewer, request.POST, request.FILES), None
    except ValidationError as error:
        return request.POST, error


@require_POST
@campaign_view(own_repeats=True)
def draft(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    return save_draft(request, viewer, uid)


@require_POST
@campaign_view(redraws=True)
def picture(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Stores a picture that was pasted or dropped, and gives the markup that shows it.

    It changes nothing in the campaign. So the editor sends `redraw`, and nobody waits while it is decoded.
    """
    viewer.scene(uid)
    return store_pasted(request, viewer)


@require_POST
@campaign_view()
def seal(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """A seal for a browser. The server commits to a seed here, before the browser draws its nonce.

    Sent a post's form, it gives in `seals` as many as that post needs. One that has been posted already needs none.
    """
    ledger, scene = viewer.campaign.ledger, viewer.scene(uid)
    if commands.earlier_post(viewer.member, scene, form_adapters.token_of_post(request.POST)):
        return JsonResponse({"seals": [], "is_repeat": True})
    count = _seals_needed(request, viewer, uid) if "text" in request.POST else 1
    sealed = seals.seals_for(ledger, viewer.member.uid, scene.uid, count)
    records = [ledger.records.get(ref=each.ref) for each in sealed]
    signed = [{"id": record.ref, "body": record.body, "sig": record.sig} for record in records]
    return JsonResponse((signed[0] if signed else {}) | {"seals": signed, "key": ledger.key})


def _seals_needed(request: HttpRequest, viewer: Viewer, uid: str) -> int:
    scene, fights, _bookmark = stage(viewer, uid)
    form = Composer(viewer, scene, fights[-1] if fights else None, request.POST).form
    return (request.POST.get("action", "") not in WITHOUT_DICE) + len(form.written.blocks_with_dice)
