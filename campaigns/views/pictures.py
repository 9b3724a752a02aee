"""A campaign's own pictures, and those that are pasted into an editor."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.datastructures import MultiValueDict

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view
from campaigns.writing import uploads
from campaigns.writing.images import PicturesField


@campaign_view(spectators=True)
def cover(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    picture: HttpResponse = uploads.response(viewer.campaign, viewer.campaign.cover)
    return picture


@campaign_view(spectators=True)
def scene_picture(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    picture: HttpResponse = uploads.response(viewer.campaign, viewer.scene(uid).picture)
    return picture


def store_chosen(viewer: Viewer, files: Any) -> list[str]:
    """Stores the pictures in a form's `picture` box, and gives their ids.

    Raises `ValidationError`, and stores none, if any is bad or their sender has no room for them.
    """
    chosen = files.getlist("picture") if isinstance(files, MultiValueDict) else files.get("picture")
    return uploads.store_all(viewer.member, PicturesField().clean(chosen))


def store_pasted(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The answer that `editor/pictures.js` expects: the markup that shows the pictures, or why they are refused."""
    if viewer.is_passive:
        raise Http404
    try:
        stored = store_chosen(viewer, request.FILES)
    except ValidationError as error:
        return JsonResponse({"error": error.messages[0]}, status=422)
    return JsonResponse({"markup": "\n".join(uploads.tag(viewer.campaign, uid) for uid in stored)})
