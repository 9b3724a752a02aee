"""Changes to a campaign's scenes."""

from collections.abc import Sequence

from django.db.models import Max

from campaigns.locking import needs_lock
from campaigns.models import Campaign, Scene
from campaigns.scene_past import keep_past, loses_readers, newcomers_to, note_readers, share_past
from rules_core.audience import EVERYONE, Audience


@needs_lock
def open_scene(campaign: Campaign, title: str, only_for: Sequence[str] = ()) -> Scene:
    audience = Audience.of(only_for) if only_for else EVERYONE
    return campaign.scenes.create(
        title=title, audience=str(audience), position=(campaign.scenes.aggregate(top=Max("position"))["top"] or 0) + 1
    )


@needs_lock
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


@needs_lock
def edit_scene(
    scene: Scene, title: str, audience: Audience, *, is_locked: bool, is_archived: bool, shares_past: bool = True
) -> None:
    """Changes a scene's settings. `shares_past` says whether new readers get what was said before they came."""
    if loses_readers(scene, audience):
        note_readers(scene)
    if newcomers := newcomers_to(scene, audience):
        if shares_past:
            share_past(scene, newcomers)
        else:
            keep_past(scene)
    scene.title, scene.audience = title, str(audience)
    scene.is_locked, scene.is_archived = is_locked, is_archived
    scene.save(update_fields=["title", "audience", "is_locked", "is_archived"])
