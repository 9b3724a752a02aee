"""An attack roll, and what a hit sets in motion."""

from dataclasses import asdict, replace
from typing import Literal

from rules_core.telling import WORDS
from rules_l5r import guns
from rules_l5r.armour import reduction_bonuses
from rules_l5r.board import Combatant, L5RFight, RuledHit, Task, declared_plan, gap, plan_of
from rules_l5r.bonuses import bonuses, free_raises, is_free_raise
from rules_l5r.boosts import boosts
from rules_l5r.damage import damage_bonuses, damage_pool
from rules_l5r.events import AgendaSet, Attacked, DamageRolled
from rules_l5r.maneuvers import RAISE, feint_bonus, raises
from rules_l5r.plan import Plan, Strike
from rules_l5r.play import Play
from rules_l5r.pool import Pool, Rolled, Term, flat
from rules_l5r.stances import full_attack_dice
from rules_l5r.target_number import tn_to_hit
from rules_l5r.weapons import FISTS, Weapon


def weapon_of(me: Combatant, plan: Plan) -> Weapon:
    return FISTS if plan.do == "grapple" else me.stats.weapon(plan.weapon) or me.main_weapon


def is_melee(weapon: Weapon, plan: Plan) -> bool:
    return not (weapon.is_gun or plan.throw)


def attack_pool(fight: L5RFight, who: str, target: str, plan: Plan) -> Pool:
    me = fight.board.fighters[who]
    weapon = weapon_of(me, plan)
    pool = me.stats.skill_pool(weapon.skill, _trait_for(weapon), me.now.lent_skill == weapon.skill, weapon.name)
    return replace(pool, keep_low="attack" in plan.keep_low).plus(
        *full_attack_dice(plan, "attack"),
        *boosts(who, me, plan).terms,
        *bonuses(me, plan, "attack", (weapon.name, weapon.skill, _trait_for(weapon))),
        Term("prone", -2 if me.prone and is_melee(weapon, plan) else 0),
        guns.range_penalty(weapon, gap(fight, who, target)),
        me.penalty,
        *(Term(WORDS + modifier.words, flat=modifier.amount) for modifier in fight.modifiers_of(who)),
    )


def _trait_for(weapon: Weapon) -> str:
    return "reflexes" if weapon.is_gun else "agility"


def free_raises_in(me: Combatant, plan: Plan) -> tuple[Term, ...]:
    """The free raises of a plan's attack, as terms of its TN. An unskilled roll cannot use them."""
    weapon = weapon_of(me, plan)
    if not (me.stats.skill(weapon.skill) or me.now.lent_skill == weapon.skill):
        return ()
    return free_raises(me, plan, (weapon.name, weapon.skill, _trait_for(weapon)))


def attack_tn(fight: L5RFight, who: str, target: str, plan: Plan) -> tuple[str, tuple[Term, ...]]:
    """Whose TN counts, and its parts. A burst is rolled against the hardest of its targets."""
    fighters = fight.board.fighters
    weapon = weapon_of(fighters[who], plan)
    tns = {each: tn_to_hit(fight, each, is_melee(weapon, plan)) for each in (target, *plan.also)}
    hardest = max(tns, key=lambda each: flat(tns[each]))
    if (fixed := fight.tn_set_for(who)) and fixed.tn is not None:
        tns[hardest] = (Term(WORDS + fixed.words, flat=fixed.tn),)
    called = raises(fighters[who], fighters[target], weapon, plan)
    raised = [Term("raises", flat=RAISE * called)] if called else []
    return hardest, (*tns[hardest], *raised, *free_raises_in(fighters[who], plan))


def attack(play: Play, who: str, target: str, plan: Plan) -> None:
    fight, weapon = play.fight, weapon_of(play[who], plan)
    strike = Strike(plan.maneuvers, plan.increased_damage, plan.called_shot, plan.also)
    pool, (tn_of, tn) = attack_pool(fight, who, target, plan), attack_tn(fight, who, target, plan)
    terms = {"target": fight.term(target, target), "tn": fight.term(tn_of, flat(tn))}
    free, theirs = list(filter(is_free_raise, tn)), [term for term in tn if not is_free_raise(term)]
    terms |= play.bound("free_raises", who, free) | play.bound("tn_bonuses", tn_of, theirs)
    play.take_uses(who, free)
    play.take_uses(tn_of, theirs)
    rolled = play.roll(who, "attack", pool, terms)
    margin = rolled.total - flat(tn)
    how: Literal["strike", "throw", "grapple"] = (
        "grapple" if plan.do == "grapple" else "throw" if plan.throw else "strike"
    )
    rounds = guns.rounds_needed(weapon, strike, fight.board.rules)
    spent = boosts(who, play[who], plan).spent
    play.emit(Attacked(who, target, weapon, how, strike, rolled, tn, tn_of, margin >= 0, rounds), *spent)
    if margin >= 0 and how != "grapple":
        _follow_hit(play, who, target, weapon, plan, margin)


def roll_damage(play: Play, who: str, target: str, pool: Pool) -> Rolled:
    """A damage roll. Reduction has no dice of its own, so this binds the target's bonuses to it."""
    against = reduction_bonuses(play[target], declared_plan(play.fight, target))
    return play.roll(who, "damage", pool, play.bound("reduction_bonuses", target, against))


def follow_ruled_hit(play: Play, task: Task, hit: RuledHit) -> None:
    plan = replace(plan_of(play.fight, task.by), **asdict(hit.strike), throw=hit.thrown)
    _follow_hit(play, task.by, task.target, hit.weapon, plan, margin=0)


def _follow_hit(play: Play, who: str, target: str, weapon: Weapon, plan: Plan, margin: int) -> None:
    me = play[who]
    pool = damage_pool(me.stats, weapon, plan)
    if "disarm" not in plan.maneuvers:
        boost = boosts(who, me, plan, "damage")
        feint = [feint_bonus(me, margin, play.fight.board.rules)] if "feint" in plan.maneuvers else []
        pool = pool.plus(*boost.terms, *feint, *damage_bonuses(me, weapon, plan))
        play.emit(*boost.spent)
    rolled = roll_damage(play, who, target, pool)
    gun_strength = weapon.dice[1] + 1 if weapon.is_gun else 0
    tasks = [
        Task("harm", who, target, rolled.total, is_shot=weapon.kind == "firearm", called_shot=plan.called_shot),
        *guns.others_caught(play.fight, who, target, weapon, plan, rolled.total),
        *([Task("knockdown", who, target, gun_strength)] if "knockdown" in plan.maneuvers else []),
        *([Task("disarm", who, target, gun_strength)] if "disarm" in plan.maneuvers else []),
        *([Task("second_attack", who, target)] if "extra_attack" in plan.maneuvers else []),
    ]
    play.emit(DamageRolled(who, rolled), AgendaSet((*tasks, *play.fight.board.agenda)))
