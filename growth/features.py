"""Writing features: on one sheet, or in the catalogue and on every sheet that picked them."""

from dataclasses import replace

from campaigns.catalogue import catalogue_of, copy_for_a_sheet, set_catalogue
from campaigns.characters import give_orders
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member
from combat.sheets import edit_sheet
from growth.stash import set_stash, stash_of
from rules_core.growth.features import Feature, Features, find, with_feature, without


@needs_lock
def save_on_sheet(character: Character, by: Member, feature: Feature, before: Feature | None) -> None:
    """Adds a feature, or puts it in the place of `before`."""
    sheet, orders = character.sheet, character.orders
    features = with_feature(sheet.features, feature, before.key if before else "")
    if before and before.name != feature.name:
        ticks = tuple(feature.name if before.is_named(name) else name for name in orders.invoke)
        give_orders(character, replace(orders, invoke=ticks))
    edit_sheet(character, by, replace(sheet, features=features))


@needs_lock
def drop_from_sheet(character: Character, by: Member, feature: Feature) -> None:
    sheet = character.sheet
    edit_sheet(character, by, replace(sheet, features=without(sheet.features, feature.key)))


@needs_lock
def save_in_catalogue(campaign: Campaign, entry: Feature, before: Feature | None) -> None:
    set_catalogue(campaign, with_feature(catalogue_of(campaign), entry, before.key if before else ""))


@needs_lock
def drop_from_catalogue(campaign: Campaign, entry: Feature) -> None:
    """Sheets keep their copies."""
    set_catalogue(campaign, without(catalogue_of(campaign), entry.key))


@needs_lock
def update_copies(campaign: Campaign, by: Member, entry: Feature, before: Feature) -> None:
    """Carries a change in the catalogue to the sheets and the stash. A copy that was rewritten there stays as it is."""
    for character in campaign.characters.order_by("pk"):
        if copy := _copy_to_update(character.sheet.features, entry, before):
            save_on_sheet(character, by, _with_counts_of(copy, entry), copy)
    stash = stash_of(campaign)
    if entry.kind == "item" and (copy := _copy_to_update(stash.items, entry, before)):
        set_stash(campaign, replace(stash, items=with_feature(stash.items, _with_counts_of(copy, entry), copy.key)))


def is_alike(one: Feature, other: Feature) -> bool:
    """Whether two features differ at most in what play counts off."""
    return _with_counts_of(one, other) == copy_for_a_sheet(one)


def _copy_to_update(features: Features, entry: Feature, before: Feature) -> Feature | None:
    copy = find(features, before.key)
    is_name_taken = entry.key != before.key and find(features, entry.key) is not None
    return copy if copy and is_alike(copy, before) and not is_name_taken else None


def _with_counts_of(copy: Feature, entry: Feature) -> Feature:
    rounds = copy.rounds if copy.is_timed and entry.is_timed else entry.rounds
    return replace(copy_for_a_sheet(entry), used=copy.used, quantity=copy.quantity, rounds=rounds)
