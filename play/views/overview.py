"""Home, and a campaign's front page."""

from django.conf import settings
from django.db.models import Exists, Max, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import addresses
from accounts.models import User
from campaigns.models import Member, Scene
from campaigns.viewer import Viewer, readable_by
from campaigns.views.access import campaign_view, page
from combat.awaited import absence_of
from combat.models import Fight
from combat.overview import purchases_waiting_on
from combat.presence import waiting_on
from growth.showing import waiting_purchases
from rules_core import registry
from threads.reading import unread_counts
from web.responses import site_origin


def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        return render(request, "play/welcome.html", {"systems": registry.systems().values()})
    memberships = list(user.memberships.filter(removed=False).select_related("campaign").order_by("-pk"))
    context = {
        "memberships": memberships,
        "waiting": waiting_on(memberships),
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
    scenes = viewer.scenes().annotate(
        latest=Max("entries__created_at", filter=readable_by(viewer.reader, "entries__audience") or None),
        has_fight=Exists(Fight.objects.filter(scene=OuterRef("pk"), is_over=False)),
    )
    cast = sorted(viewer.cast, key=lambda character: character.is_retired)
    counts = unread_counts(viewer)
    members = {m.pk: m for m in viewer.campaign.members.filter(removed=False).select_related("user").order_by("pk")}
    invitation = viewer.campaign.invitations.filter(seat=None).first() if viewer.is_gm else None
    return page(
        request,
        viewer,
        "play/campaign.html",
        scenes=[(s, counts.get(s.pk)) for s in scenes.order_by("is_archived", "is_off_topic", "-position", "-pk")],
        members=members.values(),
        party=[(c, members.get(c.player_id or 0)) for c in cast if not c.is_npc],
        npcs=[c for c in cast if c.is_npc],
        purchases=waiting_purchases(viewer.campaign, purchases_waiting_on([viewer.member])),
        invitation_link=site_origin(request) + invitation.get_absolute_url() if invitation else "",
    )
