"""Changes to a campaign and its table. Except to create one, the caller holds the campaign's lock."""

from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.text import slugify

from accounts.models import User
from campaigns.models import Campaign, Character, Entry, Invitation, Member, Scene, new_uid
from dice.chain import start_ledger
from rules_core.codec import dump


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
    return Member.objects.create(campaign=campaign, user=user, is_gm=True)


def free_slug(title: str) -> str:
    # Always suffixed, so that an address neither collides with a private campaign's nor reveals one.
    return f"{slugify(title)[:50].strip('-')}-{new_uid()[:6]}".lstrip("-")


def join(campaign: Campaign, user: User) -> Member:
    latest = Entry.objects.filter(scene__campaign=campaign).aggregate(pk=Max("pk"))["pk"] or 0
    return Member.objects.get_or_create(campaign=campaign, user=user, defaults={"digested_to": latest})[0]


def open_scene(campaign: Campaign, title: str) -> Scene:
    return campaign.scenes.create(title=title)


def create_character(campaign: Campaign, player: Member | None, sheet: Any, **identity: Any) -> Character:
    orders = campaign.system.orders.new_orders(player is None)
    return campaign.characters.create(player=player, stored_sheet=dump(sheet), stored_orders=dump(orders), **identity)


def give_orders(character: Character, orders: Any) -> None:
    character.stored_orders = dump(orders)
    character.save(update_fields=["stored_orders"])


def confirm_death(character: Character) -> None:
    character.death_confirmed = character.is_dead
    character.save(update_fields=["death_confirmed"])


@transaction.atomic
def delete_campaign(campaign: Campaign) -> None:
    ledger = campaign.ledger
    campaign.delete()
    ledger.delete()
