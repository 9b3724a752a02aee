"""Play after a restore or an import."""

from campaigns.locking import needs_lock
from campaigns.models import Campaign
from combat.models import Action, StoryRoll
from dice.restore import declare_again, restore


@needs_lock
def restore_dice(campaign: Campaign) -> None:
    """Restores the ledger, and declares again under new seals whatever was still waiting for dice."""
    declared = campaign.ledger.seals.filter(closed=False, declared_at__isnull=False).exclude(holder="")
    waiting = list(declared.order_by("declared_at"))
    restore(campaign.ledger)
    for retired in waiting:
        seal = declare_again(retired)
        Action.objects.filter(seal=retired).update(seal=seal)
        StoryRoll.objects.filter(seal=retired).update(seal=seal)
