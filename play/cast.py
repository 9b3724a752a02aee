"""The cast as one reader may know it: who is in the story, and who is dead or gone."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from campaigns.models import Character
from campaigns.viewer import Viewer, readable_by
from combat.fights import visible_fights
from combat.models import LogEntry


@dataclass(frozen=True)
class Figure:
    character: Character
    player: str
    """Empty for an NPC, and for a character whose player has left."""
    is_dead: bool

    @property
    def is_gone(self) -> bool:
        return self.is_dead or self.character.is_retired


def figures(viewer: Viewer) -> list[Figure]:
    """Player characters first. The creatures of past fights are left out."""
    players = {member.pk: str(member) for member in viewer.members if not member.removed}
    cast = sorted((each for each in viewer.cast if not each.is_spent), key=lambda each: each.is_npc)
    dead = _known_dead(viewer, cast)
    return [Figure(each, players.get(each.player_id or 0, ""), each in dead) for each in cast]


def _known_dead(viewer: Viewer, cast: list[Character]) -> set[Character]:
    told = {each for each in cast if (each.is_known_dead if each.is_npc else each.death_confirmed)}
    fallen = [each for each in cast if each.is_npc and each not in told and each.is_dead]
    return told | set(_seen_to_die(viewer, fallen) if fallen and not viewer.is_gm else fallen)


def _seen_to_die(viewer: Viewer, fallen: list[Character]) -> Iterator[Character]:
    """Those who died in a fight that the reader could follow. A death elsewhere is a secret until the GM tells it."""
    conditions = viewer.campaign.system.conditions
    shown = LogEntry.objects.filter(readable_by(viewer.reader, "entry__audience"), fight=OuterRef("pk"))
    for fight in visible_fights(viewer).filter(Exists(shown)):
        state = fight.state()
        for character in (each for each in fallen if each.uid in state.ids):
            if conditions.is_dead(conditions.carry_back(character.sheet, state, character.uid)):
                yield character
