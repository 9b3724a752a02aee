"""Creatures that only some scenes know of."""

from campaigns.locking import needs_lock
from campaigns.models import Character, Scene
from rules_core.audience import EVERYONE, Audience


def first_known_in(scene: Scene) -> str:
    """The `known_in` of a creature that is made for a scene."""
    return "" if Audience.parse(scene.audience).is_everyone else scene.uid


def place(scene_uid: str, reader_id: str) -> str:
    """The word of a `known_in` by which one reader knows of a creature in one scene."""
    return scene_uid if reader_id in EVERYONE.ids else f"{scene_uid}:{reader_id}"


def known_to(character: Character, scene: Scene) -> Audience:
    """Those who know of a creature from one scene."""
    places = (word.partition(":") for word in character.known_in.split())
    return Audience.of(reader or str(EVERYONE) for scene_uid, _colon, reader in places if scene_uid == scene.uid)


@needs_lock
def set_known_to(character: Character, scene: Scene, audience: Audience) -> None:
    if audience != known_to(character, scene):
        elsewhere = [word for word in character.known_in.split() if not word.startswith(scene.uid)]
        character.known_in = " ".join([*elsewhere, *(place(scene.uid, reader) for reader in sorted(audience.ids))])
        character.save(update_fields=["known_in"])


@needs_lock
def appear_in(character: Character, scene: Scene, audience: Audience = EVERYONE) -> None:
    """Lets those who read a character speak or fight in a scene know of it."""
    if character.known_in:
        set_known_to(character, scene, Audience(known_to(character, scene).ids | audience.ids))
