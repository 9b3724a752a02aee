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
    """The recent measures that touch a user, each with its reason.

    Of a campaign's, only the last about its owner and the last of the rest still hold.
    """
    latest: dict[object, tuple[str, str]] = {}
    for measure in letters.recently_told(user):
        subject = (measure.campaign_id or measure.campaign_title, measure.kind == measure.Kind.NEW_OWNER)
        latest.setdefault(subject, (letters.news_of(measure), measure.reason))
    return list(latest.values())


@register.simple_tag
def taken_down_for(user: User) -> list[Campaign]:
    theirs = Campaign.objects.filter(members__user=user, members__removed=False)
    return list(theirs.exclude(taken_down_at=None).order_by("title"))
