"""Things changing hands: gifts, loot, the party's stash, and what is thrown away."""

from dataclasses import replace
from typing import Any, Literal

from django.utils.translation import gettext as _

from campaigns import history
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member
from campaigns.viewer import Viewer
from combat.conditions import refusal_if_fighting
from combat.sheets import change_character
from growth.items import no_room, with_fewer, with_more
from growth.rules import growth_of
from growth.stash import Belongings, set_stash, stash_of
from rules_core.codec import dump
from rules_core.forms import Refusal
from rules_core.growth.contract import Gear
from rules_core.growth.features import MAX_FEATURES, Feature, of_kind

STASH: Literal["stash"] = "stash"
NOBODY: Literal["nobody"] = "nobody"

Holder = Character | Literal["stash"]
Thing = Feature | Gear


def belongings(campaign: Campaign, holder: Holder) -> Belongings:
    if not isinstance(holder, Character):
        return stash_of(campaign)
    sheet = holder.sheet
    return Belongings(of_kind(sheet.features, "item"), growth_of(campaign).arms.gear(sheet))


@needs_lock
def move(
    campaign: Campaign,
    source: Holder,
    target: Holder | Literal["nobody"],
    thing: Thing,
    quantity: int,
    by: Member,
    *,
    is_loot: bool = False,
) -> Refusal | None:
    """Moves one of the `belongings` of a holder, or so many of an item."""
    if refusal := _refusal(source, target, thing, quantity):
        return refusal
    moved = replace(thing, quantity=quantity) if isinstance(thing, Feature) else thing
    if isinstance(target, Character):
        refusal = _add_to_sheet(target, moved)
    elif target == STASH:
        refusal = _add_to_stash(campaign, moved)
    if refusal:
        return refusal
    if isinstance(source, Character):
        _take_from_sheet(source, thing, quantity)
    else:
        _take_from_stash(campaign, thing, quantity)
    _tell(source, target, moved, by, is_loot)
    return None


def _refusal(source: Holder, target: Holder | str, thing: Thing, quantity: int) -> Refusal | None:
    there_are = thing.quantity if isinstance(thing, Feature) else 1
    if quantity > there_are:
        return Refusal("quantity", _("That is more than there are: %(count)d.") % {"count": there_are})
    if isinstance(thing, Feature):
        return None
    # A fight keeps the weapons and armour that it began with, so they would be in two places.
    holders = (("thing", source), ("to", target))
    busy = (refusal_if_fighting(holder, field) for field, holder in holders if isinstance(holder, Character))
    return next(filter(None, busy), None)


def _add_to_sheet(character: Character, thing: Thing) -> Refusal | None:
    sheet = character.sheet
    if isinstance(thing, Gear):
        sheet = growth_of(character.campaign).arms.with_gear(sheet, thing)
    else:
        features = with_more(sheet.features, thing, "to")
        sheet = features if isinstance(features, Refusal) else replace(sheet, features=features)
    if isinstance(sheet, Refusal):
        return sheet
    change_character(character, sheet)
    return None


def _take_from_sheet(character: Character, thing: Thing, quantity: int) -> None:
    sheet = character.sheet
    if isinstance(thing, Gear):
        change_character(character, growth_of(character.campaign).arms.without_gear(sheet, thing))
    else:
        change_character(character, replace(sheet, features=with_fewer(sheet.features, thing, quantity)))


def _add_to_stash(campaign: Campaign, thing: Thing) -> Refusal | None:
    stash = stash_of(campaign)
    if isinstance(thing, Gear):
        if len(stash.gear) >= MAX_FEATURES:
            return Refusal("to", no_room())
        set_stash(campaign, replace(stash, gear=(*stash.gear, thing)))
        return None
    items = with_more(stash.items, thing, "to")
    if isinstance(items, Refusal):
        return items
    set_stash(campaign, replace(stash, items=items))
    return None


def _take_from_stash(campaign: Campaign, thing: Thing, quantity: int) -> None:
    stash = stash_of(campaign)
    if isinstance(thing, Gear):
        gear = list(stash.gear)
        gear.remove(thing)
        set_stash(campaign, replace(stash, gear=tuple(gear)))
    else:
        set_stash(campaign, replace(stash, items=with_fewer(stash.items, thing, quantity)))


def _tell(source: Holder, target: Holder | str, thing: Thing, by: Member, is_loot: bool) -> None:
    """Everyone is told what enters or leaves the stash. The rest is between those concerned."""
    facts: dict[str, Any] = (
        {"gear": dump(thing)} if isinstance(thing, Gear) else {"thing": thing.name, "quantity": thing.quantity}
    )
    match source, target:
        case Character() as giver, Character() as taker if _is_stranger(giver, taker) or _is_stranger(taker, giver):
            history.record_and_announce(giver, by, "lost", is_public=False, **facts)
            history.record_and_announce(taker, by, "noted", is_public=False, **facts)
        case Character() as giver, Character() as taker if is_loot:
            history.record_between(taker, giver, by, "looted", **facts)
        case Character() as giver, Character() as taker:
            history.record_between(giver, taker, by, "gave", **facts)
        case Character() as giver, "stash":
            history.record_and_announce(giver, by, "stashed", is_public=True, **facts)
        case Character() as giver, _:
            history.record(giver, by, "discarded", **facts)
        case _, Character() as taker:
            history.record_and_announce(taker, by, "unstashed", is_public=True, **facts)


def _is_stranger(character: Character, to: Character) -> bool:
    """Whether the player of `to` does not know of a character, and so must not read its name."""
    return to.player is not None and not Viewer(to.player).sees(character)
