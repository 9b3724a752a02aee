from django import template

from campaigns import seats
from campaigns.models import Campaign

register = template.Library()


@register.filter
def unclaimed_names(campaign: Campaign) -> list[str]:
    return [str(seat) for seat in seats.unclaimed(campaign)]
