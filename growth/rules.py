"""The way from a campaign to its game system's rules of growth."""

from django.http import Http404

from campaigns.models import Campaign
from rules_core.growth.contract import Growth


def growth_of(campaign: Campaign) -> Growth:
    """A game system that has no such rules has none of these pages."""
    if campaign.system.growth is None:
        raise Http404
    return campaign.system.growth
