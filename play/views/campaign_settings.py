"""The page that gathers a campaign's settings, and a member's own."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from recruiting import games
from web.responses import site_origin


def invitation_link(request: HttpRequest, viewer: Viewer) -> str:
    invitation = viewer.campaign.invitations.filter(seat=None).first() if viewer.is_gm else None
    return site_origin(request) + invitation.get_absolute_url() if invitation else ""


@campaign_view()
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(
        request,
        viewer,
        "play/settings.html",
        members=[member for member in viewer.members if not member.removed],
        listing=games.listed().filter(campaign=viewer.campaign).first(),
        invitation_link=invitation_link(request, viewer),
    )
