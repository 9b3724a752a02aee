"""Initiative: (Insight rank + Reflexes) keep Reflexes, rolled once plans are in and kept through the fight."""

from rules_core.table import INITIATIVE
from rules_core.turn_order import must_roll_off
from rules_l5r.board import Combatant, L5RFight, plan_of
from rules_l5r.bonuses import bonuses
from rules_l5r.events import InitiativeSet, TieRolled
from rules_l5r.plan import Plan
from rules_l5r.play import Play
from rules_l5r.pool import Pool, Term
from rules_l5r.sheet import Stats


def initiative_pool(stats: Stats) -> Pool:
    return stats.trait_pool("reflexes").plus(Term("rank", stats.rank))


def initiative_bonuses(me: Combatant, plan: Plan) -> tuple[Term, ...]:
    weapon = me.main_weapon
    return bonuses(me, plan, "initiative", (weapon.name, weapon.skill, "reflexes"))


def roll_initiative(play: Play, who: str, from_next_round: bool = False) -> None:
    """Rolls initiative. A change of course rolls again, and counts from the next round."""
    pool = initiative_pool(play[who].stats).plus(Term("void_point", flat=play[who].void_initiative))
    pool = pool.plus(*initiative_bonuses(play[who], plan_of(play.fight, who)))
    rolled = play.roll(who, INITIATIVE, pool)
    play.emit(InitiativeSet(who, rolled.total, rolled, from_next_round))


def break_ties(play: Play) -> None:
    """Breaks ties in initiative: by higher Reflexes, then by a d10."""
    for who in tied(play.fight):
        play.emit(TieRolled(who, play.table.roll(play.fight, who, INITIATIVE, 1, 10, tiebreak=True)))


def tied(fight: L5RFight) -> list[str]:
    fighters = fight.board.fighters
    return must_roll_off({who: _rank(fighters[who]) for who in fight.ids if not fighters[who].is_out})


def order(fight: L5RFight) -> tuple[str, ...]:
    return tuple(sorted(fight.ids, key=lambda who: _rank(fight.board.fighters[who]), reverse=True))


def _rank(fighter: Combatant) -> tuple[int, ...]:
    return (fighter.score, fighter.stats.reflexes, *fighter.tiebreaks)
