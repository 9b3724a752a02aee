"""Items with quantities: noting them, using them, and adding or taking some."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns import history
from campaigns.catalogue import copy_for_a_sheet
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member
from combat.sheets import change_features
from growth.features import is_alike
from growth.item_line import FIELD
from growth.stash import set_stash, stash_of
from rules_core.forms import Refusal
from rules_core.growth.features import (
    MAX_FEATURES,
    MAX_NAME_LENGTH,
    MAX_QUANTITY,
    Feature,
    Features,
    find,
    with_feature,
    without,
)
from rules_core.growth.prices import free_name


def with_more(features: Features, item: Feature, field: str) -> Features | Refusal:
    """The features with an item added to its like. One that only shares a name gets a number."""
    if namesake := _its_like(features, item):
        quantity = namesake.quantity + item.quantity
        if quantity > MAX_QUANTITY:
            return Refusal(field, _("That would make more than %(most)d of it.") % {"most": MAX_QUANTITY})
        # Handing something over and back must not give it its uses again.
        return with_feature(features, replace(namesake, quantity=quantity, used=max(namesake.used, item.used)))
    if len(features) >= MAX_FEATURES:
        return Refusal(field, no_room())
    name = free_name(item.name, [each.name for each in features], MAX_NAME_LENGTH)
    return (*features, replace(item, name=name))


def _its_like(features: Features, item: Feature) -> Feature | None:
    """The same item under its own name, or under the number that it got for sharing that name."""
    if find(features, item.key) is None:
        return None
    namesakes = (each for each in features if re.fullmatch(rf"{re.escape(item.key)}( \d+)?", each.key))
    return next((each for each in namesakes if is_alike(each, replace(item, name=each.name))), None)


def no_room() -> str:
    return _("There is room for %(most)d entries. Remove one first.") % {"most": MAX_FEATURES}


def with_fewer(features: Features, item: Feature, quantity: int) -> Features:
    left = item.quantity - quantity
    return with_feature(features, replace(item, quantity=left)) if left else without(features, item.key)


def _as_known(noted: Feature, *lists: Features) -> Feature:
    """A noted item with the text and bonuses that its name already has."""
    known = next(filter(None, (find(features, noted.key) for features in lists)), noted)
    return replace(copy_for_a_sheet(known), quantity=noted.quantity)


@needs_lock
def note(character: Character, by: Member, noted: Feature, catalogue: Features) -> Refusal | None:
    had = character.sheet.features
    item = _as_known(noted, had, catalogue)
    features = with_more(had, item, FIELD)
    if isinstance(features, Refusal):
        return features
    history.record(character, by, "noted", thing=item.name, quantity=item.quantity)
    change_features(character, features)
    return None


@needs_lock
def note_in_stash(campaign: Campaign, noted: Feature, catalogue: Features) -> Refusal | None:
    stash = stash_of(campaign)
    items = with_more(stash.items, _as_known(noted, stash.items, catalogue), FIELD)
    if isinstance(items, Refusal):
        return items
    set_stash(campaign, replace(stash, items=items))
    return None


@needs_lock
def use(character: Character, by: Member, key: str) -> Feature | Refusal:
    """Uses up one of an item, and gives it as it is left. The last of one that has a text or bonuses stays listed."""
    features = character.sheet.features
    item = find(features, key)
    if item is None or item.kind != "item" or not item.quantity:
        return Refusal("", _("%(name)s has none of that left, so nothing was used.") % {"name": character.name})
    left = replace(item, quantity=item.quantity - 1)
    history.record_and_announce(character, by, "used", is_public=False, thing=item.name)
    is_worth_keeping = left.quantity or item.text or item.bonuses
    change_features(character, with_feature(features, left) if is_worth_keeping else without(features, key))
    return left
