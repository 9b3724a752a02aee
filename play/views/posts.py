"""Editing a post, its history, and its pictures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.models import Entry
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from campaigns.writing import passages, posts, uploads
from combat.models import Action
from rules_core.audience import Audience
from threads.blocks import readable_html
from threads.post_form import WritingForm, ticks_for


@campaign_view(redraws=True)
def edit(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    post = viewer.post(uid)
    if post.author != viewer.member or post.is_hidden or (post.scene.is_closed and not viewer.is_gm):
        raise Http404
    # Ticks that the blocks imply would turn into a limit on whom the blocks may name.
    is_implied = post.parts and not (post.html or post.notes_html) and _listeners(post) == set(post.audience.split())
    initial = {"text": post.text, "notes": post.notes, "recipients": [] if is_implied else ticks_for(post.audience)}
    form = WritingForm(viewer, post.scene, post.character, request.POST or None, initial=initial)
    is_fixed, is_preview = Action.objects.filter(entry=post).exists(), "redraw" in request.POST
    if is_fixed:
        del form.fields["recipients"]
    if form.is_valid() and not (is_fixed or form.written.text or form.written.notes):
        form.add_error("text", _("Write something, or declare an action."))
    if form.is_valid() and is_fixed and post.parts and form.written.listeners - _listeners(post):
        form.add_error("text", _("This post has a roll, so its whispers cannot gain readers."))
    if is_preview or not form.is_valid():
        shown = readable_html(viewer, form.written.html, form.written.parts, post.character) if is_preview else ""
        return page(
            request,
            viewer,
            "thread/edit.html",
            bool(form.errors),
            form=form,
            post=post,
            is_fixed=is_fixed,
            preview=shown,
        )
    audience = (
        Audience.parse(post.audience)
        if is_fixed
        else posts.audience_for(form.written, form.recipient_ids(), form.voice)
    )
    posts.rewrite_post(post, form.written, audience)
    return redirect(post)


def _listeners(post: Entry) -> set[str]:
    return posts.Written(parts=post.parts).listeners


@campaign_view(spectators=True)
def history(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    post = viewer.post(uid)
    if post.is_hidden and not viewer.is_gm:
        raise Http404
    earlier = [revision for revision in post.revisions.order_by("-pk") if viewer.may_read(revision.audience)]
    versions = [
        (revision, readable_html(viewer, revision.html, revision.parts, post.character)) for revision in earlier
    ]
    return page(request, viewer, "thread/history.html", post=post, versions=versions)


@campaign_view(spectators=True)
def image(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    if len(uid) != 32 or not passages.shows_image(viewer, uid):
        raise Http404
    picture: HttpResponse = uploads.response(viewer.campaign, uid)
    return picture
