"""The part of an archive's trial load that covers counters, catalogues, purchases, histories and the stash."""

from typing import Any

from django.conf import settings

from archives.rows import require
from campaigns import counters
from campaigns.catalogue import MAX_ENTRIES
from campaigns.goods import Goods
from campaigns.happenings import happening
from campaigns.history import EDITED
from campaigns.models import Campaign, Catalogue, Character, HistoryEntry, Purchase, Stash
from campaigns.sheet_history import balance_after
from combat.effects import Consequence
from combat.models import OpenQuestion
from rules_core.codec import load
from rules_core.growth import wording
from rules_core.growth.contract import Gear
from rules_core.growth.features import Feature, Features


def check_growth(campaign: Campaign, row: Any) -> None:
    growth = campaign.system.growth
    match row:
        case Campaign():
            require(row.language in {"", *dict(settings.LANGUAGES)}, "language")
            defined = counters.counters_of(row)
            require(len(defined) <= counters.MAX_COUNTERS, "stored_counters")
            require(all(0 <= each.decimals <= 2 and _is_in_range(each.start) for each in defined), "stored_counters")
            require(all(each.key.isascii() and each.key.isalnum() for each in defined), "stored_counters")
        case Character():
            require(all(map(_is_in_range, load(dict[str, int], row.counters).values())), "counters")
            if growth:
                _check_features(campaign, row.sheet.features)
        case HistoryEntry() if row.code == EDITED:
            for version in ("before", "after"):
                sheet = load(campaign.system.types.sheet, row.facts[version])
                if growth:
                    _check_features(campaign, sheet.features)
        case HistoryEntry():
            happening(campaign, row.code, row.facts, str)
            balance_after(row.facts)
        case Purchase():
            goods = load(Goods, row.goods)
            require(growth and (goods.advance is None) != (goods.feature is None), "goods")
            _check_features(campaign, (goods.feature,) if goods.feature else ())
        case Catalogue():
            require(len(row.features) <= MAX_ENTRIES, "features")
            _check_features(campaign, tuple(load(Feature, each) for each in row.features))
        case Stash():
            _check_features(campaign, tuple(load(Feature, each) for each in row.items))
            require(growth and all(growth.arms.gear_name(load(Gear, each)) for each in row.gear), "gear")
        case OpenQuestion() if row.asked.get("on_failure"):
            condition = load(Consequence, row.asked["on_failure"]).condition
            _check_features(campaign, (condition,) if condition else ())


def _is_in_range(value: int) -> bool:
    return abs(value) <= counters.MAX_VALUE


def _check_features(campaign: Campaign, features: Features) -> None:
    growth = campaign.system.growth
    assert growth
    for feature in features:
        require(feature.name and feature.kind in wording.KINDS, "features")
        require(all(bonus.to in growth.scope.targets for bonus in feature.bonuses), "bonuses")
        require(all(bonus.amount.trait in {"", *growth.scope.traits.names} for bonus in feature.bonuses), "bonuses")
