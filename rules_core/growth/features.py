"""A feature is whatever may carry bonuses: a technique, an advantage, an item, a condition or the GM's modifier."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from rules_core.forms import folded
from rules_core.growth.amounts import Amount
from rules_core.versions import Versioned

MAX_FEATURES = 100
"""The most features on one sheet."""
MAX_QUANTITY = 999_999
MAX_NAME_LENGTH = 60

Kind = Literal["technique", "advantage", "disadvantage", "item", "condition", "modifier"]
Limit = Literal["none", "fight", "rest", "item"]
Duration = Literal["rounds", "fight", "rest", "cleared"]

TALENTS: tuple[Kind, ...] = ("technique", "advantage", "disadvantage")
"""The kinds that are part of a character, and have a cost."""


@dataclass(frozen=True)
class Bonus(Versioned):
    to: str
    """What it changes: a key of its system's `Scope.targets`."""
    amount: Amount
    only_with: str = ""
    """The skill, trait or weapon that it needs, if any."""
    stance: str = ""
    chosen: bool = False
    """Whether it counts only when it is ticked."""


@dataclass(frozen=True)
class Claim(Versioned):
    """A modifier that a player claims for one round or one check."""

    to: str
    amount: Amount
    reason: str


@dataclass(frozen=True)
class Feature(Versioned):
    name: str
    kind: Kind = "technique"
    text: str = ""
    bonuses: tuple[Bonus, ...] = ()
    cost: int = 0
    """Its price in points. For a disadvantage, the points that it gives."""
    limit: Limit = "none"
    """What a tick uses up: nothing, one of the `uses` of a fight or between rests, or one of the item."""
    uses: int = 1
    used: int = 0
    quantity: int = 1
    lasts: Duration = "cleared"
    rounds: int = 0
    """The whole rounds left to a condition that lasts some, not counting one that is being played."""
    forbids_acting: bool = False
    is_secret: bool = False
    """In a catalogue, whether only the GM sees it."""

    @property
    def key(self) -> str:
        """What tells it from the others in a list."""
        return f"{self.kind}:{folded(self.name)}"

    @property
    def uses_left(self) -> int | None:
        """How many more times it can be ticked. None if there is no limit."""
        if self.limit == "item" or not self.quantity:
            return self.quantity
        return None if self.limit == "none" else max(0, self.uses - self.used)

    @property
    def is_condition(self) -> bool:
        return self.kind == "condition"

    @property
    def is_timed(self) -> bool:
        return self.is_condition and self.lasts == "rounds"

    @property
    def counts_in_a_fight(self) -> bool:
        return bool(self.bonuses) or self.is_condition

    def is_named(self, name: str) -> bool:
        return folded(self.name) == folded(name)


Features = tuple[Feature, ...]


def find(features: Features, key: str) -> Feature | None:
    return next((feature for feature in features if feature.key == key), None)


def of_kind(features: Features, *kinds: Kind) -> Features:
    return tuple(feature for feature in features if feature.kind in kinds)


def with_feature(features: Features, new: Feature, instead_of: str = "") -> Features:
    """The features with this one: in the place of its namesake or of the key `instead_of`, or else last."""
    key = instead_of or new.key
    if find(features, key) is None:
        return (*features, new)
    return tuple(new if feature.key == key else feature for feature in features)


def without(features: Features, key: str) -> Features:
    return tuple(feature for feature in features if feature.key != key)


def after_use(features: Features, name: str) -> Features:
    """The features once the one with this name has been ticked and has counted."""
    return tuple(_used(feature) if feature.is_named(name) else feature for feature in features)


def _used(feature: Feature) -> Feature:
    if not feature.uses_left:
        return feature
    if feature.limit == "item":
        return replace(feature, quantity=feature.quantity - 1)
    return replace(feature, used=feature.used + 1)


def before_a_fight(features: Features) -> Features:
    """What a fight copies in, with the uses of a fight whole."""
    return _refreshed((feature for feature in features if feature.counts_in_a_fight), ("fight",))


def after_a_fight(features: Features) -> Features:
    return _refreshed(_outlasting(features, ("rounds", "fight")), ("fight",))


def after_a_rest(features: Features) -> Features:
    return _refreshed(_outlasting(features, ("rounds", "fight", "rest")), ("fight", "rest"))


def _outlasting(features: Features, ended: tuple[Duration, ...]) -> Features:
    return tuple(feature for feature in features if not (feature.is_condition and feature.lasts in ended))


def _refreshed(features: Iterable[Feature], limits: tuple[Limit, ...]) -> Features:
    return tuple(replace(feature, used=0) if feature.limit in limits else feature for feature in features)


def hindrance(features: Features) -> Feature | None:
    """The condition that forbids acting, if there is one."""
    return next((feature for feature in features if feature.is_condition and feature.forbids_acting), None)
