"""Whether a plan can be carried out as things stand: when it is declared, and again when its turn comes."""

import math
from dataclasses import replace

from rules_core.forms import Refusal
from rules_core.growth import wording
from rules_core.growth.features import hindrance
from rules_core.growth.ticks import refusal_of_ticks
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.recording import apply_with
from rules_l5r import guns, simple_actions
from rules_l5r.attack import free_raises_in, is_melee, weapon_of
from rules_l5r.board import Combatant, L5RFight, gap
from rules_l5r.bonuses import count_of
from rules_l5r.fleeing import flight_fault
from rules_l5r.grapple import FEET_PER_STRENGTH
from rules_l5r.maneuvers import raises
from rules_l5r.movement import allowance, destination, is_aiming
from rules_l5r.plan import Plan, Strike
from rules_l5r.recording import record
from rules_l5r.sheet import DEFENSE
from rules_l5r.stances import declaration
from rules_l5r.target_number import REACH
from rules_l5r.void import VOID_IN_MID_ROUND, skill_to_lend


def refusal_of(fight: L5RFight, who: str, plan: Plan) -> Refusal | None:
    me = fight.board.fighters[who]
    idle = not plan.deeds and plan.move == "stay" and plan.stance in ("attack", me.now.stance)
    if me.is_out:
        return None if idle and not plan.void else Refusal("do", _("Someone who is out can do nothing."))
    if (condition := hindrance(me.kit.features)) and not idle:
        return Refusal("do", wording.cannot_act(condition))
    if me.is_down and not idle and (me.now.void is None if me.now.declared else plan.void != "rise"):
        return Refusal("void", _("Someone who is Down must spend a Void point to act."))
    fault = _names(fight, who, plan) or _void(me, plan) or _stance(me, plan) or _movement(fight, who, plan)
    fault = fault or refusal_of_ticks(me.kit, plan.invoke) or (flight_fault(fight, who) if plan.do == "flee" else None)
    if fault:
        return fault
    ahead = as_planned(fight, who, plan)
    if plan.is_offensive and not me.grappling:
        # Closing in is legal from any distance: what cannot be reached is run at.
        return attack_fault(ahead, who, plan) or (None if plan.move == "close" else range_fault(ahead, who, plan))
    return _simple_actions(ahead, who, plan)


def as_planned(fight: L5RFight, who: str, plan: Plan) -> L5RFight:
    """The fight with this fighter's stance, Void and move in force, and nobody else's."""
    me = fight.board.fighters[who]
    for event in () if me.now.declared else declaration(who, me, plan):
        fight = apply_with(record, fight, event)
    to = destination(fight, who, plan)
    return replace(fight, positions=fight.positions | {who: to}) if to else fight


def _names(fight: L5RFight, who: str, plan: Plan) -> Refusal | None:
    grappling = fight.board.fighters[who].grappling
    needed = {
        "target": (plan.is_offensive and not grappling) or "guard" in plan.deeds,
        "swap_with": plan.void == "swap",
    }
    named = [("target", plan.target), ("fallback", plan.fallback), ("swap_with", plan.swap_with)]
    for field, other in (*named, *(("also", other) for other in (*plan.also, *plan.second.also))):
        if (other or needed.get(field)) and other not in fight.known_to(who):
            return Refusal(field, _("Choose a target among the other fighters."))
    return None


def _void(me: Combatant, plan: Plan) -> Refusal | None:
    if plan.void is None or plan.void == me.now.void:
        return None
    if not me.has_void:
        return Refusal("void", _("There is no Void point to spend this round."))
    if me.now.declared and plan.void not in VOID_IN_MID_ROUND:
        return Refusal("void", _("That use of Void must be declared before the round begins."))
    if plan.void == "tn" and me.grappling:
        return Refusal("void", _("In a grapple you can only fight for control."))
    if plan.void == "skill" and skill_to_lend(me, plan) is None:
        return Refusal("void", _("Void lends a rank only in a skill that you lack."))
    return None


def _stance(me: Combatant, plan: Plan) -> Refusal | None:
    stance, acts = plan.stance, bool(plan.deeds)
    trained = me.stats.skill(DEFENSE) or plan.void == "skill" or me.now.lent_skill == DEFENSE
    if me.now.declared and stance != me.now.stance:
        return Refusal("stance", _("A stance holds for the whole round."))
    if stance in ("defense", "full_defense") and not trained:
        return Refusal("stance", _("This stance needs the Defense skill, or a rank lent by Void."))
    if me.grappling and (
        plan.deeds not in ((), ("grapple",)) or (stance in ("full_defense", "center") and not me.now.declared)
    ):
        return Refusal("do", _("In a grapple you can only fight for control."))
    if stance == "defense" and plan.is_offensive:
        return Refusal("do", _("You cannot attack in the Defense stance."))
    if stance == "full_defense" and acts:
        return Refusal("do", _("Full Defense leaves only your free action."))
    if stance == "center" and acts:
        return Refusal("do", _("Center allows no action at all."))
    if stance == "full_attack" and plan.is_offensive and not is_melee(weapon_of(me, plan), plan):
        return Refusal("stance", _("Full Attack is for melee only."))
    if plan.then != "wait" and plan.do != "wait" and any(simple_actions.is_complex(me, deed) for deed in plan.deeds):
        return Refusal("then", _("A round has two Simple Actions or one Complex Action."))
    return None


