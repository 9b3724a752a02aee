"""Who reads what was said in a scene before its readers changed."""

from campaigns.locking import needs_lock
from campaigns.models import Revision, Scene
from rules_core.audience import EVERYONE, Audience


def newcomers_to(scene: Scene, audience: Audience) -> Audience | None:
    """The readers that a scene would gain with this audience, if any."""
    before = Audience.parse(scene.audience)
    gained = audience.ids - before.ids
    return Audience(gained) if gained and not before.is_everyone else None


@needs_lock
def keep_past(scene: Scene) -> None:
    """Keeps all that is in a scene for its present readers. Call it before others join."""
    present = str(Audience.parse(scene.audience).as_it_was())
    scene.entries.filter(audience=str(EVERYONE)).update(audience=present)
    Revision.objects.filter(entry__scene=scene, audience=str(EVERYONE)).update(audience=present)


@needs_lock
def share_past(scene: Scene, newcomers: Audience) -> None:
    """Lets newcomers read what was kept from earlier ones. Whispers stay as they are."""
    for rows in (scene.entries.all(), Revision.objects.filter(entry__scene=scene)):
        for stored in set(rows.values_list("audience", flat=True)):
            if (audience := Audience.parse(stored)).is_all_present:
                rows.filter(audience=stored).update(audience=str(audience.joined_by(newcomers)))
