"""Rolling an attack, one die at a time, so that the round can stop to ask between any two."""

from dataclasses import replace

from rules_core.events import Event
from rules_core.growth.kit import Applied, total
from rules_core.table import Ask, Step, Table
from rules_kult import events as ev
from rules_kult.armour import armour_holds
from rules_kult.blow import Blow, Result
from rules_kult.board import Board, KultFight, planned
from rules_kult.bonuses import bonuses, bound
from rules_kult.d20 import Die, under
from rules_kult.defence import defend
from rules_kult.grab import best_grab_skill, grab_skill, take_hold
from rules_kult.hero_points import after_the_roll, spendable
from rules_kult.orders import Orders
from rules_kult.outcome import outcome
from rules_kult.plan import Action
from rules_kult.sheet import Stats
from rules_kult.weapons import GRAB, Weapon
from rules_kult.wounds import suffer


def strike(
    fight: KultFight,
    who: str,
    target: str,
    weapon: Weapon,
    hero_points: int,
    table: Table[Orders],
    action: Action | None = None,
) -> ev.Attacked:
    """An attack roll. `action` has its ticks, if it is not the one that was planned."""
    board = fight.board
    me, foe = board.fighters[who], board.fighters[target]
    skill, goal = _skill_with(me.stats, weapon), attack_goal(fight, who, weapon, action)
    to_attack = weapon_bonuses(fight, who, "attack", weapon, action)
    to_armour = bonuses(fight, target, "armour")
    boost = min(hero_points, spendable(me.condition))
    guard = planned(fight, target) if target not in board.attacked else None
    hindrance = min(guard.hinder, spendable(foe.condition)) if guard else 0
    shift = (hindrance - boost) * board.rules.hero_point_step
    roll = table.roll(
        fight,
        who,
        "attack",
        1,
        20,
        None,
        target=fight.term(target, target),
        goal=fight.term(who, goal),
        shift=shift,
        **bound(fight, who, to_attack),
    )
    blow = Blow(
        who,
        target,
        weapon,
        weapon is GRAB,
        skill,
        me.condition.wounds.attack_penalty,
        bonus=me.stats.bonus if weapon.is_close else 0,
        armour_rating=max(0, foe.stats.armour + total(to_armour)),
        attack=under(goal, Die(roll, shift)),
        modifiers=gm_modifiers(fight, who, skill),
        spent={spender: points for spender, points in ((who, boost), (target, hindrance)) if points},
        attack_bonuses=to_attack,
        fed_bonuses=weapon_bonuses(fight, who, "fed", weapon, action),
        armour_bonuses=to_armour,
    )
    return ev.Attacked(who, target, blow)


def attack_goal(fight: KultFight, who: str, weapon: Weapon, action: Action | None = None) -> int:
    """The number that an attack rolls under."""
    me = fight.board.fighters[who]
    skill = _skill_with(me.stats, weapon)
    modifiers = sum(amount for _words, amount in gm_modifiers(fight, who, skill))
    bonus = total(weapon_bonuses(fight, who, "attack", weapon, action))
    return skill + me.condition.wounds.attack_penalty + modifiers + bonus


def weapon_bonuses(fight: KultFight, who: str, to: str, weapon: Weapon, action: Action | None) -> tuple[Applied, ...]:
    """The bonuses to an attack with a weapon, or to its FED."""
    sport = [best_grab_skill(fight.board.fighters[who].stats)] if weapon is GRAB else []
    return bonuses(fight, who, to, (weapon.name, weapon.skill, *sport), action)


def _skill_with(stats: Stats, weapon: Weapon) -> int:
    return grab_skill(stats) if weapon is GRAB else stats.skill(weapon.skill)


def gm_modifiers(fight: KultFight, who: str, skill: int) -> tuple[tuple[str, int], ...]:
    """The GM's modifiers to an attack. A number that the GM sets takes the skill's place."""
    fixed = fight.tn_set_for(who)
    named = tuple((modifier.words, modifier.amount) for modifier in fight.modifiers_of(who) if modifier.amount)
    return (*named, (fixed.words, fixed.tn - skill)) if fixed and fixed.tn is not None else named


def follow_through(fight: KultFight, blow: Blow, table: Table[Orders]) -> Step:
    rules = fight.board.rules
    attacker, defender = fight.board.fighters[blow.attacker], fight.board.fighters[blow.target]
    result = outcome(blow, rules)
    match result.kind:
        case "needs_defence":
            defence = defend(fight, blow, table)
            if isinstance(defence, Ask):
                return defence
            stopped = outcome(replace(blow, defence=defence), rules).kind in ("dodged", "parried")
            uses = defender.kit.uses_taken(blow.target, defence.bonuses)
            return [*uses, ev.Defended(blow.target, blow.attacker, defence, blow.attack.effect, stopped)]
        case "needs_armour":
            rating = blow.armour_rating
            terms = {"rating": fight.term(blow.target, rating)} | bound(fight, blow.target, blow.armour_bonuses)
            die = Die(table.roll(fight, blow.target, "armour", 1, 20, None, **terms))
            uses = defender.kit.uses_taken(blow.target, blow.armour_bonuses)
            return [*uses, ev.ArmourRolled(blow.target, rating, die, armour_holds(rating, die), blow.armour_bonuses)]
        case "needs_damage":
            terms = {"fed": fight.term(blow.attacker, result.fed)} | bound(fight, blow.attacker, blow.fed_bonuses)
            rolled = replace(blow, damage=Die(table.roll(fight, blow.attacker, "damage", 1, 20, None, **terms)))
            uses = attacker.kit.uses_taken(blow.attacker, blow.fed_bonuses)
            return [*uses, ev.DamageRolled(blow.attacker, blow.target, rolled, outcome(rolled, rules))]
    for who in (blow.attacker, blow.target):
        if chance := after_the_roll(fight, blow, who, table.orders.get(who)):
            return chance if isinstance(chance, Ask) else [chance]
    return [land(fight.board, blow, result)]


def land(board: Board, blow: Blow, result: Result) -> Event:
    if result.level is None:
        return ev.BlowFailed(blow.attacker, blow.target, blow, result)
    if blow.is_grab:
        return take_hold(board, blow, result.level)
    target = board.fighters[blow.target]
    wounds, reached = suffer(target.condition.wounds, result.level, target.stats.constitution)
    return ev.Wounded(blow.target, result.level, reached, wounds, target.actions_with(wounds))
