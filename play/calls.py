"""What waits on a member, for the top of their campaign's page."""

from typing import Any

from campaigns import notices
from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer
from campaigns.viewers import viewers_of
from combat.overview import purchases_waiting_on
from combat.presence import waiting_on
from growth.showing import waiting_purchases
from polls.voting import polls_waiting_on
from recruiting import games
from recruiting.waiting import applications_waiting_on, has_place_to_offer
from threads.blocks import Notice
from threads.reading import unread

NOTICES_SHOWN = 3


def calls_on(viewer: Viewer) -> dict[str, Any]:
    """The context of `play/calls.html`."""
    seat, campaign = [viewer.member], viewer.campaign
    return {
        "stopped": stopped_scenes(seat),
        "waiting": [question for question in waiting_on(seat) if viewer.may_enter(question.scene)],
        "polls": polls_waiting_on(seat),
        "told": _unread_news(viewer),
        "purchases": waiting_purchases(campaign, purchases_waiting_on(seat)),
        "applications": applications_waiting_on(seat),
        "has_place_to_offer": viewer.is_gm and has_place_to_offer(campaign),
        "is_alone": viewer.is_gm and sum(not member.removed for member in viewer.members) == 1,
    }


def stopped_scenes(memberships: list[Member]) -> list[Scene]:
    """The scenes whose X-card is up, among those that these members may enter."""
    scenes = Scene.objects.filter(campaign__in=[member.campaign_id for member in memberships])
    stopped = list(scenes.filter(is_stopped=True, is_archived=False).select_related("campaign").order_by("pk"))
    viewers = {viewer.campaign.pk: viewer for viewer in viewers_of(memberships)} if stopped else {}
    return [scene for scene in stopped if viewers[scene.campaign_id].may_enter(scene)]


def _unread_news(viewer: Viewer) -> list[Notice]:
    """The latest unread notices of a vote's end, a page for them, or the table going public."""
    by_the_gm = [] if viewer.is_gm else ["page_shown", *games.openings(viewer.campaign)]
    unseen = unread(viewer, Entry.Kind.NOTICE).filter(notice__code__in=[*notices.POLL_RESULTS, *by_the_gm])
    latest = unseen.select_related("scene__campaign").order_by("-pk")[:NOTICES_SHOWN]
    return [Notice(entry, notices.sentence(entry, viewer.lens().name)) for entry in latest]
