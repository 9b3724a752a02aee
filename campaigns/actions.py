"""Changes to a campaign and its members."""

from typing import Any

from django.db import transaction
from django.db.models import Max
from django.dispatch import Signal
from django.utils import timezone
from django.utils.text import slugify

from accounts.models import User
from campaigns.erasing import erasing
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Entry, Invitation, Member, new_token, new_uid
from campaigns.notices import tell_the_table
from campaigns.writing import uploads
from dice.chain import start_ledger
from quotas import kinds, limits
from rules_core import registry
from rules_core.codec import dump

seat_filled = Signal()
"""Sent with a `member`, under the campaign's lock, when someone joins, claims a seat or comes back to theirs."""


@transaction.atomic
def create_campaign(user: User, title: str, system_key: str, pitch: str = "", slug: str = "") -> Member:
    campaign = Campaign.objects.create(
        slug=slug or free_slug(title),
        time_zone=user.time_zone,
        language=user.known_language,
        title=title,
        pitch=pitch,
        system_key=system_key,
        # Stored with their version. Left empty, they would be read as version 1's and upgraded.
        house_rules=dump(registry.get(system_key).types.house_rules()),
        ledger=start_ledger(),
    )
    Invitation.objects.create(campaign=campaign)
    campaign.scenes.create(is_off_topic=True)
    return Member.objects.create(campaign=campaign, user=user, is_gm=True, is_owner=True)


def free_slug(title: str) -> str:
    # Always suffixed, so that an address neither collides with a private campaign's nor reveals one.
    return f"{slugify(title)[:50].strip('-')}-{new_uid()[:6]}".lstrip("-")


@needs_lock
def edit_campaign(campaign: Campaign, title: str, pitch: str, is_open: bool) -> None:
    if is_open and not campaign.is_open:
        tell_the_table(campaign, "opened")
    campaign.title, campaign.pitch, campaign.is_open = title, pitch, is_open
    campaign.save(update_fields=["title", "pitch", "is_open"])


@needs_lock
def set_look(campaign: Campaign, mood: str, cover: str) -> None:
    before = campaign.cover
    campaign.mood, campaign.cover = mood, cover
    campaign.save(update_fields=["mood", "cover"])
    uploads.discard_replaced(campaign, before, cover)


@needs_lock
def set_house_rules(campaign: Campaign, rules: Any) -> None:
    campaign.house_rules = dump(rules)
    campaign.save(update_fields=["house_rules"])


@needs_lock
def invite(campaign: Campaign) -> Invitation:
    return campaign.invitations.create()


@needs_lock
def invite_within_quota(campaign: Campaign) -> Invitation:
    """Makes a link that a GM asked for. Raises `OverQuota` if the campaign's owner has too many."""
    for owner in campaign.members.filter(is_owner=True, user__isnull=False).values_list("user", flat=True):
        limits.check(owner, kinds.INVITATIONS)
    return invite(campaign)


@needs_lock
def revoke_invitation(campaign: Campaign, token: str) -> None:
    revoked = campaign.invitations.filter(token=token)
    revoked.filter(seat=None).delete()
    # A seat keeps a link, or nobody could ever claim it.
    revoked.update(token=new_token())


@needs_lock
def join(campaign: Campaign, user: User) -> Member:
    member, is_new = campaign.members.get_or_create(user=user, defaults={"digested_to": _latest(campaign)})
    if is_new:
        seat_filled.send(Member, member=member)
    return member


@needs_lock
def take_seat(seat: Member, user: User) -> None:
    """Gives a user a seat that was imported, and spends the seat's link."""
    seat.user, seat.former_name, seat.missed_rounds, seat.digested_to = user, "", 0, _latest(seat.campaign)
    seat.save(update_fields=["user", "former_name", "missed_rounds", "digested_to"])
    Invitation.objects.filter(seat=seat).delete()
    seat_filled.send(Member, member=seat)


def _latest(campaign: Campaign) -> int:
    return Entry.objects.filter(scene__campaign=campaign).aggregate(pk=Max("pk"))["pk"] or 0


@needs_lock
def set_role(member: Member, *, is_gm: bool, replacing: Member | None = None) -> None:
    """Makes a member a GM or a player, or the owner in place of another, who stays on as a co-GM."""
    member.is_gm, member.is_owner = is_gm, replacing is not None
    member.save(update_fields=["is_gm", "is_owner"])
    if replacing:
        replacing.is_owner = False
        replacing.save(update_fields=["is_owner"])


@needs_lock
def set_removed(member: Member, removed: bool) -> None:
    """Removes a member, or admits them again.

    Their characters stay, and follow standing orders until the GM gives them to someone.
    """
    member.removed, member.is_gm, member.has_left = removed, False, False
    member.save(update_fields=["removed", "is_gm", "has_left"])
    if removed:
        _withdraw_requests(member)
    member.borrowed.update(stand_in=None)
    if member.user_id is None:
        Invitation.objects.filter(seat=member).delete()
        if member.former_name and not removed:
            member.campaign.invitations.create(seat=member)
    elif not removed:
        seat_filled.send(Member, member=member)
    _look_at_fights(member.campaign)


def _withdraw_requests(member: Member) -> None:
    """Drops the GM's requests for posts and rolls that nobody will be left to answer. A fight answers its own."""
    unplayed = [*member.characters.filter(stand_in=None), *member.borrowed.filter(player__removed=True)]
    for character in unplayed:
        character.questions.filter(fight=None).delete()


def _look_at_fights(campaign: Campaign) -> None:
    """Has the sweep play on any fight that was waiting only for someone who has gone."""
    campaign.fights.filter(is_over=False).update(due_at=timezone.now())


@needs_lock
@erasing()
def delete_campaign(campaign: Campaign) -> None:
    ledger = campaign.ledger
    # Read marks and drafts are stored without the campaign's lock. This keeps out new ones, which nothing would delete.
    list(campaign.members.select_for_update().values_list("pk"))
    campaign.delete()
    ledger.delete()
