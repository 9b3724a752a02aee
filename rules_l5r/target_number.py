"""The TN to be hit."""

from rules_l5r.board import L5RFight, declared_plan, gap
from rules_l5r.bonuses import bonuses
from rules_l5r.pool import Term
from rules_l5r.sheet import DEFENSE, Stats

REACH = 5
VOID_BONUS = 10
_FULL_ATTACK_PRICE = -10


def base_tn(stats: Stats, grappled: bool = False) -> tuple[Term, ...]:
    own = Term("grappled", flat=5) if grappled else Term("base_tn", flat=5 + 5 * stats.reflexes)
    return (own, Term("riot_shield", flat=10)) if "riot_shield" in stats.armour else (own,)


def tn_to_hit(fight: L5RFight, who: str, melee: bool) -> tuple[Term, ...]:
    me = fight.board.fighters[who]
    stance = "attack" if me.is_out else me.now.stance
    own = bonuses(me, declared_plan(fight, who), "tn")
    if me.grappling:
        # Full Attack gives its dice in a grapple too, so it has its price there.
        exposed = [Term("full_attack", flat=_FULL_ATTACK_PRICE)] if stance == "full_attack" else []
        return (*base_tn(me.stats, grappled=True), *exposed, *own)
    defense = me.stats.value("air") + (me.stats.skill(DEFENSE) or me.now.lent_skill == DEFENSE)
    guards = [other for other in fight.ids if _is_guarding(fight, other)]
    changes = {
        "full_attack": _FULL_ATTACK_PRICE * (stance == "full_attack"),
        "defense_stance": defense * (stance == "defense"),
        "full_defense": (me.full_defense or 0) * (stance == "full_defense"),
        "void_point": VOID_BONUS * (me.now.void == "tn"),
        "guarded": 10 * any(fight.board.fighters[guard].now.ward == who for guard in guards),
        "guarding": -5 * (who in guards),
        "prone": -10 * (me.prone and melee),
    }
    return (*base_tn(me.stats), *(Term(why, flat=change) for why, change in changes.items() if change), *own)


def _is_guarding(fight: L5RFight, who: str) -> bool:
    me = fight.board.fighters[who]
    able = not (me.is_out or me.grappling or me.kit.is_stopped or (me.is_down and me.now.void is None))
    return me.now.ward is not None and able and gap(fight, who, me.now.ward) <= REACH
