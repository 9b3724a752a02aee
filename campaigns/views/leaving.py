"""Leaving a campaign."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns import seats
from campaigns.models import Member
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page


def leave(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        return _leave(request, slug)
    except Http404:
        # A second tap finds them gone already.
        if Member.objects.filter(campaign__slug=slug, user=request.user.pk or 0, has_left=True).exists():
            return redirect("home")
        raise


@campaign_view(is_way_out=True)
def _leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.member.is_owner or "leave" not in request.POST:
        if viewer.campaign.taken_down_at:
            raise Http404
        return page(request, viewer, "campaigns/leave.html", request.method == "POST")
    seats.leave(viewer.member)
    messages.success(request, _("You have left %(campaign)s.") % {"campaign": viewer.campaign.title})
    return redirect("home")
