"""What an operator can do to a campaign. Its members are told of each, with the reason."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import actions
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Member
from combat import deadlines
from moderation import letters
from moderation.models import Measure
from moderation.records import record
from play.erasing import erase_campaign

_TAKEDOWN = ["taken_down_at", "takedown_reason", "is_paused_by_takedown"]


@needs_lock
def take_down(campaign: Campaign, operator: User, reason: str) -> None:
    campaign.taken_down_at, campaign.takedown_reason = timezone.now(), reason
    campaign.is_paused_by_takedown = campaign.paused_at is None
    campaign.save(update_fields=_TAKEDOWN)
    deadlines.pause_campaign(campaign)
    _record_and_tell(Measure.Kind.TAKEN_DOWN, campaign, operator, reason)


def why_not_put_back(campaign: Campaign) -> str:
    if not campaign.taken_down_at:
        return _("This campaign is not taken down.")
    return _("Its owner has deleted their account. Name a new owner first.") if owner_of(campaign).removed else ""


@needs_lock
def put_back(campaign: Campaign, operator: User, reason: str) -> None:
    """Undoes a takedown. Everyone gets back the time that it lasted, and a pause of the GM's own stays."""
    resumes = campaign.is_paused_by_takedown
    campaign.taken_down_at, campaign.takedown_reason, campaign.is_paused_by_takedown = None, "", False
    campaign.save(update_fields=_TAKEDOWN)
    if resumes:
        deadlines.resume_campaign(campaign)
    _record_and_tell(Measure.Kind.PUT_BACK, campaign, operator, reason)


@needs_lock
def delete(campaign: Campaign, operator: User, reason: str) -> None:
    _record_and_tell(Measure.Kind.CAMPAIGN_DELETED, campaign, operator, reason)
    erase_campaign(campaign)


def owner_of(campaign: Campaign) -> Member:
    return campaign.members.select_related("user").get(is_owner=True)


def heirs_of(campaign: Campaign) -> QuerySet[Member]:
    """Those who could be named its owner."""
    heirs = campaign.members.filter(is_owner=False, removed=False, user__is_active=True)
    return heirs.select_related("user").order_by("pk")


@needs_lock
def name_owner(heir: Member, operator: User, reason: str, *, former_stays_gm: bool) -> None:
    campaign = heir.campaign
    former = owner_of(campaign)
    actions.set_role(heir, is_gm=True, replacing=former)
    if not former_stays_gm:
        actions.set_role(former, is_gm=False)
    former_name = former.user.username if former.user else ""
    measure = record(Measure.Kind.NEW_OWNER, operator, reason, heir.user, campaign, former_owner=former_name)
    letters.tell(measure, _users_in(campaign))


def _record_and_tell(kind: Measure.Kind, campaign: Campaign, operator: User, reason: str) -> None:
    letters.tell(record(kind, operator, reason, campaign=campaign), _users_in(campaign))


def _users_in(campaign: Campaign) -> QuerySet[User]:
    return User.objects.filter(memberships__campaign=campaign, memberships__removed=False)
