"""The buttons of a poll."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view
from play import commands
from polls.wording import MAX_OPTIONS

_PLACES = {str(place): place for place in range(MAX_OPTIONS)}


@require_POST
@campaign_view()
def vote(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    post = viewer.post(uid)
    if "close" in request.POST:
        result = commands.close_poll(viewer.member, post)
    else:
        result = commands.vote(viewer.member, post, _PLACES.get(request.POST.get("option", ""), -1))
    if isinstance(result, commands.Refusal):
        messages.error(request, result.message)
        return redirect(f"{post.scene.get_absolute_url()}?at={post.uid}#act")
    return redirect(post)
