"""The boxes of a plan or a check in which a player ticks features, or claims a modifier."""

from collections.abc import Collection, Iterable, Sequence

from rules_core.dice import Secret, Terms
from rules_core.forms import Field, Option, Refusal, Values
from rules_core.growth import wording
from rules_core.growth.amounts import spelled
from rules_core.growth.bonus_form import MAX_AMOUNT_LENGTH, amount_suggestions, read_amount
from rules_core.growth.features import MAX_NAME_LENGTH, Claim, Feature
from rules_core.growth.kit import Kit
from rules_core.growth.scope import CHECK, Scope
from rules_core.i18n import gettext as _

INVOKE = "invoke"
_CLAIM_BOXES = ("claim_to", "claim_amount", "claim_reason")


def targets_in_a_plan(scope: Scope) -> list[str]:
    return [to for to in scope.targets if to != CHECK]


def targets_in_a_check(scope: Scope) -> list[str]:
    return [to for to, target in scope.targets.items() if target.in_a_check]


def tickable(kit: Kit, targets: Collection[str]) -> list[Feature]:
    """The features that can be ticked now for any of these targets."""
    return [
        feature
        for feature in kit.features
        if kit.can_tick(feature) and any(bonus.chosen and bonus.to in targets for bonus in feature.bonuses)
    ]


def tick_options(scope: Scope, features: Iterable[Feature]) -> tuple[Option, ...]:
    by_name = {feature.name: Option(feature.name, _tick_label(scope, feature)) for feature in features}
    return tuple(by_name.values())


def _tick_label(scope: Scope, feature: Feature) -> str:
    effects = [wording.effect(scope, bonus) for bonus in feature.bonuses if bonus.chosen]
    return f"{feature.name} ({', '.join(filter(None, (*effects, wording.uses_left(feature))))})"


def tick_field(scope: Scope, kit: Kit, targets: Collection[str], ticked: Sequence[str] = ()) -> Field:
    offered = tick_options(scope, tickable(kit, targets))
    return Field(INVOKE, _("Use"), "choices", tuple(ticked), options=offered, is_wordy=True)


def refusal_of_ticks(kit: Kit, ticks: Iterable[str], field: str = INVOKE) -> Refusal | None:
    for name in ticks:
        named = [feature for feature in kit.features if feature.is_named(name)]
        if not named:
            return Refusal(field, _("“%(name)s” is not on the sheet.") % {"name": name})
        if not any(map(kit.can_tick, named)):
            return Refusal(field, _("“%(name)s” has no uses left.") % {"name": name})
    return None


def ticks_to_repeat(kit: Kit, ticks: Iterable[str]) -> tuple[str, ...]:
    """Those of last round's ticks that a new form opens with. A limited one is never spent unasked."""
    unlimited = {feature.name for feature in kit.features if feature.uses_left is None}
    return tuple(name for name in ticks if name in unlimited)


def ticks_by_orders(scope: Scope, kit: Kit, wanted: Sequence[str]) -> tuple[str, ...]:
    """Those of the ticks in standing orders that can still be made."""
    able = tickable(kit, targets_in_a_plan(scope))
    return tuple(dict.fromkeys(feature.name for feature in able if any(map(feature.is_named, wanted))))


def claim_fields(scope: Scope, claim: Claim | None = None, *, in_a_check: bool = False) -> tuple[Field, ...]:
    targets = [to for to, target in scope.targets.items() if (target.in_a_check if in_a_check else target.in_a_round)]
    offered = (Option("", _("No")), *(Option(to, _(scope.targets[to].label)) for to in targets))
    start, claiming = claim_values(scope, claim), ("claim_to", tuple(targets))
    return (
        Field("claim_to", _("Claim a modifier to"), "choice", start["claim_to"], options=offered, extra=True),
        Field(
            "claim_amount",
            _("How much"),
            "line",
            start["claim_amount"],
            options=amount_suggestions(scope),
            high=MAX_AMOUNT_LENGTH,
            shown_if=claiming,
            extra=True,
        ),
        Field(
            "claim_reason",
            _("Why"),
            "line",
            start["claim_reason"],
            _("Everyone reads it in the roll's sum, and the GM can refuse it."),
            high=MAX_NAME_LENGTH,
            shown_if=claiming,
            extra=True,
        ),
    )


def claim_values(scope: Scope, claim: Claim | None) -> Values:
    if claim is None:
        return dict.fromkeys(_CLAIM_BOXES, "")
    return dict(zip(_CLAIM_BOXES, (claim.to, spelled(claim.amount, scope.traits), claim.reason), strict=True))


def read_claim(scope: Scope, values: Values) -> Claim | Refusal | None:
    to, typed, reason = (values.get(name) or "" for name in _CLAIM_BOXES)
    if not to:
        return None
    amount = read_amount(scope, to, typed, "claim_amount")
    if isinstance(amount, Refusal):
        return amount
    return Claim(to, amount, reason) if reason else Refusal("claim_reason", _("Say why, so that the GM can judge it."))


def tick_words(scope: Scope, ticks: Sequence[str], claim: Claim | None = None) -> list[str]:
    """What a plan ticks and claims, told to its owner's allies."""
    said = [_("using %(names)s") % {"names": ", ".join(ticks)}] if ticks else []
    return [*said, wording.claim_words(scope, claim)] if claim else said


def concealed(stored: Terms) -> Terms:
    """The ticks and the claim of a stored plan, as terms. Those that count are named by the rolls that they change."""
    return {name: Secret(stored[name]) for name in (INVOKE, "claim") if stored.get(name)}
