"""Who reads what was said in a scene before its readers changed, and knows of the creatures that were there."""

from collections.abc import Callable

from campaigns.appearances import known_to, set_known_to
from campaigns.locking import needs_lock
from campaigns.models import Revision, Scene
from rules_core.audience import EVERYONE, Audience


def newcomers_to(scene: Scene, audience: Audience) -> Audience | None:
    """The readers that a scene would gain with this audience, if any."""
    before = Audience.parse(scene.audience)
    gained = audience.ids - before.ids
    return Audience(gained) if gained and not before.is_everyone else None


def loses_readers(scene: Scene, audience: Audience) -> bool:
    return not (audience.is_everyone or audience.ids >= Audience.parse(scene.audience).ids)


@needs_lock
def note_readers(scene: Scene) -> None:
    """Names the present readers on all that is for everyone, so that any who leave have it again when they return."""
    present = Audience.parse(scene.audience)
    if present.is_everyone:
        present = Audience.of(scene.campaign.members.filter(removed=False).values_list("uid", flat=True))
    _change_past(scene, lambda old: Audience(old.ids | present.ids) if old.is_everyone else old)


@needs_lock
def keep_past(scene: Scene) -> None:
    """Keeps all that is in a scene for those who could read it so far. Call it before others join."""
    present = Audience.parse(scene.audience).as_it_was()
    _change_past(scene, lambda old: Audience((old.ids - EVERYONE.ids) | present.ids) if old.is_everyone else old)


@needs_lock
def share_past(scene: Scene, newcomers: Audience) -> None:
    """Lets newcomers read what was kept from earlier ones. Whispers stay as they are."""

    def shared(old: Audience) -> Audience:
        if old.is_whisper:
            return old
        if newcomers.is_everyone:
            return EVERYONE
        return old if old.is_everyone else old.joined_by(newcomers)

    _change_past(scene, shared)


def _change_past(scene: Scene, change: Callable[[Audience], Audience]) -> None:
    for rows in (scene.entries.all(), Revision.objects.filter(entry__scene=scene)):
        for stored in set(rows.values_list("audience", flat=True)):
            if (changed := str(change(Audience.parse(stored)))) != stored:
                rows.filter(audience=stored).update(audience=changed)
    for creature in scene.campaign.characters.filter(known_in__contains=scene.uid):
        set_known_to(creature, scene, change(known_to(creature, scene)))
