"""A plan, told to its owner's allies."""

from rules_core.growth.ticks import tick_words
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.telling import Lens
from rules_l5r.plan import Plan, Strike
from rules_l5r.scope import SCOPE
from rules_l5r.words.names import CALLED_SHOTS, MANEUVERS, STANCES, VOID_USES, weapon_name

SIMPLE_DEEDS = {
    "wait": gettext_noop("Nothing"),
    "move": gettext_noop("Move further"),
    "reload": gettext_noop("Reload"),
    "half_reload": gettext_noop("Reload half"),
    "draw": gettext_noop("Draw a weapon"),
    "pick_up": gettext_noop("Pick my weapon up"),
    "stand": gettext_noop("Stand up"),
    "guard": gettext_noop("Guard someone"),
    "use": gettext_noop("Use an object"),
}
DEEDS = {
    "attack": gettext_noop("Attack"),
    "grapple": gettext_noop("Grapple"),
    **SIMPLE_DEEDS,
    "run": gettext_noop("Run"),
    "flee": gettext_noop("Flee"),
    "other": gettext_noop("Something else"),
    "decide": gettext_noop("Wait and see"),
}
MOVES = {
    "close": gettext_noop("Close in if needed"),
    "stay": gettext_noop("Stay where I am"),
    "away": gettext_noop("Back away"),
    "to": gettext_noop("Go to a point"),
}
ROLLS = {"attack": gettext_noop("The roll"), "damage": gettext_noop("Damage")}
CONTROLS = {
    "hold": gettext_noop("Pin"),
    "damage": gettext_noop("Inflict damage"),
    "throw": gettext_noop("Throw down"),
    "release": gettext_noop("Break away"),
}


def _detail(label: str, value: str) -> str:
    return f"{label}: {value}"


def strike_words(strike: Strike, lens: Lens) -> list[str]:
    return [
        *(_(MANEUVERS[maneuver]) for maneuver in strike.maneuvers),
        *([_("Increased Damage") + f" +{strike.increased_damage}"] if strike.increased_damage else []),
        *([_detail(_("Called shot"), _(CALLED_SHOTS[strike.called_shot]))] if strike.called_shot else []),
        *([_detail(_("Burst"), ", ".join(map(lens.name, strike.also)))] if strike.also else []),
    ]


def describe_plan(plan: Plan, lens: Lens) -> tuple[str, ...]:
    said = [_(STANCES[plan.stance])] if plan.stance != "attack" else []
    for deed in plan.deeds:
        aimed = plan.target and deed in ("attack", "grapple", "guard")
        said.append(f"{_(DEEDS[deed])} → {lens.name(plan.target or '')}" if aimed else _(DEEDS[deed]))
    said += [weapon_name(plan.weapon)] if plan.weapon else []
    said += strike_words(plan, lens)
    said += [_detail(_("Keep the lowest dice"), _(ROLLS[roll])) for roll in plan.keep_low]
    said += [lens.name(plan.words)] if plan.words else []
    said += [_("fallback: %(name)s") % {"name": lens.name(plan.fallback)}] if plan.fallback else []
    said += [_detail(_("Control"), _(CONTROLS[plan.if_control]))] if plan.if_control != "hold" else []
    if plan.move in ("away", "to"):
        said.append(_(MOVES[plan.move]) + (f" ({plan.to[0]}, {plan.to[1]})" if plan.to else ""))
    said += [_detail(_("Void"), _(VOID_USES[plan.void]))] if plan.void else []
    said += tick_words(SCOPE, plan.invoke, plan.claim)
    return (" · ".join(said) or _("Nothing"),)
