"""Creatures that only some scenes know of."""

from campaigns.locking import needs_lock
from campaigns.models import Character, Scene
from rules_core.audience import Audience


def first_known_in(scene: Scene) -> str:
    """The `known_in` of a creature that is made for a scene."""
    return "" if Audience.parse(scene.audience).is_everyone else scene.uid


@needs_lock
def appear_in(character: Character, scene: Scene) -> None:
    """Lets a scene's readers know of a character who speaks or fights there."""
    if character.known_in and scene.uid not in character.known_in:
        character.known_in += f" {scene.uid}"
        character.save(update_fields=["known_in"])
