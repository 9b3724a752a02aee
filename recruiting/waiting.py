"""What applications ask of a GM or of an applicant, for the lists of what waits on them."""

from collections.abc import Sequence

from django.db.models import Q

from accounts.models import User
from campaigns.models import Campaign, Member
from recruiting.applying import open_applications, orphans
from recruiting.games import open_seats
from recruiting.models import Application


def applications_waiting_on(members: Sequence[Member]) -> list[Application]:
    """Those with something that a GM among these members has not read, or no answer yet."""
    run = open_applications().filter(campaign__in=[member.campaign_id for member in members if member.is_gm])
    return list(run.filter(Q(is_new_to_gm=True) | Q(state=Application.State.PENDING)))


def has_place_to_offer(campaign: Campaign) -> bool:
    """Whether people are waiting while a seat or a character is free, and none of them has been offered it."""
    states = set(open_applications().filter(campaign=campaign).values_list("state", flat=True))
    if Application.State.WAITING not in states or Application.State.OFFERED in states:
        return False
    return bool(open_seats(campaign) or orphans(campaign))


def applications_of(user: User) -> list[Application]:
    """A user's open applications, and those whose answer they have not read."""
    unsettled = Q(state__in=Application.OPEN)
    declined = Q(is_new_to_applicant=True, state=Application.State.DECLINED)
    theirs = user.applications.filter(unsettled | declined, campaign__taken_down_at=None)
    return list(theirs.select_related("campaign").order_by("pk"))
