"""How a fighter stands, in a few words."""

from dataclasses import replace

from rules_core.growth import wording
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.telling import Gauge, Lens, Standing, Vitals, signed
from rules_l5r.armour import vest_rating
from rules_l5r.board import L5RFight
from rules_l5r.pool import flat
from rules_l5r.sheet import Condition, Stats
from rules_l5r.target_number import tn_to_hit
from rules_l5r.words.names import RANKS, STANCES, tn_name
from rules_l5r.wounds import track, wound_penalty, wound_rank


def standing(fight: L5RFight, who: str, lens: Lens) -> Standing:
    me = fight.board.fighters[who]
    shown = vitals(me.stats, me.condition)
    marks, troubles = [], []
    if not me.is_out:
        shown = replace(shown, facts=(*shown.facts, tn_name(flat(tn_to_hit(fight, who, melee=False)))))
        marks += [weapon.name for weapon in me.held if not weapon.magazine]
        marks += [_(STANCES[me.now.stance])] if me.now.stance != "attack" else []
        troubles += [_("prone")] if me.prone else []
        troubles += [_("disarmed")] if me.dropped else []
        troubles += [_("grappling with %(name)s") % {"name": lens.name(me.grappling)}] if me.grappling else []
        troubles += [_("fleeing")] if who in fight.fleeing and fight.stage == "running" else []
    if not me.is_lost:
        troubles += wording.conditions(me.kit.features)
    score, look = None if me.initiative is None else me.score, _look(me.stats, me.condition)
    return Standing(score, _in_words(shown), look, (*marks, *troubles), shown, tuple(troubles))


def vitals(stats: Stats, condition: Condition) -> Vitals:
    if condition.dead:
        return Vitals(_("lifeless"))
    wounds, most = condition.wounds, track(stats)["out"]
    taken = _("%(wounds)d of %(most)d wounds") % {"wounds": wounds, "most": most} if wounds else ""
    void = _store(_("Void"), condition.void_points(stats), stats.void)
    guns = (_store(gun.name, condition.ammunition(gun), gun.magazine) for gun in stats.weapons if gun.magazine)
    arms, legs = condition.disabled_arms, condition.disabled_legs
    facts = (
        *([_("vest %(rating)d") % {"rating": vest_rating(stats, condition)}] if "vest" in stats.armour else []),
        *([ngettext("%(count)d useless arm", "%(count)d useless arms", arms) % {"count": arms}] if arms else []),
        *([ngettext("%(count)d useless leg", "%(count)d useless legs", legs) % {"count": legs}] if legs else []),
        *(_("broken: %(weapon)s") % {"weapon": weapon} for weapon in condition.broken),
    )
    bar = Gauge("bar", "", min(wounds, most), most, taken, taken)
    return Vitals(_state(stats, wounds), (bar,), (void, *guns), facts)


def _store(name: str, left: int, most: int) -> Gauge:
    text = _("%(name)s: %(left)d of %(most)d") % {"name": name, "left": left, "most": most}
    return Gauge("pips", name, left, most, text, f"{left}/{most}")


def _state(stats: Stats, wounds: int) -> str:
    rank, penalty = wound_rank(stats, wounds), wound_penalty(stats, wounds).flat
    if rank == "healthy":
        return _("hurt, with no penalty") if wounds else _("no wounds")
    if not penalty or rank == "out":
        return _(RANKS[rank])
    return _("%(rank)s, %(penalty)s to rolls") % {"rank": _(RANKS[rank]), "penalty": signed(penalty)}


def condition_words(stats: Stats, condition: Condition) -> tuple[str, ...]:
    return _in_words(vitals(stats, condition))


def _in_words(shown: Vitals) -> tuple[str, ...]:
    counted = (gauge.text for gauge in (*shown.wounds, *shown.stores) if gauge.text)
    return (shown.state, *counted, *shown.facts)


def _look(stats: Stats, condition: Condition) -> str:
    rank = wound_rank(stats, condition.wounds)
    if condition.dead or rank == "out":
        return _("lifeless") if condition.dead else _("out of the fight")
    if rank in ("injured", "crippled", "down"):
        return _("badly hurt")
    return _("hurt") if condition.wounds else _("no wounds")
