"""Changes to a character that no fight needs to hear of."""

from typing import Any

from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member
from campaigns.writing import uploads
from rules_core.codec import dump


@needs_lock
def copy_from_template(character: Character, pattern: Character) -> None:
    for name in ("description", "portrait", "alias", "stored_orders"):
        setattr(character, name, getattr(pattern, name))
    character.veiled |= pattern.veiled
    character.hidden |= pattern.hidden
    character.save()


@needs_lock
def create_character(campaign: Campaign, player: Member | None, sheet: Any, **identity: Any) -> Character:
    orders = campaign.system.orders.new_orders(player is None)
    return campaign.characters.create(player=player, stored_sheet=dump(sheet), stored_orders=dump(orders), **identity)


@needs_lock
def give_orders(character: Character, orders: Any) -> None:
    character.stored_orders = dump(orders)
    character.save(update_fields=["stored_orders"])


@needs_lock
def confirm_death(character: Character) -> None:
    character.death_confirmed = character.is_dead
    character.save(update_fields=["death_confirmed"])


@needs_lock
def approve(character: Character) -> None:
    """Marks a sheet as approved by the GM. From then on, each edit of it is recorded."""
    character.approved = True
    character.save(update_fields=["approved"])


@needs_lock
def set_portrait(character: Character, uploader: Member, picture: bytes | None) -> None:
    """Gives a character a portrait, or with no picture, its initials again."""
    before = character.portrait
    character.portrait = uploads.store(uploader, picture) if picture else ""
    character.save(update_fields=["portrait"])
    uploads.discard(character.campaign, before)


@needs_lock
def keep_note(member: Member, character: Character, text: str) -> None:
    """Stores a member's private note on a character."""
    member.notes.update_or_create(character=character, defaults={"text": text})
