"""Changes to a campaign's scenes."""

from collections.abc import Sequence

from django.db.models import Max

from campaigns.models import Campaign, Scene
from rules_core.audience import EVERYONE, Audience


def open_scene(campaign: Campaign, title: str, only_for: Sequence[str] = ()) -> Scene:
    audience = Audience.of(only_for) if only_for else EVERYONE
    return campaign.scenes.create(
        title=title, audience=str(audience), position=(campaign.scenes.aggregate(top=Max("position"))["top"] or 0) + 1
    )


def move_scene(scene: Scene, *, up: bool) -> None:
    scenes = list(
        scene.campaign.scenes.filter(is_archived=scene.is_archived, is_off_topic=False).order_by("position", "pk")
    )
    if scene not in scenes:
        return
    at = scenes.index(scene)
    scenes.insert(max(0, at + (1 if up else -1)), scenes.pop(at))
    for position, each in enumerate(scenes):
        each.position = position
    Scene.objects.bulk_update(scenes, ["position"])
