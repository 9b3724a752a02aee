"""Every stance, guard and lasting use of Void is in force before anyone acts."""

from rules_core.events import Event
from rules_l5r.board import Combatant, plan_of
from rules_l5r.bonuses import skill_bonuses
from rules_l5r.boosts import boosts
from rules_l5r.events import Declared, DefenseRolled
from rules_l5r.initiative import roll_initiative
from rules_l5r.plan import Boosted, Plan
from rules_l5r.play import Play
from rules_l5r.pool import Pool, Term
from rules_l5r.sheet import DEFENSE
from rules_l5r.void import spent_as_round_begins

FULL_ATTACK = Term("full_attack", 2, 1)


def full_attack_dice(plan: Plan, roll: Boosted) -> list[Term]:
    """Full Attack's dice, if they go to this roll. In a grapple, the roll for control counts as the attack."""
    return [FULL_ATTACK] if (plan.stance, plan.bonus) == ("full_attack", roll) else []


def declaration(who: str, me: Combatant, plan: Plan) -> list[Event]:
    spent = spent_as_round_begins(who, me, plan)
    if me.is_out or me.kit.is_stopped or (me.is_down and not spent):
        return [Declared(who, "attack")]
    return [Declared(who, plan.stance, plan.target if "guard" in plan.deeds else None), *([spent] if spent else [])]


def declare(play: Play, who: str) -> None:
    plan = plan_of(play.fight, who)
    play.emit(*declaration(who, play[who], plan))
    if plan.new_course:
        roll_initiative(play, who, from_next_round=True)
    # Full Defense is rolled once, and stands for as long as the stance is held.
    if play[who].now.stance == "full_defense" and play[who].full_defense is None:
        boost = boosts(who, play[who], plan)
        play.emit(*boost.spent)
        rolled = play.roll(who, "defense", defense_pool(play[who], plan).plus(*boost.terms))
        play.emit(DefenseRolled(who, rolled, max(0, -(-rolled.total // 2))))


def defense_pool(me: Combatant, plan: Plan | None = None) -> Pool:
    pool = me.stats.skill_pool(DEFENSE, "reflexes", me.now.lent_skill == DEFENSE)
    return pool.plus(*skill_bonuses(me, plan or Plan(), DEFENSE, "reflexes"), me.penalty)
