"""The `bonuses` and `conditions` of a playtest's fighter, and the `claim` of a plan."""

from dataclasses import dataclass, replace
from typing import Any

from rules_core.codec import Malformed, Stored, dump, load_exactly
from rules_core.growth.amounts import Amount, parse_amount
from rules_core.growth.features import Bonus, Claim, Duration, Feature, Features, find, with_feature
from rules_core.growth.scope import Scope


@dataclass(frozen=True)
class _Bonus:
    name: str
    to: str
    amount: int | str
    stance: str = ""
    chosen: bool = False
    uses: int | None = None


@dataclass(frozen=True)
class _Condition:
    name: str
    rounds: int | None = None
    forbids_acting: bool = False


@dataclass(frozen=True)
class _Claim:
    to: str
    amount: int | str
    reason: str = "claim"


@dataclass(frozen=True)
class _Features:
    bonuses: tuple[dict[str, Any], ...] = ()
    conditions: tuple[_Condition, ...] = ()


def split_features(scope: Scope, data: Stored) -> tuple[Stored, Features]:
    """A fighter's other keys, and their features. A bonus with a condition's name is that condition's."""
    rest = dict(data)
    given = load_exactly(_Features, {key: rest.pop(key) for key in ("bonuses", "conditions") if key in rest})
    features = tuple(map(_condition, given.conditions))
    for written in given.bonuses:
        features = _with_bonus(scope, features, dict(written))
    return rest, features


def _condition(given: _Condition) -> Feature:
    if given.rounds is not None and given.rounds < 1:
        raise Malformed(f"`rounds` must be 1 or more in the condition `{given.name}`")
    lasts: Duration = "fight" if given.rounds is None else "rounds"
    return Feature(given.name, "condition", lasts=lasts, rounds=given.rounds or 0, forbids_acting=given.forbids_acting)


def _with_bonus(scope: Scope, features: Features, written: Stored) -> Features:
    # No dataclass can have a field called `with`.
    only_with = written.pop("with", "")
    if not isinstance(only_with, str):
        raise Malformed("`with` must be the name of a skill, trait or weapon")
    given = load_exactly(_Bonus, written)
    if given.stance and given.stance not in scope.stances:
        raise Malformed(f"Unknown `stance` `{given.stance}` in the bonus `{given.name}`")
    bonus = Bonus(given.to, _amount(scope, given.to, given.amount), only_with, given.stance, given.chosen)
    new = Feature(given.name)
    feature = find(features, Feature(given.name, "condition").key) or find(features, new.key) or new
    if given.uses is not None:
        feature = replace(feature, limit="fight", uses=given.uses)
    return with_feature(features, replace(feature, bonuses=(*feature.bonuses, bonus)))


def _amount(scope: Scope, to: str, written: int | str) -> Amount:
    if to not in scope.targets:
        raise Malformed(f"Unknown `to` `{to}`: use {', '.join(scope.targets)}")
    amount = parse_amount(str(written), scope.traits)
    if amount is None or (amount.trait and not scope.has_pools):
        forms = "a whole number, dice such as +1k0, or a trait" if scope.has_pools else "a whole number"
        raise Malformed(f"`amount` must be {forms}, not {written!r}")
    if amount.has_dice and not scope.targets[to].takes_dice:
        raise Malformed(f"`amount` for `{to}` takes no dice, so it cannot be {written!r}")
    return amount


def with_claim_read(scope: Scope, plan: object) -> object:
    """A written plan, with any `claim` in the form that is stored."""
    if not (isinstance(plan, dict) and "claim" in plan):
        return plan
    given = load_exactly(_Claim, plan["claim"])
    return plan | {"claim": dump(Claim(given.to, _amount(scope, given.to, given.amount), given.reason))}
