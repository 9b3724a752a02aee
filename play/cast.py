"""The cast as one reader may know it: who is in the story, and who is dead or gone."""

from dataclasses import dataclass

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.models import Character
from campaigns.viewer import Viewer, readable_by
from combat.fights import visible_fights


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
    return [Figure(each, players.get(each.player_id or 0, ""), _is_known_dead(viewer, each)) for each in cast]


def _is_known_dead(viewer: Viewer, character: Character) -> bool:
    if not character.is_npc:
        return character.death_confirmed
    if character.is_known_dead:
        return True
    return character.is_dead and (viewer.is_gm or _was_seen_to_die(viewer, character))


def _was_seen_to_die(viewer: Viewer, character: Character) -> bool:
    """Whether it died in a fight that the reader could follow. A death elsewhere is a secret until the GM tells it."""
    conditions, uid = viewer.campaign.system.conditions, character.uid
    fights = visible_fights(viewer).alias(written=Cast("stored_state", TextField())).filter(written__contains=uid)
    for fight in fights:
        state = fight.state()
        if uid in state.ids and conditions.is_dead(conditions.carry_back(character.sheet, state, uid)):
            return fight.log.filter(readable_by(viewer.reader, "entry__audience")).exists()
    return False
