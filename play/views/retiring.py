"""The page that retires a character, brings it back or deletes it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from play import retiring


@campaign_view()
def retire(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    if not viewer.owns(character):
        raise Http404
    wanted, named = request.POST.get("do"), {"name": character.name}
    why_not, is_used = retiring.why_it_must_stay(character), not retiring.may_delete(viewer.member, character)
    if wanted == "return":
        retiring.set_retired(character, False)
        messages.success(request, _("%(name)s is back in the story.") % named)
        return redirect(character)
    if wanted == "retire" and not why_not:
        retiring.set_retired(character, True)
        messages.success(request, _("%(name)s is retired.") % named)
        return redirect(character)
    if wanted == "delete" and not is_used:
        retiring.delete_character(character)
        messages.success(request, _("%(name)s is deleted.") % named)
        return redirect("cast", viewer.campaign.slug)
    refused = request.method == "POST"
    return page(request, viewer, "characters/retire.html", refused, character=character, why_not=why_not, used=is_used)
