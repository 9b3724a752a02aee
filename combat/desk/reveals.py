"""Showing secret rolls to everyone. A reveal that would give a whisper or a hidden NPC away does nothing."""

from campaigns.locking import needs_lock
from combat.models import Action, Fight
from dice import seals
from rules_core.audience import EVERYONE


@needs_lock
def reveal_fight(fight: Fight) -> None:
    hidden_fighters = fight.campaign.characters.filter(uid__in=fight.state().ids, hidden=True)
    if fight.scene.audience == str(EVERYONE) and not hidden_fighters.exists():
        fight.revealed += seals.reveal(fight.campaign.ledger, fight.uid)
        fight.save(update_fields=["revealed"])


@needs_lock
def reveal_roll(action: Action) -> None:
    entry = action.entry
    if action.can_be_revealed:
        seals.reveal(entry.scene.campaign.ledger, entry.uid)
        entry.audience = action.audience = str(EVERYONE)
        entry.save(update_fields=["audience"])
        action.save(update_fields=["audience"])
