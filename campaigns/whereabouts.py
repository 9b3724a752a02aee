"""Where, and to whom, something is told that happens to a character outside any scene."""

from django.db.models import Max

from campaigns.appearances import known_to
from campaigns.models import Character, Scene
from rules_core.audience import EVERYONE, GM_ONLY, Audience


def latest_scene_of(character: Character) -> Scene | None:
    """The scene that last moved, among those that the character is in."""
    if character.in_bestiary:
        return None
    scenes = character.campaign.scenes.filter(is_off_topic=False).annotate(last=Max("entries")).exclude(last=None)
    return next((scene for scene in scenes.order_by("-last") if _is_in(character, scene)), None)


def scene_for(character: Character, wanted: Scene | None) -> Scene | None:
    """The scene in which something happened, if the character can be in it. Otherwise their latest."""
    is_anywhere = character.is_npc and not (character.known_in or character.in_bestiary)
    return wanted if wanted and (is_anywhere or _is_in(character, wanted)) else latest_scene_of(character)


def _is_in(character: Character, scene: Scene) -> bool:
    if character.known_in:
        return scene.uid in character.known_in
    readers = Audience.parse(scene.audience)
    if readers.is_everyone or character.uid in readers.ids:
        return True
    return character.is_npc and scene.entries.filter(character=character).exists()


def who_knows(character: Character, scene: Scene) -> Audience:
    if character.hidden:
        return GM_ONLY
    return known_to(character, scene) if character.known_in else EVERYONE
