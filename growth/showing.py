"""Features, counters and belongings, made ready for one reader."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaigns import counters, repeats, sheet_history
from campaigns.catalogue import visible_catalogue
from campaigns.happenings import figure, so_many
from campaigns.models import Campaign, Character, Purchase
from campaigns.viewer import Viewer
from combat.fallen import is_helpless
from growth import purchases
from growth.giving import Thing
from growth.rules import growth_of
from rules_core.codec import dump
from rules_core.growth import wording
from rules_core.growth.contract import Gear
from rules_core.growth.features import TALENTS, Feature, Features, of_kind
from rules_core.telling import Fact, Panel

_LATEST_HISTORY = 5


@dataclass(frozen=True)
class Shown:
    feature: Feature
    kind: str
    sentences: tuple[str, ...]
    status: str
    """How much longer a condition lasts, or how many uses are left."""

    @property
    def full_duration(self) -> str:
        return wording.full_duration(self.feature) if self.feature.is_condition else ""


def shown(campaign: Campaign, features: Features) -> list[Shown]:
    scope = growth_of(campaign).scope
    return [
        Shown(feature, _(wording.KINDS[feature.kind]), wording.sentences(scope, feature), _status(feature))
        for feature in features
    ]


def _status(feature: Feature) -> str:
    if feature.is_condition:
        return wording.duration(feature.lasts, feature.rounds)
    return wording.uses_left(feature) if feature.used and feature.limit in ("fight", "rest") else ""


def thing_id(thing: Thing) -> str:
    """What names a thing in a form. Two weapons in the stash may differ only in their wear."""
    return repeats.key_of(dump(thing))[:16] if isinstance(thing, Gear) else thing.key


def thing_name(campaign: Campaign, thing: Thing) -> str:
    return growth_of(campaign).arms.gear_name(thing) if isinstance(thing, Gear) else so_many(thing.name, thing.quantity)


def gear_list(campaign: Campaign, gear: tuple[Gear, ...]) -> list[tuple[str, str]]:
    return [(thing_id(each), thing_name(campaign, each)) for each in gear]


def can_be_looted(character: Character) -> bool:
    return character.is_npc and not character.in_bestiary and is_helpless(character)


def waiting_purchases(campaign: Campaign, found: Iterable[Purchase]) -> list[tuple[Purchase, str]]:
    """Some purchases, each with the name of what it is of."""
    return [(purchase, purchases.goods_of(purchase).label(growth_of(campaign).scope)) for purchase in found]


def item_names(viewer: Viewer) -> list[str]:
    return [item.name for item in of_kind(visible_catalogue(viewer), "item")]


def on_the_sheet(viewer: Viewer, character: Character) -> dict[str, Any]:
    """What a character's page shows of its growth. Those who may not read the sheet get what the table can see."""
    campaign, growth = viewer.campaign, viewer.campaign.system.growth
    if growth is None:
        return {}
    sheet = character.sheet
    public: dict[str, Any] = {
        "counters": _counter_facts(viewer, character),
        "conditions": shown(campaign, of_kind(sheet.features, "condition")),
    }
    if not viewer.controls(character):
        is_lootable = can_be_looted(character) and not viewer.is_spectator
        return public | {"loot": gear_list(campaign, growth.arms.gear(sheet)) if is_lootable else []}
    return public | {
        "budget": growth.advancement.budget(sheet, campaign.rules) if purchases.is_being_created(character) else None,
        "purchases": waiting_purchases(campaign, character.purchases.order_by("pk")),
        "talents": shown(campaign, of_kind(sheet.features, *TALENTS)),
        "carried": shown(campaign, of_kind(sheet.features, "item")),
        "gear": gear_list(campaign, growth.arms.gear(sheet)),
        "item_names": item_names(viewer),
        # Edits since approval have a panel of their own.
        "history": sheet_history.told(
            viewer,
            character,
            [row for row in sheet_history.rows_of(viewer, character) if not row.is_edit][:_LATEST_HISTORY],
        ),
    }


def _counter_facts(viewer: Viewer, character: Character) -> tuple[Fact, ...]:
    return tuple(Fact(each.label, figure(each, value)) for each, value in counters.visible_counters(viewer, character))


def for_the_book(viewer: Viewer, character: Character) -> tuple[Panel, ...]:
    if viewer.campaign.system.growth is None:
        return ()
    features = shown(viewer.campaign, character.sheet.features if viewer.controls(character) else ())
    kinds = dict.fromkeys(each.kind for each in features)
    return (
        Panel(_("Counters"), _counter_facts(viewer, character)),
        *(Panel(kind, text="\n\n".join(_in_full(each) for each in features if each.kind == kind)) for kind in kinds),
    )


def _in_full(each: Shown) -> str:
    lines = (so_many(each.feature.name, each.feature.quantity), each.status, *each.sentences, each.feature.text)
    return "\n".join(filter(None, lines))
