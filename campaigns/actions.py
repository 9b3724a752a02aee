"""Changes to a campaign and its table. Except to create one, the caller holds the campaign's lock."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.text import slugify

from accounts.models import User
from campaigns.erasing import erasing
from campaigns.models import Campaign, Character, Entry, Invitation, Member, Scene, new_uid
from dice.chain import start_ledger
from rules_core.audience import EVERYONE, Audience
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


def open_scene(campaign: Campaign, title: str, only_for: Sequence[str] = ()) -> Scene:
    audience = Audience.of(only_for) if only_for else EVERYONE
    return campaign.scenes.create(
        title=title, audience=str(audience), position=(campaign.scenes.aggregate(top=Max("position"))["top"] or 0) + 1
    )


def move_scene(scene: Scene, *, up: bool) -> None:
    scenes = list(
        scene.campaign.scenes.filter(is_archived=scene.is_archived, is_off_topic=False).order_by("position", "pk")
    )
    if scene not in scenes:
        return
    at = scenes.index(scene)
    scenes.insert(max(0, at + (1 if up else -1)), scenes.pop(at))
    for position, each in enumerate(scenes):
        each.position = position
    Scene.objects.bulk_update(scenes, ["position"])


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


def take_after(character: Character, pattern: Character) -> None:
    for name in ("description", "portrait", "alias", "stored_orders"):
        setattr(character, name, getattr(pattern, name))
    character.veiled |= pattern.veiled
    character.hidden |= pattern.hidden
    character.save()


def create_character(campaign: Campaign, player: Member | None, sheet: Any, **identity: Any) -> Character:
    orders = campaign.system.orders.new_orders(player is None)
    return campaign.characters.create(player=player, stored_sheet=dump(sheet), stored_orders=dump(orders), **identity)


def give_orders(character: Character, orders: Any) -> None:
    character.stored_orders = dump(orders)
    character.save(update_fields=["stored_orders"])


def confirm_death(character: Character) -> None:
    character.death_confirmed = character.is_dead
    character.save(update_fields=["death_confirmed"])


@erasing()
def delete_campaign(campaign: Campaign) -> None:
    ledger = campaign.ledger
    campaign.delete()
    ledger.delete()
