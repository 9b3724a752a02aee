"""Kult's keys in a playtest file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from rules_core.codec import Stored, load_exactly
from rules_core.events import Event
from rules_core.forms import Refusal
from rules_core.playtest.bonuses import split_features, with_claim_read
from rules_kult.board import KultFight
from rules_kult.events import InitiativeSet
from rules_kult.legality import refusal_of
from rules_kult.plan import Action, Plan
from rules_kult.rounds import enter
from rules_kult.scope import SCOPE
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
    data, features = split_features(SCOPE, data)
    given = load_exactly(_Fighter, data)
    stats = Stats(**{field.name: getattr(given, field.name) for field in fields(Stats)})
    condition = Condition(Wounds(given.scratches, given.light, given.serious), given.hero_points, given.broken)
    fixed = [] if given.initiative is None else [InitiativeSet(who, given.initiative)]
    return [*enter(who, Sheet(stats, condition, features=features)), *fixed]


def read_scripted_plan(fight: KultFight, who: str, data: object) -> Plan | Refusal:
    entries = [dict(entry) for entry in load_exactly(tuple[dict[str, Any], ...], data)]
    # A claim is the whole plan's, but a file's plan is only its entries.
    claims = [{"claim": entry.pop("claim")} for entry in entries if "claim" in entry]
    claimed = load_exactly(Plan, with_claim_read(SCOPE, next(iter(claims), {})))
    plan = replace(claimed, actions=load_exactly(tuple[Action, ...], entries))
    return refusal_of(fight, who, plan) or plan


def observe(fight: KultFight, who: str) -> Mapping[str, object]:
    fighter = fight.board.fighters[who]
    wounds = fighter.condition.wounds
    return {
        "scratches": wounds.scratches,
        "light": wounds.light,
        "serious": wounds.serious,
        "dead": wounds.dead,
        "actions": 0 if fighter.kit.is_stopped else fighter.actions_with(wounds),
        "hero_points": fighter.condition.hero_points,
        "initiative": fighter.score,
        "hold": fighter.hold.grade if fighter.hold else "none",
        "in_hand": fighter.in_hand.name if fighter.in_hand else "none",
        "fled": fighter.gone,
        "conditions": [feature.name for feature in fighter.kit.features if feature.is_condition],
    }
