"""Writing under a thread: previewing a post, sending it, and keeping its draft."""

from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from campaigns.writing import uploads, whispers
from dice import seals
from play import commands, form_adapters
from play.views.thread_page import draw_thread
from threads import drafts
from threads.composer import Composer
from threads.post_form import PostForm
from threads.stage import last_page, stage
from web.form_tokens import token_of


def preview(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """The form drawn again, or the part of it that htmx asks for. It writes nothing."""
    scene, fights, _bookmark = stage(viewer, uid)
    composer = Composer(viewer, scene, fights[-1] if fights else None, request.POST, request.FILES)
    composer.redraw(request.POST["redraw"])
    if part := request.headers.get("HX-Target"):
        fragment = part if part in ("odds", "preview") else "composer_options"
        return page(request, viewer, f"thread/{fragment}.html", scene=scene, composer=composer)
    return draw_thread(request, composer, fights, last_page(viewer, scene))


def send(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene, fights, bookmark = stage(viewer, uid)
    # The token is of the form as it came, since a picture gets a new id each time.
    token = token_of(request.POST)
    # The command would know a repeat too, but only after its picture had been stored again.
    if request.FILES and (earlier := commands.earlier_post(viewer.member, scene, token)):
        return redirect(earlier.post)
    composer = Composer(viewer, scene, fights[-1] if fights else None, *_with_picture(request, viewer))
    posted = form_adapters.submit(composer, token)
    if posted is None:
        return draw_thread(request, composer, fights, last_page(viewer, scene), refused=True)
    response = redirect(posted.post)
    if posted.is_repeat:
        return response
    if bookmark.draft:
        drafts.keep_draft(viewer, scene)
    if posted.was_overtaken:
        messages.info(request, _("Others posted while you were writing. Their posts are above yours."))
    # Tells the next page that the browser's copy of the draft was posted.
    response.set_cookie("posted", quote(request.POST.get("token", "")[:40]), max_age=60, samesite="Lax")
    return response


def _with_picture(request: HttpRequest, viewer: Viewer) -> tuple[Any, Any]:
    """The form's data and files. A good picture becomes a tag in the text at once, so that a refusal keeps it."""
    try:
        picture = PostForm.base_fields["picture"].clean(request.FILES.get("picture"))
    except ValidationError:
        return request.POST, request.FILES
    data = request.POST.copy()
    if picture:
        address = reverse("image", args=[viewer.campaign.slug, uploads.store(viewer.member, picture)])
        data["text"] = whispers.with_ending(data.get("text", ""), f"[img]{address}[/img]")
    return data, None


@require_POST
@campaign_view()
def draft(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    drafts.keep_draft(viewer, viewer.scene(uid), request.POST)
    return HttpResponse(status=204)


@require_POST
@campaign_view()
def seal(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """A seal for a browser. The server commits to a seed here, before the browser draws its nonce."""
    ledger = viewer.campaign.ledger
    sealed = seals.seal_for(ledger, viewer.member.uid, viewer.scene(uid).uid)
    record = ledger.records.get(ref=sealed.ref)
    return JsonResponse({"id": record.ref, "body": record.body, "sig": record.sig, "key": ledger.key})
