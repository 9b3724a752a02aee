"""A plan, told to its owner's allies."""

from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.telling import Lens
from rules_kult.plan import Action, Plan
from rules_kult.words.names import arm_name

DEEDS = {
    "attack": gettext_noop("Attack"),
    "wait": gettext_noop("On guard"),
    "grab": gettext_noop("Grab"),
    "escape": gettext_noop("Escape a hold"),
    "draw": gettext_noop("Draw a weapon"),
    "move": gettext_noop("Move"),
    "stand": gettext_noop("Stand up"),
    "other": gettext_noop("Something else"),
    "decide": gettext_noop("Wait and see"),
}
REACTIONS = {
    "orders": gettext_noop("Follow my standing orders"),
    "ask": gettext_noop("Ask me"),
    "dodge": gettext_noop("Dodge"),
    "parry": gettext_noop("Free parry"),
    "full_parry": gettext_noop("Full parry"),
    "none": gettext_noop("Take the blow"),
}


def describe_plan(plan: Plan, lens: Lens) -> tuple[str, ...]:
    return tuple(" · ".join(_details(action, lens)) for action in plan.actions)


def _details(action: Action, lens: Lens) -> list[str]:
    said = [_("Let go")] if action.let_go else []
    deed = _(DEEDS[action.do])
    said.append(f"{deed} → {lens.name(action.target)}" if action.target else deed)
    if action.weapon:
        said.append(arm_name(action.weapon))
    if action.words:
        said.append(lens.name(action.words))
    if action.fallback:
        said.append(_("fallback: %(name)s") % {"name": lens.name(action.fallback)})
    if action.hero_points or action.hinder:
        said.append(_("hero points: %(count)d") % {"count": action.hero_points + action.hinder})
    if action.if_hit != "orders":
        said.append(_("if hit: %(reaction)s") % {"reaction": _(REACTIONS[action.if_hit]).lower()})
    return said
