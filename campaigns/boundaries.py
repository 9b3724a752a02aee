"""Changes to a campaign's lines and veils. Who asked for one is stored nowhere."""

from campaigns.locking import needs_lock
from campaigns.models import Campaign


@needs_lock
def add_boundary(campaign: Campaign, text: str, *, is_line: bool) -> None:
    campaign.boundaries.get_or_create(text=text, is_line=is_line)


@needs_lock
def remove_boundary(campaign: Campaign, uid: str) -> None:
    campaign.boundaries.filter(uid=uid).delete()
