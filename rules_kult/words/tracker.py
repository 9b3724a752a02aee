"""How a fighter stands, in a few words."""

from rules_core.growth import wording
from rules_core.growth.kit import total
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.telling import Lens, Standing
from rules_kult.board import KultFight
from rules_kult.sheet import Condition, Stats
from rules_kult.words.names import HOLDS, weapon_name
from rules_kult.wounds import Wounds


def standing(fight: KultFight, who: str, lens: Lens) -> Standing:
    fighter = fight.board.fighters[who]
    marks = [weapon_name(fighter.in_hand)] if fighter.in_hand and not fighter.is_lost else []
    if hold := fighter.hold:
        marks.append(_("in %(hold)s by %(name)s") % {"hold": _(HOLDS[hold.grade]), "name": lens.name(hold.by)})
    if not fighter.is_lost:
        marks += wording.conditions(fighter.kit.features)
        marks += [_("fleeing")] if who in fight.fleeing and fight.stage == "running" else []
    bonus = total(fighter.standing_bonuses("actions"))
    numbers = condition_words(fighter.stats, fighter.condition, bonus)
    return Standing(fighter.score, numbers, _look(fighter.condition.wounds, fighter.can_act), tuple(marks))


def condition_words(stats: Stats, condition: Condition, extra_actions: int = 0) -> tuple[str, ...]:
    wounds = condition.wounds
    if wounds.dead:
        return (_look(wounds, can_act=False),)
    counted = (
        (ngettext("%(count)d serious wound", "%(count)d serious wounds", wounds.serious), wounds.serious),
        (ngettext("%(count)d light wound", "%(count)d light wounds", wounds.light), wounds.light),
        (ngettext("%(count)d scratch", "%(count)d scratches", wounds.scratches), wounds.scratches),
    )
    actions, points = stats.actions(wounds, extra_actions), condition.hero_points
    return (
        *([message % {"count": count} for message, count in counted if count] or [_("no wounds")]),
        ngettext("%(count)d action", "%(count)d actions", actions) % {"count": actions},
        ngettext("%(count)d hero point", "%(count)d hero points", points) % {"count": points},
        *(_("broken: %(weapon)s") % {"weapon": weapon} for weapon in condition.broken),
    )


def _look(wounds: Wounds, can_act: bool) -> str:
    if wounds.dead:
        return _("lifeless")
    if not can_act:
        return _("out of the fight")
    if wounds.serious:
        return _("badly hurt")
    return _("hurt") if wounds.light or wounds.scratches else _("no wounds")
