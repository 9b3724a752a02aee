"""Changes to a campaign and its table. Except to create one, the caller holds the campaign's lock."""

from django.db import transaction
from django.db.models import Max
from django.utils.text import slugify

from accounts.models import User
from campaigns.erasing import erasing
from campaigns.models import Campaign, Entry, Invitation, Member, new_uid
from dice.chain import start_ledger


@transaction.atomic
def create_campaign(user: User, title: str, system_key: str, pitch: str = "", slug: str = "") -> Member:
    campaign = Campaign.objects.create(
        slug=slug or free_slug(title),
        time_zone=user.time_zone,
        title=title,
        pitch=pitch,
        system_key=system_key,
        ledger=start_ledger(),
    )
    Invitation.objects.create(campaign=campaign)
    campaign.scenes.create(is_off_topic=True)
    return Member.objects.create(campaign=campaign, user=user, is_gm=True, is_owner=True)


def free_slug(title: str) -> str:
    # Always suffixed, so that an address neither collides with a private campaign's nor reveals one.
    return f"{slugify(title)[:50].strip('-')}-{new_uid()[:6]}".lstrip("-")


def join(campaign: Campaign, user: User) -> Member:
    return Member.objects.get_or_create(campaign=campaign, user=user, defaults={"digested_to": _latest(campaign)})[0]


def take_seat(seat: Member, user: User) -> None:
    """After an import. It spends the seat's link."""
    seat.user, seat.former_name, seat.missed_rounds, seat.digested_to = user, "", 0, _latest(seat.campaign)
    seat.save(update_fields=["user", "former_name", "missed_rounds", "digested_to"])
    Invitation.objects.filter(seat=seat).delete()


def _latest(campaign: Campaign) -> int:
    return Entry.objects.filter(scene__campaign=campaign).aggregate(pk=Max("pk"))["pk"] or 0


def set_role(member: Member, *, is_gm: bool, replacing: Member | None = None) -> None:
    """An owner who is replaced stays on as a co-GM."""
    member.is_gm, member.is_owner = is_gm, replacing is not None
    member.save(update_fields=["is_gm", "is_owner"])
    if replacing:
        replacing.is_owner = False
        replacing.save(update_fields=["is_owner"])


def set_removed(member: Member, removed: bool) -> None:
    """Their characters stay, and follow standing orders until the GM gives them to someone."""
    member.removed, member.is_gm = removed, False
    member.save(update_fields=["removed", "is_gm"])
    member.borrowed.update(stand_in=None)


@erasing()
def delete_campaign(campaign: Campaign) -> None:
    ledger = campaign.ledger
    campaign.delete()
    ledger.delete()
