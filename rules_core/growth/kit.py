"""A fighter's features, and which of their bonuses count in a roll. Every system's rolls ask here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules_core import events as core
from rules_core.growth import features as lists
from rules_core.growth.amounts import Amount, spelled
from rules_core.growth.features import Bonus, Claim, Feature, Features
from rules_core.growth.scope import Scope
from rules_core.i18n import gettext as _
from rules_core.telling import Fact
from rules_core.versions import Versioned

Origin = Literal["bonus", "tick", "claim"]


@dataclass(frozen=True)
class Applied(Versioned):
    """A bonus that counts in one roll, with any trait turned into its value."""

    name: str
    amount: Amount
    origin: Origin = "bonus"

    @property
    def fact(self) -> Fact:
        label = _("claimed: %(reason)s") % {"reason": self.name} if self.origin == "claim" else self.name
        return Fact(label, spelled(self.amount))


@dataclass(frozen=True)
class Occasion:
    """What a roll is made with, and what its roller has ticked or claimed for it."""

    using: tuple[str, ...] = ()
    """Its skills, traits and weapons."""
    stance: str = ""
    ticks: Sequence[str] = ()
    claim: Claim | None = None
    value_of: Callable[[str], int] = lambda trait: 0


@dataclass(frozen=True)
class Kit(Versioned):
    features: Features = ()
    modifiers: tuple[core.Modified, ...] = ()
    """The GM's modifiers of this round that hold bonuses."""
    paid_for: tuple[str, ...] = ()
    """The limited features that are ticked and have had their use taken, so that they go on counting for now."""

    def applied(self, scope: Scope, to: str, occasion: Occasion) -> tuple[Applied, ...]:
        """The bonuses to something that count on an occasion."""
        found = [
            Applied(feature.name, _valued(bonus.amount, occasion), "tick" if bonus.chosen else "bonus")
            for feature in (*self.features, *(each.feature for each in self.modifiers if each.feature))
            for bonus in feature.bonuses
            if bonus.to == to and self._is_on(feature, bonus, occasion) and _fits(scope, bonus, occasion)
        ]
        if (claim := occasion.claim) and claim.to == to:
            found.append(Applied(claim.reason, _valued(claim.amount, occasion), "claim"))
        return tuple(found)

    def _is_on(self, feature: Feature, bonus: Bonus, occasion: Occasion) -> bool:
        if not bonus.chosen:
            return feature.quantity > 0
        return self.can_tick(feature) and any(map(feature.is_named, occasion.ticks))

    def can_tick(self, feature: Feature) -> bool:
        return feature.uses_left != 0 or feature.name in self.paid_for

    def uses_taken(self, who: str, applied: Iterable[Applied]) -> list[core.Invoked]:
        """The events that take a use from each limited feature whose tick has counted."""
        ticked = {each.name for each in applied if each.origin == "tick"} - set(self.paid_for)
        limited = (feature.name for feature in self.features if feature.uses_left and feature.name in ticked)
        return [core.Invoked(who, name) for name in dict.fromkeys(limited)]

    @property
    def is_stopped(self) -> bool:
        """Whether a condition forbids acting just now."""
        return lists.hindrance(self.features) is not None

    @property
    def lasting(self) -> "Kit":
        """The kit as it will be once some rounds have passed."""
        return Kit(tuple(feature for feature in self.features if not feature.is_timed))


def _fits(scope: Scope, bonus: Bonus, occasion: Occasion) -> bool:
    if bonus.stance and bonus.stance != occasion.stance:
        return False
    return not bonus.only_with or any(scope.is_same(bonus.only_with, name) for name in occasion.using)


def _valued(amount: Amount, occasion: Occasion) -> Amount:
    if not amount.trait:
        return amount
    value = occasion.value_of(amount.trait)
    return Amount(amount.flat + (-value if amount.subtracts_trait else value), amount.rolled, amount.kept)


def total(applied: Iterable[Applied]) -> int:
    """What bonuses add, leaving out any dice."""
    return sum(each.amount.flat for each in applied)


def facts(applied: Iterable[Applied]) -> tuple[Fact, ...]:
    return tuple(each.fact for each in applied)


def as_term(applied: Iterable[Applied]) -> list[list[str | int]]:
    """Bonuses as the ledger binds them: for each its name, the dice rolled and kept, and the number added."""
    return [[each.name, each.amount.rolled, each.amount.kept, each.amount.flat] for each in applied]


def after(kit: Kit, who: str, event: core.Event) -> Kit:
    """A fighter's kit after one of the core's events."""
    match event:
        case core.RoundOpened():
            return Kit(kit.features)
        case core.RoundBegan():
            return replace(kit, features=tuple(map(_a_round_less, kit.features)))
        case core.FightEnded():
            return Kit(lists.after_a_fight(kit.features))
    if event.concerns != (who,):
        return kit
    match event:
        case core.Left():
            return Kit(lists.after_a_fight(kit.features))
        case core.FeatureSet(feature=feature):
            return replace(kit, features=lists.with_feature(kit.features, feature))
        case core.FeatureDropped(feature=feature) | core.WoreOff(feature=feature):
            return replace(kit, features=lists.without(kit.features, feature.key))
        case core.Invoked(name=name):
            return replace(kit, features=lists.after_use(kit.features, name), paid_for=(*kit.paid_for, name))
        case core.Modified(feature=Feature()):
            return replace(kit, modifiers=(*kit.modifiers, event))
        case core.Unmodified(words=words):
            return replace(kit, modifiers=tuple(each for each in kit.modifiers if each.words != words))
    return kit


KIT_EVENTS = (
    core.RoundOpened,
    core.RoundBegan,
    core.FightEnded,
    core.Left,
    core.FeatureSet,
    core.FeatureDropped,
    core.WoreOff,
    core.Invoked,
    core.Modified,
    core.Unmodified,
)
"""The events that `after` reads."""


def _a_round_less(feature: Feature) -> Feature:
    # Counted off as a round begins, so that the rest of a round in which it was set does not count as one.
    return replace(feature, rounds=max(0, feature.rounds - 1)) if feature.is_timed else feature


def wearing_off(who: str, kit: Kit) -> list[core.WoreOff]:
    """The conditions that end with this round."""
    return [core.WoreOff(who, feature) for feature in kit.features if feature.is_timed and not feature.rounds]
