"""Editing a post, its history, and its pictures."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.models import Entry
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from campaigns.views.pictures import store_chosen
from campaigns.writing import posts, uploads
from combat.shown_rolls import ShownRolls
from lore.reading import shows_image
from play.views.writing import to_post
from quotas.limits import OverQuota
from threads import drafts
from threads.blocks import readable_html
from threads.edit_form import as_sent, guarded_form
from threads.post_form import with_pictures
from threads.post_preview import PostPreview

_PARTS = {"readers": "thread/composer_readers.jinja", "other-drafts": "thread/composer_offers.jinja"}
"""The template for each part of the form that htmx may ask for, by the part's id."""


@campaign_view(redraws=True)
def edit(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    post = viewer.post(uid)
    is_sent = request.method == "POST"
    if not viewer.wrote(post) or (post.is_hidden and not is_sent):
        raise Http404
    bookmark = drafts.bookmark_in(viewer, post.scene)
    stored = drafts.stored_drafts(bookmark, post)
    if request.POST.get("discard") and "redraw" not in request.POST:
        drafts.store_drafts(viewer, bookmark, stored.without(request.POST), post)
        return redirect(request.path)

    sent = drafts.answer_offer(viewer, stored, request.POST) if is_sent else None
    is_saving = is_sent and "redraw" not in request.POST
    sent, picture_fault = _with_pictures(request, viewer, sent) if request.FILES else (sent, "")
    resumed = as_sent(stored.current) if stored.current and not is_sent else None
    form = guarded_form(viewer, post, sent or resumed)
    if picture_fault:
        form.add_error("picture", picture_fault)
    closed = _why_closed(viewer, post)
    if is_saving and form.is_valid() and not closed:
        try:
            if form.differs_from_post(form.data):
                posts.rewrite_post(post, form.written, form.audience)
        except OverQuota as refusal:
            form.add_error(None, refusal)
        else:
            drafts.store_drafts(viewer, bookmark, stored.without(sent), post)
            return to_post(request, post)

    template = _PARTS.get(request.headers.get("HX-Target", ""), "thread/edit.html")
    return page(
        request,
        viewer,
        template,
        is_saving,
        form=form,
        post=post,
        closed=closed,
        is_resumed=resumed is not None,
        previewing=request.POST.get("redraw") == "preview",
        post_preview=PostPreview(viewer, post.scene, post.character, form.written, form.audience),
        draft_page=drafts.DraftPage(stored, sent),
    )


def _with_pictures(request: HttpRequest, viewer: Viewer, sent: Any) -> tuple[Any, str]:
    """An edit's data with its new pictures stored and in its text, or else the reason why they are not."""
    if "redraw" in request.POST:
        return sent, _("A preview keeps no picture. Choose it again before you post.")
    try:
        stored = store_chosen(viewer, request.FILES)
    except ValidationError as error:
        return sent, error.messages[0]
    sent = sent.copy()
    sent["text"] = with_pictures(sent.get("text", ""), stored, viewer.campaign)
    return sent, ""


def _why_closed(viewer: Viewer, post: Entry) -> str:
    """Why its writer cannot edit a post just now. Empty if they can."""
    if post.is_hidden:
        return _("The GM has hidden this post, so it cannot be edited. Your text is still below.")
    if viewer.may_post_in(post.scene):
        return ""
    if post.scene.is_stopped:
        return _("The X-card is raised, so no edit can be saved until the scene goes on. Your text is still below.")
    return _("This scene is closed, so its posts cannot be edited. Your text is still below.")


@campaign_view(spectators=True)
def history(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    post = viewer.post(uid)
    if post.is_hidden and not viewer.is_gm:
        raise Http404
    earlier = [revision for revision in post.revisions.order_by("-pk") if viewer.may_read(revision.audience)]
    rolls = ShownRolls(viewer, [post])
    versions = []
    for revision in earlier:
        story = readable_html(viewer, revision.html, revision.parts, post.character, post.author)
        revision.notes_html = rolls.in_words(post, revision.notes_html)
        versions.append((revision, rolls.in_words(post, story)))
    return page(request, viewer, "thread/history.html", post=post, versions=versions)


@campaign_view(spectators=True)
def image(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    if len(uid) != 32 or not shows_image(viewer, uid):
        raise Http404
    picture: HttpResponse = uploads.response(viewer.campaign, uid)
    return picture
