"""Home, and a campaign's front page and settings."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import addresses
from accounts.models import User
from campaigns import notices
from campaigns.measured_pace import measure
from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from combat.awaited import absence_of
from combat.overview import purchases_waiting_on
from combat.presence import waiting_on
from growth.showing import waiting_purchases
from play import cast
from play.story_list import story_list
from polls.voting import polls_waiting_on
from recruiting import games
from recruiting.waiting import applications_of, applications_waiting_on, has_place_to_offer
from rules_core import registry
from threads.blocks import Notice
from threads.reading import unread
from web.responses import site_origin

FACES_SHOWN = 8
NOTICES_SHOWN = 3
GAMES_ON_WELCOME = 6


def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        readable = games.games_of(list(games.listed().filter(campaign__is_open=True)[:GAMES_ON_WELCOME]))
        return render(request, "play/welcome.html", {"systems": registry.systems().values(), "readable": readable})
    memberships = list(user.memberships.filter(removed=False).select_related("campaign").order_by("-pk"))
    context = {
        "memberships": memberships,
        "tiles": [(member, unread(Viewer(member)).count()) for member in memberships],
        "waiting": waiting_on(memberships),
        "polls": polls_waiting_on(memberships),
        "applications": applications_waiting_on(memberships),
        "own_applications": applications_of(user),
        "purchases": purchases_waiting_on(memberships),
        "stopped": _stopped_scenes(memberships),
        "absences": [(member, absence) for member in memberships if (absence := absence_of(member))],
        "is_gm": any(member.is_gm for member in memberships),
        "must_confirm": settings.SENDS_MAIL and not addresses.is_confirmed(user),
    }
    return render(request, "play/home.html", context)


def _stopped_scenes(memberships: list[Member]) -> list[Scene]:
    """The scenes whose X-card is up, among those that these members may enter."""
    viewers = {member.campaign_id: Viewer(member) for member in memberships}
    stopped = Scene.objects.filter(campaign__in=viewers, is_stopped=True, is_archived=False).select_related("campaign")
    return [scene for scene in stopped.order_by("pk") if viewers[scene.campaign_id].may_enter(scene)]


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
        **({} if viewer.is_spectator else _what_waits(request, viewer)),
    )


def _what_waits(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    seat, shown = [viewer.member], viewer.campaign
    is_alone = viewer.is_gm and not shown.members.filter(removed=False).exclude(pk=viewer.member.pk).exists()
    return {
        "stopped": _stopped_scenes(seat),
        "waiting": [question for question in waiting_on(seat) if viewer.may_enter(question.scene)],
        "polls": polls_waiting_on(seat),
        "told": [] if viewer.is_gm else _unread_news(viewer),
        "purchases": waiting_purchases(shown, purchases_waiting_on(seat)),
        "applications": applications_waiting_on(seat),
        "has_place_to_offer": viewer.is_gm and has_place_to_offer(shown),
        "is_alone": is_alone,
        "invitation_link": _invitation_link(request, viewer) if is_alone else "",
    }


def _unread_news(viewer: Viewer) -> list[Notice]:
    """The latest notices of a page for this player, or of the table going public, that they have yet to reach."""
    unseen = unread(viewer, Entry.Kind.NOTICE).filter(notice__code__in=["page_shown", *games.openings(viewer.campaign)])
    latest = unseen.select_related("scene__campaign").order_by("-pk")[:NOTICES_SHOWN]
    return [Notice(entry, notices.sentence(entry, viewer.lens().name)) for entry in latest]


def _invitation_link(request: HttpRequest, viewer: Viewer) -> str:
    invitation = viewer.campaign.invitations.filter(seat=None).first() if viewer.is_gm else None
    return site_origin(request) + invitation.get_absolute_url() if invitation else ""


@campaign_view()
def campaign_settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(
        request,
        viewer,
        "play/settings.html",
        members=[member for member in viewer.members if not member.removed],
        listing=games.listed().filter(campaign=viewer.campaign).first(),
        invitation_link=_invitation_link(request, viewer),
    )
