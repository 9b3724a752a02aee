"""A grapple starts as an attack. From the next round, the two contest control on the earlier one's turn."""

from collections.abc import Sequence

from rules_core.events import Event, Moved
from rules_core.ground import away_from
from rules_l5r.attack import roll_damage
from rules_l5r.board import Board, Combatant, L5RFight, Task, can_act, plan_of
from rules_l5r.bonuses import skill_bonuses
from rules_l5r.boosts import boosts
from rules_l5r.contest import contest
from rules_l5r.damage import damage_bonuses, grapple_damage
from rules_l5r.events import AgendaSet, Controlled, DamageRolled, Floored, GrappleBroken, TurnTaken
from rules_l5r.movement import moved
from rules_l5r.plan import Plan
from rules_l5r.play import Play
from rules_l5r.pool import Pool
from rules_l5r.stances import full_attack_dice
from rules_l5r.void import spent_to_rise
from rules_l5r.weapons import FISTS, UNARMED

FEET_PER_STRENGTH = 3


def control_pool(who: str, me: Combatant, plan: Plan) -> Pool:
    pool = me.stats.skill_pool(UNARMED, "strength", me.now.lent_skill == UNARMED, UNARMED)
    pool = pool.plus(*full_attack_dice(plan, "attack"), *boosts(who, me, plan).terms)
    return pool.plus(*skill_bonuses(me, plan, UNARMED, "strength"), me.penalty)


def hold_damage(who: str, me: Combatant, plan: Plan) -> Pool:
    """The damage of whoever controls a grapple."""
    return grapple_damage(me.stats, plan).plus(*boosts(who, me, plan, "damage").terms, *damage_bonuses(me, FISTS, plan))


def rival_for_control(fight: L5RFight, who: str) -> str | None:
    """Whom a fighter has yet to wrestle with in this round.

    Whoever starts a grapple has had their turn, so its first contest falls in the next round.
    """
    other = fight.board.fighters[who].grappling
    return other if other and not fight.board.fighters[other].now.done else None


def wrestle(play: Play, who: str, other: str) -> None:
    plans = {each: plan_of(play.fight, each) for each in (who, other)}
    play.emit(*spent_to_rise(other, play[other], plans[other]))
    spent = [event for each, plan in plans.items() for event in boosts(each, play[each], plan).spent]
    mine, theirs = (control_pool(each, play[each], plan) for each, plan in plans.items())
    winner, loser = (who, other) if contest(play, "control", who, mine, other, theirs) else (other, who)
    play.emit(*spent, TurnTaken(other))
    plan = plans[winner]
    option = "hold" if play[winner].is_down and play[winner].now.void is None else plan.if_control
    if option == "damage" and plan.by_orders and not can_act(play.fight, loser):
        option = "release"
    play.emit(Controlled(winner, loser, option))
    if option == "throw":
        play.emit(Floored(loser), *_flight(play, winner, loser, plan.throw_feet))
    if option in ("damage", "throw"):
        boost = boosts(winner, play[winner], plan, "damage")
        rolled = roll_damage(play, winner, loser, hold_damage(winner, play[winner], plan))
        play.emit(*boost.spent, DamageRolled(winner, rolled), AgendaSet((Task("harm", winner, loser, rolled.total),)))


def _flight(play: Play, thrower: str, victim: str, feet: int) -> list[Moved]:
    places = play.fight.positions
    if thrower not in places or victim not in places:
        return []
    feet = min(feet, FEET_PER_STRENGTH * play[thrower].stats.strength)
    return moved(play.fight, victim, away_from(places[victim], places[thrower], feet, play.fight.map), thrown=True)


def broken_grapples(board: Board) -> Sequence[Event]:
    for who, me in board.fighters.items():
        if me.grappling and (me.is_out or me.kit.is_stopped):
            return [GrappleBroken(who, me.grappling)]
    return []
