"""This system's keys in a playtest file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace

from rules_core.codec import Stored, load_exactly
from rules_core.events import Event, Moved
from rules_core.forms import Refusal
from rules_core.ground import Point
from rules_core.playtest.bonuses import split_features, with_claim_read
from rules_l5r.armour import vest_rating
from rules_l5r.board import L5RFight, gap
from rules_l5r.events import InitiativeSet
from rules_l5r.legality import refusal_of
from rules_l5r.plan import Plan
from rules_l5r.rounds import enter
from rules_l5r.scope import SCOPE
from rules_l5r.sheet import Condition, Sheet, Stats
from rules_l5r.target_number import REACH
from rules_l5r.wounds import is_fatal

PURPOSES = ("initiative", "attack", "damage", "shrapnel", "defense", "strength", "grapple")


@dataclass(frozen=True)
class _Fighter(Stats):
    initiative: int | None = None
    wounds: int = 0
    void_spent: int = 0
    fired: dict[str, int] = field(default_factory=dict)
    at: Point | None = None


def read_fighter(who: str, data: Stored) -> Sequence[Event]:
    data, features = split_features(SCOPE, data)
    given = load_exactly(_Fighter, data)
    stats = Stats(**{each.name: getattr(given, each.name) for each in fields(Stats)})
    if "two_weapons" not in data:
        stats = replace(stats, two_weapons=[weapon.kind for weapon in stats.weapons[:2]] == ["melee", "melee"])
    dead = is_fatal(stats, given.wounds) and not stats.head_only
    return [
        *enter(who, Sheet(stats, Condition(given.wounds, dead, given.void_spent, given.fired), features=features)),
        *([] if given.initiative is None else [InitiativeSet(who, given.initiative)]),
        *([Moved(who, given.at, 0)] if given.at else []),
    ]


def read_scripted_plan(fight: L5RFight, who: str, data: object) -> Plan | Refusal:
    """A playtest's plan, with what the file leaves unsaid and a form would have asked filled in."""
    plan, me = load_exactly(Plan, with_claim_read(SCOPE, data)), fight.board.fighters[who]
    if plan.to:
        plan = replace(plan, move="to")
    if me.is_down and (plan.deeds or plan.stance != "attack") and plan.void not in (None, "reduce_damage"):
        plan = replace(plan, void="rise")
    if plan.do == "attack":
        weapon = me.stats.weapon(plan.weapon) or me.main_weapon
        out_of_reach = plan.move == "stay" and gap(fight, who, plan.target or who) > REACH
        throws = plan.throw or (out_of_reach and weapon.kind == "melee" and weapon.range > 0)
        plan = replace(plan, weapon=plan.weapon or weapon.name, throw=throws)
    return refusal_of(fight, who, plan) or plan


def observe(fight: L5RFight, who: str) -> Mapping[str, object]:
    me = fight.board.fighters[who]
    stats, condition = me.stats, me.condition
    gun = next((weapon for weapon in (*me.held, *stats.weapons) if weapon.magazine), None)
    return {
        "wounds": condition.wounds,
        "wound_rank": me.rank,
        "dead": condition.dead,
        "void_points": condition.void_points(stats),
        "prone": me.prone,
        "disarmed": bool(me.dropped),
        "grappled": me.grappling is not None,
        "ammunition": condition.ammunition(gun) if gun else 0,
        "vest": vest_rating(stats, condition),
        "insight": stats.insight,
        "initiative": me.initiative if me.next_initiative is None else me.next_initiative,
        "at": fight.positions.get(who),
        "in_hand": me.main_weapon.name,
        "disabled_arms": condition.disabled_arms,
        "disabled_legs": condition.disabled_legs,
        "fled": me.gone,
        "conditions": [feature.name for feature in me.kit.features if feature.is_condition],
    }
