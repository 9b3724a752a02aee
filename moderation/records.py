"""The record of what operators do."""

from accounts.models import User
from campaigns.models import Campaign
from moderation.models import Measure


def record(
    kind: Measure.Kind,
    operator: User | None,
    reason: str,
    account: User | None = None,
    campaign: Campaign | None = None,
    **more: str,
) -> Measure:
    """Adds to the record. With no operator, it was done from the command line."""
    names = {
        "operator_name": operator.username if operator else "",
        "account_name": account.username if account else "",
        "campaign_title": campaign.title if campaign else "",
    }
    return Measure.objects.create(kind=kind, reason=reason, account=account, campaign=campaign, **names | more)
