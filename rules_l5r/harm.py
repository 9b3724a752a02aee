"""Damage landing: its share, then armour, then Void, then what a called shot does with the rest."""

from dataclasses import replace

from rules_core.table import Ask, choose
from rules_l5r.armour import reduction, reduction_bonuses
from rules_l5r.board import Combatant, Task, plan_of
from rules_l5r.events import Dropped, Harmed, VoidSpent
from rules_l5r.orders import Orders
from rules_l5r.plan import Plan
from rules_l5r.play import Play
from rules_l5r.pool import Term, flat
from rules_l5r.wounds import RANKS, is_fatal, wound_rank

VOID_DAMAGE = "void_damage"
VOID_REDUCTION = 10
THRESHOLDS = {"limb": 10, "leg": 10, "head": 12, "heart": 10}
"""The damage of one hit, times Earth, at which a called shot disables a limb, or elsewhere kills."""


def harm(me: Combatant, hit: Task, with_void: bool, plan: Plan | None = None) -> Harmed:
    """What a hit does. `plan` is the target's, for what it ticks."""
    stats, before = me.stats, me.condition
    share = hit.amount // hit.divisor
    armour = reduction(stats, before, hit)
    toughness = reduction_bonuses(me, plan or Plan()) if share > 0 else ()
    void = Term("void_point", flat=-VOID_REDUCTION * with_void)
    parts = (Term("share", flat=share - hit.amount), armour, *toughness, void)
    terms = (Term("damage", flat=hit.amount), *(part for part in parts if part.flat))
    taken = max(0, flat(terms))
    aimed = hit.called_shot
    crippling = aimed if aimed and taken >= THRESHOLDS[aimed] * stats.value("earth") else None
    killed = crippling in ("head", "heart") or is_fatal(stats, before.wounds + taken)
    after = replace(
        before,
        wounds=before.wounds + taken,
        dead=killed and (aimed == "head" or not stats.head_only),
        vest_wear=before.vest_wear + (armour.why == "vest" and armour.flat < 0 < share),
        disabled_arms=min(2, before.disabled_arms + (crippling == "limb")),
        disabled_legs=min(stats.legs, before.disabled_legs + (crippling == "leg")),
    )
    rank = wound_rank(stats, after.wounds)
    disabled = crippling if crippling == "limb" or crippling == "leg" else None
    return Harmed(hit.target, terms, taken, after, rank, rank != me.rank, disabled)


def suffer(play: Play, hit: Task) -> Ask | None:
    who = hit.target
    spends = _spends_void(play, hit)
    if isinstance(spends, Ask):
        return spends
    if spends:
        play.emit(VoidSpent(who, "reduce_damage"))
    harmed = harm(play[who], hit, spends, plan_of(play.fight, who))
    play.take_uses(who, harmed.terms)
    play.emit(harmed)
    if harmed.disabled == "limb":
        drop_weapon(play, who)
    return None


def drop_weapon(play: Play, who: str) -> None:
    if weapon := next((held for held in play[who].held if held.kind != "natural"), None):
        play.emit(Dropped(who, weapon.name))


def _spends_void(play: Play, hit: Task) -> bool | Ask:
    who, me = hit.target, play[hit.target]
    plan = plan_of(play.fight, who)
    full = harm(me, hit, False, plan)
    if not (me.has_void and full.taken) or me.is_out:
        return False
    wish, orders = plan.void, play.table.orders.get(who)
    if wish == "reduce_damage":
        return True
    ordered = orders is not None and orders.void != "never" and _averts(orders, me, full, harm(me, hit, True, plan))
    if wish == "ask" or (orders and orders.void == "ask") or play.fight.has_replied(who, VOID_DAMAGE):
        choice = choose(play.fight, Ask(who, VOID_DAMAGE, ("spend", "keep"), "spend" if ordered else "keep"))
        return choice if isinstance(choice, Ask) else choice == "spend"
    return ordered


def _averts(orders: Orders, me: Combatant, full: Harmed, reduced: Harmed) -> bool:
    def gravity(harmed: Harmed) -> int:
        return len(RANKS) if harmed.condition.dead else RANKS.index(harmed.rank)

    feared = {"death": len(RANKS), "out": RANKS.index("out"), "down": RANKS.index("down"), "worse": 0}[orders.avoid]
    return gravity(reduced) < gravity(full) >= feared
