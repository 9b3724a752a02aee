"""Drawing, picking up, reloading, standing and the like."""

from rules_core.events import Event, Fleeing
from rules_l5r import guns
from rules_l5r.board import Combatant
from rules_l5r.events import Acted, Armed
from rules_l5r.plan import Deed, Plan
from rules_l5r.weapons import Weapon


def is_complex(me: Combatant, deed: Deed) -> bool:
    if deed == "reload":
        return any(weapon.loading == "by_hand" and weapon.magazine for weapon in me.held)
    return deed in ("attack", "grapple", "run", "other", "decide", "flee")


def hands_with(me: Combatant, weapon: Weapon) -> tuple[str, ...]:
    """What is held after taking up a weapon.

    Someone who fights with two weapons keeps the other one, if there is a hand for it.
    """
    paired = me.stats.two_weapons and weapon.hands == 1 and not me.condition.disabled_arms
    other = [held.name for held in me.held if paired and held.hands == 1 and held != weapon]
    return (weapon.name, *other[:1])


def outcome(who: str, me: Combatant, deed: Deed, plan: Plan) -> list[Event] | None:
    """The events of a Simple Action, or None if it cannot be done. Moving and guarding take effect elsewhere."""
    match deed:
        case "draw" | "pick_up":
            name = plan.weapon if deed == "draw" else next(reversed(me.dropped), None)
            weapon = next((carried for carried in me.stats.weapons if carried.name == name), None)
            if weapon is None or not me.can_hold(weapon) or (deed == "draw" and name in me.dropped):
                return None
            return [Armed(who, weapon.name, hands_with(me, weapon), deed == "pick_up")]
        case "reload" | "half_reload":
            gun = guns.gun_to_reload(me)
            return [guns.reload(who, me, gun, deed == "half_reload")] if gun else None
        case "stand":
            return [Acted(who, deed)] if me.prone else []
        case "flee":
            return [Fleeing(who)]
        case "use" | "other":
            return [Acted(who, deed, plan.words)]
    return []
