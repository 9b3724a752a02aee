"""Play after a restore or an import. The caller holds the campaign's lock."""

from campaigns.models import Campaign
from combat.models import Action
from dice.restore import declare_again, restore


def restore_dice(campaign: Campaign) -> None:
    """What people had declared, and was still waiting for dice, is declared again under new seals."""
    declared = campaign.ledger.seals.filter(closed=False, declared_at__isnull=False).exclude(holder="")
    waiting = list(declared.order_by("declared_at"))
    restore(campaign.ledger)
    for retired in waiting:
        Action.objects.filter(seal=retired).update(seal=declare_again(retired))
