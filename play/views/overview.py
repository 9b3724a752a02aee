"""Home, and a campaign's front page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import addresses
from accounts.models import User
from campaigns.measured_pace import measure
from campaigns.viewer import Viewer
from campaigns.viewers import seats_of, viewers_of
from campaigns.views.access import campaign_view, page
from combat.awaited import absence_of
from combat.overview import purchases_waiting_on
from combat.presence import waiting_on
from play import calls, cast
from play.story_list import story_list
from play.views.campaign_settings import invitation_link
from polls.voting import polls_waiting_on
from recruiting import games
from recruiting.waiting import applications_of, applications_waiting_on
from rules_core import registry
from threads.news import count_unread

FACES_SHOWN = 8
GAMES_ON_WELCOME = 6


def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        readable = games.games_of(list(games.listed().filter(campaign__is_open=True)[:GAMES_ON_WELCOME]))
        return render(request, "play/welcome.html", {"systems": registry.systems().values(), "readable": readable})
    memberships = list(seats_of(user).order_by("-pk"))
    unread = count_unread(viewers_of(memberships))
    own_applications = applications_of(user)
    context = {
        "memberships": memberships,
        "tiles": [(member, unread.get(member.campaign_id, 0)) for member in memberships],
        "waiting": waiting_on(memberships),
        "polls": polls_waiting_on(memberships),
        "applications": applications_waiting_on(memberships),
        "own_applications": own_applications,
        "has_offer": any(application.offer for application in own_applications),
        "purchases": purchases_waiting_on(memberships),
        "stopped": calls.stopped_scenes(memberships),
        "absences": [(member, absence) for member in memberships if (absence := absence_of(member))],
        "is_gm": any(member.is_gm for member in memberships),
        "must_confirm": settings.SENDS_MAIL and not addresses.is_confirmed(user),
    }
    return render(request, "play/home.html", context)


@campaign_view(spectators=True)
def campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    shown = viewer.campaign
    in_sight = [each.character for each in cast.figures(viewer) if not (each.is_gone or each.character.hidden)]
    listing = games.listed().filter(campaign=shown).first()
    return page(
        request,
        viewer,
        "play/campaign.html",
        story=story_list(viewer),
        pace=measure([shown])[shown.pk],
        faces=in_sight[:FACES_SHOWN],
        listing=listing,
        invitation_link=invitation_link(request, viewer),
        **({} if viewer.is_spectator else calls.calls_on(viewer)),
    )
