"""Changes to a campaign's scenes."""

from collections.abc import Sequence

from django.db.models import Max

from campaigns.locking import needs_lock
from campaigns.models import Campaign, Chapter, Scene
from campaigns.scene_past import keep_past, loses_readers, newcomers_to, note_readers, share_past
from campaigns.writing import uploads
from rules_core.audience import EVERYONE, Audience


@needs_lock
def open_scene(
    campaign: Campaign,
    title: str,
    only_for: Sequence[str] = (),
    *,
    is_for_gm: bool = False,
    chapter: Chapter | None = None,
) -> Scene:
    audience = Audience.of(only_for) if only_for or is_for_gm else EVERYONE
    position = (campaign.scenes.aggregate(top=Max("position"))["top"] or 0) + 1
    return campaign.scenes.create(title=title, audience=str(audience), position=position, chapter=chapter)


@needs_lock
def place_scene(scene: Scene, chapter: Chapter | None, picture: str) -> None:
    """Sets a scene's chapter, and its picture by id."""
    before = scene.picture
    scene.chapter, scene.picture = chapter, picture
    scene.save(update_fields=["chapter", "picture"])
    uploads.discard_replaced(scene.campaign, before, picture)


@needs_lock
def move_scene(scene: Scene, *, up: bool) -> None:
    """Moves a scene past its neighbour in its chapter. Up is later in the story, since the latest is listed first."""
    scenes = list(scene.campaign.scenes.filter(is_off_topic=False).order_by("position", "pk"))
    if scene not in scenes:
        return
    at = scenes.index(scene)
    ahead = scenes[at + 1 :] if up else scenes[:at][::-1]
    if neighbour := next((each for each in ahead if each.chapter_id == scene.chapter_id), None):
        scenes[scenes.index(neighbour)], scenes[at] = scenes[at], neighbour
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
