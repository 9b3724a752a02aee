"""Play after a restore or an import. The caller holds the campaign's lock."""

from campaigns.models import Campaign
from combat.models import Action
from dice.restore import declare_again, restore


def restore_dice(campaign: Campaign) -> None:
    """A fight asks for new seals by itself, but a check that has yet to roll is tied to its own."""
    restore(campaign.ledger)
    waiting = Action.objects.filter(entry__scene__campaign=campaign, due_at__isnull=False)
    for action in waiting.exclude(kind=Action.Kind.PLAN).order_by("pk"):
        action.seal = declare_again(action.seal)
        action.save(update_fields=["seal"])
