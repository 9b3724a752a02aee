"""Initiative, rolled once a fight: d20 plus Agility over the threshold. Ties go to Agility, then to a d20."""

from collections.abc import Sequence

from rules_core.events import Event
from rules_core.growth.kit import total
from rules_core.table import INITIATIVE, Table
from rules_core.turn_order import must_roll_off
from rules_kult.board import Combatant, KultFight
from rules_kult.bonuses import bound
from rules_kult.events import InitiativeSet, TieRolled
from rules_kult.house_rules import HouseRules
from rules_kult.orders import Orders
from rules_kult.sheet import Stats


def initiative_bonus(stats: Stats, rules: HouseRules) -> int:
    return max(0, stats.agility - rules.initiative_threshold)


def roll_initiative(fight: KultFight, table: Table[Orders]) -> Sequence[Event]:
    fighters = {who: fight.board.fighters[who] for who in fight.ids}
    if unrolled := [who for who, fighter in fighters.items() if fighter.initiative is None]:
        return [_roll(fight, table, who) for who in unrolled]
    tied = must_roll_off({who: _rank(fighter) for who, fighter in fighters.items()})
    return [TieRolled(who, table.roll(fight, who, INITIATIVE, 1, 20, tiebreak=True)) for who in tied]


def order(fight: KultFight) -> tuple[str, ...]:
    return tuple(sorted(fight.ids, key=lambda who: _rank(fight.board.fighters[who]), reverse=True))


def _roll(fight: KultFight, table: Table[Orders], who: str) -> InitiativeSet:
    me = fight.board.fighters[who]
    applied = me.standing_bonuses("initiative")
    bonus = initiative_bonus(me.stats, fight.board.rules) + total(applied)
    roll = table.roll(fight, who, INITIATIVE, 1, 20, None, bonus=fight.term(who, bonus), **bound(fight, who, applied))
    return InitiativeSet(who, roll.total + bonus, roll, applied)


def _rank(fighter: Combatant) -> tuple[int, ...]:
    return (fighter.score or 0, fighter.stats.agility, *fighter.tiebreaks)