def _movement(fight: L5RFight, who: str, plan: Plan) -> Refusal | None:
    me = fight.board.fighters[who]
    most = FEET_PER_STRENGTH * me.stats.strength
    if not 0 <= plan.throw_feet <= most:
        return Refusal("throw_feet", _("You can throw someone up to %(feet)d ft.") % {"feet": most})
    if plan.move in ("away", "to") and (plan.stance == "center" or is_aiming(me, plan)):
        return Refusal("move", _("This plan leaves no free action to move with."))
    if plan.move != "to":
        return None
    if plan.to is None or who not in fight.positions or (fight.map and not fight.map.holds(plan.to)):
        return Refusal("to", _("Choose a point on the map."))
    feet, most = math.dist(fight.positions[who], plan.to), allowance(me, plan)
    if feet > most:
        message = ngettext(
            "That is %(feet)d ft away, and this plan lets you move %(most)d ft.",
            "That is %(feet)d ft away, and this plan lets you move %(most)d ft.",
            math.ceil(feet),
        )
        return Refusal("to", message % {"feet": math.ceil(feet), "most": most})
    return None


def _simple_actions(fight: L5RFight, who: str, plan: Plan) -> Refusal | None:
    for field, deed in (("do", plan.do), ("then", plan.then)):
        me = fight.board.fighters[who]
        events = simple_actions.outcome(who, me, deed, plan)
        if events is None:
            reloading = deed in ("reload", "half_reload")
            return Refusal(
                field, _("No gun in hand needs loading.") if reloading else _("There is no such weapon to take up.")
            )
        if deed == "guard" and plan.target and gap(fight, who, plan.target) > REACH:
            return Refusal("target", _("You can guard only someone within 5 ft."))
        for event in events:
            fight = apply_with(record, fight, event)
    return None


def weapon_fault(fight: L5RFight, who: str, plan: Plan) -> Refusal | None:
    me = fight.board.fighters[who]
    weapon = weapon_of(me, plan)
    values = {"weapon": weapon.name}
    if plan.weapon and me.stats.weapon(plan.weapon) is None:
        return Refusal("weapon", _("Choose a weapon from the sheet."))
    if not me.can_hold(weapon) or (weapon.kind != "natural" and weapon not in me.held):
        return Refusal("weapon", _("%(weapon)s is not ready in your hand.") % values)
    if plan.throw and (weapon.kind != "melee" or not weapon.range):
        return Refusal("throw", _("That weapon cannot be thrown."))
    if "heavy" in weapon.specials and me.stats.strength < guns.HEAVY_STRENGTH and not plan.braced:
        return Refusal("braced", _("A heavy weapon needs Strength 5, or a support."))
    if guns.rounds_needed(weapon, plan, fight.board.rules) > me.condition.ammunition(weapon):
        return Refusal("do", _("%(weapon)s does not have enough rounds left: reload it.") % values)
    return None


def attack_fault(fight: L5RFight, who: str, plan: Plan) -> Refusal | None:
    fighters = fight.board.fighters
    me, target = fighters[who], fighters[plan.target or who]
    if plan.do == "grapple" and target.grappling:
        return Refusal("target", _("That fighter is already in a grapple."))
    if "extra_attack" in plan.second.maneuvers or (plan.second != Strike() and "extra_attack" not in plan.maneuvers):
        return Refusal("maneuvers", _("Only an Extra Attack gives a second attack, and that one cannot give a third."))
    fault = weapon_fault(fight, who, plan) or _raises(fight, me, target, plan, plan)
    return fault or _raises(fight, me, target, plan, plan.second)


def _raises(fight: L5RFight, me: Combatant, target: Combatant, plan: Plan, strike: Strike) -> Refusal | None:
    weapon = weapon_of(me, plan)
    count = raises(me, target, weapon, strike)
    field = "maneuvers" if strike.maneuvers else "called_shot" if strike.called_shot else "increased_damage"
    if strike.increased_damage < 0 or (count and plan.do == "grapple"):
        return Refusal(field, _("Those raises do not apply to this attack."))
    if strike.also and ("burst" not in weapon.specials or len({plan.target, *strike.also}) <= len(strike.also)):
        return Refusal("also", _("Further targets need a Burst weapon, and must differ from the main one."))
    if count and not (me.stats.skill(weapon.skill) or me.now.lent_skill == weapon.skill):
        return Refusal(field, _("An unskilled roll takes no raises."))
    paid = count - count_of(free_raises_in(me, plan))
    if fight.board.rules.raise_cap and paid > me.stats.void:
        return Refusal(field, too_many_raises(paid, me.stats.void))
    return None


def too_many_raises(count: int, void: int) -> str:
    message = _(
        "That takes %(count)d raises, and your Void Ring allows %(void)d. The GM can lift this in the house rules."
    )
    return message % {"count": count, "void": void}


def range_fault(fight: L5RFight, who: str, plan: Plan) -> Refusal | None:
    target = plan.target or who
    feet, most = gap(fight, who, target), guns.longest_range(weapon_of(fight.board.fighters[who], plan), plan.throw)
    if feet > most:
        message = ngettext(
            "The target is %(feet)d ft away, and this attack reaches %(most)d ft. Close in first.",
            "The target is %(feet)d ft away, and this attack reaches %(most)d ft. Close in first.",
            math.ceil(feet),
        )
        return Refusal("target", message % {"feet": math.ceil(feet), "most": most})
    if any(gap(fight, target, other) > guns.BURST_SPREAD for other in plan.also):
        return Refusal("also", _("A burst's other targets must be within 10 ft of the main one."))
    return None
