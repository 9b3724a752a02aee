"""A plan, told to its owner's allies."""

from rules_core.growth.ticks import tick_words
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.telling import Lens
from rules_kult.plan import Action, Plan
from rules_kult.scope import SCOPE
from rules_kult.words.names import arm_name

DEEDS = {
    "attack": gettext_noop("Attack"),
    "wait": gettext_noop("On guard"),
    "grab": gettext_noop("Grab"),
    "escape": gettext_noop("Escape a hold"),
    "draw": gettext_noop("Draw a weapon"),
    "move": gettext_noop("Move"),
    "stand": gettext_noop("Stand up"),
    "flee": gettext_noop("Flee"),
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
    steps = [_details(action, lens) for action in plan.actions]
    if steps:
        steps[-1] += tick_words(SCOPE, (), plan.claim)
    return tuple(map(" · ".join, steps))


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
    said += tick_words(SCOPE, action.invoke)
    if action.if_hit != "orders":
        said.append(_("if hit: %(reaction)s") % {"reaction": _(REACTIONS[action.if_hit]).lower()})
    return said
