"""Showing secret rolls to everyone. A reveal that would give a whisper or a hidden NPC away does nothing."""

from campaigns.locking import needs_lock
from campaigns.notices import post_notice
from combat.models import Action, Fight
from dice import seals
from rules_core.audience import EVERYONE


def can_reveal_fight(fight: Fight) -> bool:
    """Whether a fight has secret rolls that may be shown.

    The characters say who is hidden. The fight does not hear of a change once it is over, or once they have left it.
    """
    hidden_fighters = fight.campaign.characters.filter(uid__in=fight.state().ids, hidden=True)
    # An imported seal may have no seed to show.
    secrets = fight.secret_seals().exclude(seed="")
    return fight.scene.audience == str(EVERYONE) and secrets.exists() and not hidden_fighters.exists()


@needs_lock
def reveal_fight(fight: Fight) -> None:
    if can_reveal_fight(fight):
        fight.revealed += seals.reveal(fight.campaign.ledger, fight.uid)
        fight.save(update_fields=["revealed"])
        post_notice(fight.scene, "fight_revealed")


@needs_lock
def reveal_roll(action: Action) -> None:
    entry = action.entry
    if action.can_be_revealed:
        seals.reveal(entry.scene.campaign.ledger, entry.uid)
        entry.audience = action.audience = str(EVERYONE)
        entry.save(update_fields=["audience"])
        action.save(update_fields=["audience"])
        post_notice(entry.scene, "roll_revealed")
