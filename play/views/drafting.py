"""Saving the draft of a post or of an edit, for the script of its form."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.models import Entry, Scene
from campaigns.viewer import Viewer
from combat import narration
from combat.models import Fight
from play import commands, form_adapters
from threads import drafts
from threads.composer import NARRATE
from threads.edit_form import EditForm
from threads.stage import stage
from web.text import clean_prose


def save_draft(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Saves what a form holds. With `?edit=` it is a post's edit, and with `?ask` nothing is saved.

    The answer's `Draft-State` is `posted` if the form's writing has been posted, `clash` if another page has a
    different text, and otherwise `ok`. `Draft-Picture` is the id of a picture that came with it.
    """
    scene, fights, bookmark = stage(viewer, uid)
    edited = _edited_post(request, viewer, scene)
    stored = drafts.stored_drafts(bookmark, edited)
    sent: Any = request.POST

    # A save can arrive after the post, and must not bring its text back.
    if _is_posted(request, viewer, scene, edited):
        if "ask" not in request.GET:
            drafts.store_drafts(viewer, bookmark, stored.without(sent), edited)
        return _answer("posted")
    if "ask" not in request.GET:
        try:
            sent = form_adapters.with_picture_stored(viewer, sent, request.FILES)
        except ValidationError as error:
            return HttpResponse(error.messages[0], content_type="text/plain; charset=utf-8", status=422)
        if fights and viewer.is_gm and not edited:
            sent = _with_told(sent, stored.current, fights[-1])
        drafts.store_drafts(viewer, bookmark, stored.with_saved(sent), edited)

    response = _answer("clash" if stored.without(sent).all else "ok")
    if request.FILES:
        response["Draft-Picture"] = sent.get("attached", "")
    return response


def _with_told(sent: Any, earlier: drafts.Draft, fight: Fight) -> Any:
    """A narration that does not say which results it tells is taken to tell those that stood when it was begun."""
    if sent.get("told") or sent.get("action", NARRATE) != NARRATE:
        return sent
    sent = sent.copy()
    sent["told"] = earlier.get("told") or narration.fingerprint(fight, fight.state())
    return sent


def _answer(state: str) -> HttpResponse:
    return HttpResponse(status=204, headers={"Draft-State": state})


def _edited_post(request: HttpRequest, viewer: Viewer, scene: Scene) -> Entry | None:
    if "edit" not in request.GET:
        return None
    uid = request.GET["edit"]
    post = viewer.post(uid) if uid.isalnum() else None
    if post is None or not viewer.wrote(post) or post.scene != scene:
        raise Http404
    return post


def _is_posted(request: HttpRequest, viewer: Viewer, scene: Scene, edited: Entry | None) -> bool:
    sent = request.POST
    if edited:
        return not EditForm(viewer, edited, sent).differs_from_post(sent)
    if commands.earlier_post(viewer.member, scene, form_adapters.token_of_post(sent, request.FILES)):
        return True
    text, notes = clean_prose(sent.get("text", "")), clean_prose(sent.get("notes", ""))
    if "seen" not in sent or not (text or notes or request.FILES):
        return False
    later = _own_posts_after(viewer, scene, sent["seen"])
    return any(post.text.startswith(text) and post.notes.startswith(notes) for post in later)


def _own_posts_after(viewer: Viewer, scene: Scene, seen: str) -> list[Entry]:
    """The member's latest posts that a page does not show, since they follow the entry `seen`."""
    last_seen = viewer.entries(scene).filter(uid=seen).first() if seen.isalnum() else None
    later = scene.entries.filter(author=viewer.member, number__gt=last_seen.number if last_seen else 0)
    return list(later.order_by("-number")[:5])
