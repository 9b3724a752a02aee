"""Recording what characters earn, spend and hand over: in each one's history, and in the thread."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member, Scene
from campaigns.notices import post_notice
from campaigns.whereabouts import latest_scene_of, scene_for, who_knows
from rules_core.audience import Audience

EDITED = "edited"
"""The code of an edit before the GM's approval. Its facts are the sheet `before` and `after`."""


@needs_lock
def record(character: Character, by: Member | None, code: str, **facts: Any) -> None:
    """Adds to a character's history, which its player and the GM read. `happenings` words each code."""
    character.history.create(by=by, code=code, facts={"about": [character.uid], **facts}, is_for_gm=character.is_npc)


@needs_lock
def announce(
    campaign: Campaign,
    characters: Sequence[Character],
    code: str,
    *,
    is_public: bool,
    where: Scene | None = None,
    **facts: Any,
) -> None:
    """Tells in the thread of something that happened to each of these characters, in the scene `where` if it has one.

    If it is public, those in one scene share a notice. Otherwise each gets one that only their player and the GM read.
    """
    groups: dict[tuple[Scene, Audience], list[str]] = defaultdict(list)
    for character in characters:
        if (is_public or not character.is_npc) and (scene := scene_for(character, where)):
            readers = who_knows(character, scene) if is_public else Audience.of([character.uid])
            groups[scene, readers].append(character.uid)
    for (scene, readers), about in groups.items():
        post_notice(scene, code, readers, about=about, **facts)


@needs_lock
def record_between(character: Character, other: Character, by: Member, code: str, **facts: Any) -> None:
    """Records something that one character does with another, and tells only their players and the GM."""
    facts |= {"about": [character.uid], "other": other.uid}
    readers: dict[Scene, list[str]] = defaultdict(list)
    for each in (character, other):
        record(each, by, code, **facts)
        if not each.is_npc and (scene := latest_scene_of(each)):
            readers[scene].append(each.uid)
    for scene, ids in readers.items():
        post_notice(scene, code, Audience.of(ids), **facts)


@needs_lock
def record_and_announce(character: Character, by: Member | None, code: str, *, is_public: bool, **facts: Any) -> None:
    record(character, by, code, **facts)
    announce(character.campaign, [character], code, is_public=is_public, **facts)
