from django import template

from accounts.models import User
from campaigns.models import Campaign
from moderation import letters, reports

register = template.Library()


@register.simple_tag
def reports_waiting() -> int:
    return reports.waiting().count()


@register.simple_tag
def news_from_operator(user: User) -> list[tuple[str, str]]:
    """The recent measures that touch a user, each with its reason. Of a campaign's, only the last still holds."""
    latest: dict[object, tuple[str, str]] = {}
    for measure in letters.recently_told(user):
        latest.setdefault(measure.campaign_title, (letters.news_of(measure), measure.reason))
    return list(latest.values())


@register.simple_tag
def taken_down_for(user: User) -> list[Campaign]:
    theirs = Campaign.objects.filter(members__user=user, members__removed=False)
    return list(theirs.exclude(taken_down_at=None).order_by("title"))
