"""Changes to a character that no fight needs to hear of."""

from typing import Any

from campaigns.models import Campaign, Character, Member
from rules_core.codec import dump


def copy_from_template(character: Character, pattern: Character) -> None:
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
