"""How a fighter stands, in a few words."""

from rules_core.growth import wording
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.telling import Lens, Standing, signed
from rules_l5r.armour import vest_rating
from rules_l5r.board import L5RFight
from rules_l5r.pool import flat
from rules_l5r.sheet import Condition, Stats
from rules_l5r.target_number import tn_to_hit
from rules_l5r.words.names import RANKS, STANCES, tn_name
from rules_l5r.wounds import track, wound_penalty, wound_rank


def standing(fight: L5RFight, who: str, lens: Lens) -> Standing:
    me = fight.board.fighters[who]
    numbers = condition_words(me.stats, me.condition)
    marks = []
    if not me.is_out:
        numbers = (*numbers, tn_name(flat(tn_to_hit(fight, who, melee=False))))
        marks += [weapon.name for weapon in me.held if not weapon.magazine]
        marks += [_(STANCES[me.now.stance])] if me.now.stance != "attack" else []
        marks += [_("prone")] if me.prone else []
        marks += [_("disarmed")] if me.dropped else []
        marks += [_("grappling with %(name)s") % {"name": lens.name(me.grappling)}] if me.grappling else []
        marks += [_("fleeing")] if who in fight.fleeing and fight.stage == "running" else []
    if not me.is_lost:
        marks += wording.conditions(me.kit.features)
    return Standing(None if me.initiative is None else me.score, numbers, _look(me.stats, me.condition), tuple(marks))


def condition_words(stats: Stats, condition: Condition) -> tuple[str, ...]:
    if condition.dead:
        return (_("lifeless"),)
    wounds, penalty = condition.wounds, wound_penalty(stats, condition.wounds).flat
    rank = _(RANKS[wound_rank(stats, wounds)]) + (f" {signed(penalty)}" if penalty else "")
    arms, legs = condition.disabled_arms, condition.disabled_legs
    return (
        f"{rank} ({wounds}/{track(stats)['out']})",
        _("Void") + f" {condition.void_points(stats)}/{stats.void}",
        *(f"{gun.name} {condition.ammunition(gun)}/{gun.magazine}" for gun in stats.weapons if gun.magazine),
        *([_("vest %(rating)d") % {"rating": vest_rating(stats, condition)}] if "vest" in stats.armour else []),
        *([ngettext("%(count)d useless arm", "%(count)d useless arms", arms) % {"count": arms}] if arms else []),
        *([ngettext("%(count)d useless leg", "%(count)d useless legs", legs) % {"count": legs}] if legs else []),
        *(_("broken: %(weapon)s") % {"weapon": weapon} for weapon in condition.broken),
    )


def _look(stats: Stats, condition: Condition) -> str:
    rank = wound_rank(stats, condition.wounds)
    if condition.dead or rank == "out":
        return _("lifeless") if condition.dead else _("out of the fight")
    if rank in ("injured", "crippled", "down"):
        return _("badly hurt")
    return _("hurt") if condition.wounds else _("no wounds")
