"""Kult's keys in a playtest file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from rules_core.codec import Stored, load_exactly
from rules_core.events import Event
from rules_core.forms import Refusal
from rules_kult.board import KultFight
from rules_kult.events import InitiativeSet
from rules_kult.legality import refusal_of
from rules_kult.plan import Action, Plan
from rules_kult.rounds import enter
from rules_kult.sheet import STARTING_HERO_POINTS, Condition, Sheet, Stats
from rules_kult.wounds import Wounds

PURPOSES = ("initiative", "attack", "dodge", "parry", "armour", "damage", "escape")


@dataclass(frozen=True)
class _Fighter(Stats):
    initiative: int | None = None
    hero_points: int = STARTING_HERO_POINTS
    scratches: int = 0
    light: int = 0
    serious: int = 0
    broken: tuple[str, ...] = ()


def read_fighter(who: str, data: Stored) -> Sequence[Event]:
    given = load_exactly(_Fighter, data)
    stats = Stats(**{field.name: getattr(given, field.name) for field in fields(Stats)})
    condition = Condition(Wounds(given.scratches, given.light, given.serious), given.hero_points, given.broken)
    fixed = [] if given.initiative is None else [InitiativeSet(who, given.initiative)]
    return [*enter(who, Sheet(stats, condition)), *fixed]


def read_scripted_plan(fight: KultFight, who: str, data: object) -> Plan | Refusal:
    plan = Plan(load_exactly(tuple[Action, ...], data))
    return refusal_of(fight, who, plan) or plan


def observe(fight: KultFight, who: str) -> Mapping[str, object]:
    fighter = fight.board.fighters[who]
    wounds = fighter.condition.wounds
    return {
        "scratches": wounds.scratches,
        "light": wounds.light,
        "serious": wounds.serious,
        "dead": wounds.dead,
        "actions": fighter.actions,
        "hero_points": fighter.condition.hero_points,
        "initiative": fighter.initiative,
        "hold": fighter.hold.grade if fighter.hold else "none",
        "in_hand": fighter.in_hand.name if fighter.in_hand else "none",
    }
