"""Viewers for many seats at once. What each would read for itself is read for all of them in one query."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.db.models import Q, QuerySet

from accounts.models import User
from campaigns.models import Character, Member, Scene
from campaigns.viewer import Viewer

_Row = TypeVar("_Row", Character, Member, Scene)


def seats_in_play() -> QuerySet[Member]:
    """The seats whose users may hear of their campaigns: they are not removed, nor the campaign taken down."""
    return Member.objects.filter(removed=False, campaign__taken_down_at=None).select_related("campaign")


def seats_of(user: User) -> QuerySet[Member]:
    return seats_in_play().filter(user=user).select_related("user")


def viewers_of(members: Sequence[Member]) -> list[Viewer]:
    """Viewers who know what they may read, in one query. The members should come with their campaigns."""
    played = Character.objects.filter(Q(player__in=members) | Q(stand_in__in=members))
    in_campaign = _by_campaign(played.only("uid", "campaign", "player", "stand_in"))
    viewers = [Viewer(member) for member in members]
    for viewer in viewers:
        viewer.reader = viewer.reader_for(filter(viewer.plays, in_campaign[viewer.campaign.pk]))
    return viewers


def load_characters(viewers: Sequence[Viewer]) -> None:
    """Fills in `everyone`, for the seats of one user."""
    characters = Character.objects.filter(campaign__in=[viewer.campaign for viewer in viewers])
    in_campaign = _by_campaign(characters.select_related("engagement").order_by("pk"))
    for viewer in viewers:
        viewer.everyone = {character.uid: character for character in in_campaign[viewer.campaign.pk]}
        for character in viewer.everyone.values():
            character.campaign = viewer.campaign


def load_members(viewers: Sequence[Viewer]) -> None:
    """Fills in `members`."""
    members = Member.objects.filter(campaign__in=[viewer.campaign for viewer in viewers])
    in_campaign = _by_campaign(members.select_related("user").order_by("pk"))
    for viewer in viewers:
        viewer.members = in_campaign[viewer.campaign.pk]


def load_scenes(viewers: Sequence[Viewer]) -> dict[Viewer, list[Scene]]:
    """Fills in `scene_uids`, and gives the scenes that each viewer may enter. Only their addresses are loaded."""
    scenes = Scene.objects.filter(campaign__in=[viewer.campaign for viewer in viewers])
    in_campaign = _by_campaign(scenes.only("uid", "campaign", "audience", "is_off_topic"))
    entered = {viewer: list(filter(viewer.may_enter, in_campaign[viewer.campaign.pk])) for viewer in viewers}
    for viewer in viewers:
        viewer.scene_uids = [scene.uid for scene in entered[viewer]]
    return entered


def _by_campaign(rows: Iterable[_Row]) -> dict[int, list[_Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.campaign_id].append(row)
    return grouped
