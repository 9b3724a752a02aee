"""How a fighter stands, in a few words."""

from rules_core.growth import wording
from rules_core.growth.kit import total
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext, pgettext
from rules_core.telling import Gauge, Lens, Standing, Vitals
from rules_kult.board import KultFight
from rules_kult.sheet import Condition, Stats
from rules_kult.words.names import HOLDS, weapon_name
from rules_kult.wounds import Wounds, conversion


def standing(fight: KultFight, who: str, lens: Lens) -> Standing:
    fighter = fight.board.fighters[who]
    in_hand = [weapon_name(fighter.in_hand)] if fighter.in_hand and not fighter.is_lost else []
    troubles = []
    if hold := fighter.hold:
        troubles.append(_("in %(hold)s by %(name)s") % {"hold": _(HOLDS[hold.grade]), "name": lens.name(hold.by)})
    if not fighter.is_lost:
        troubles += wording.conditions(fighter.kit.features)
        troubles += [_("fleeing")] if who in fight.fleeing and fight.stage == "running" else []
    bonus = total(fighter.standing_bonuses("actions"))
    shown = vitals(fighter.stats, fighter.condition, bonus)
    look = _look(fighter.condition.wounds, fighter.can_act)
    return Standing(fighter.score, _in_words(shown), look, (*in_hand, *troubles), shown, tuple(troubles))


def vitals(stats: Stats, condition: Condition, extra_actions: int = 0) -> Vitals:
    wounds, points = condition.wounds, condition.hero_points
    if wounds.dead:
        return Vitals(_look(wounds, can_act=False))
    to_light, to_serious, to_fatal = conversion(stats.constitution)
    scratches = ngettext("%(count)d scratch", "%(count)d scratches", wounds.scratches)
    light = ngettext("%(count)d light wound", "%(count)d light wounds", wounds.light)
    serious = ngettext("%(count)d serious wound", "%(count)d serious wounds", wounds.serious)
    boxes = (
        _boxes(_("Scratches"), wounds.scratches, to_light, scratches),
        _boxes(pgettext("wounds", "Light"), wounds.light, to_serious, light),
        _boxes(pgettext("wounds", "Serious"), wounds.serious, to_fatal, serious),
    )
    points_text = ngettext("%(count)d hero point", "%(count)d hero points", points) % {"count": points}
    actions = stats.actions(wounds, extra_actions)
    return Vitals(
        _look(wounds, can_act=actions > 0),
        boxes,
        (Gauge("pips", _("Points"), points, points, points_text, str(points)),),
        (
            ngettext("%(count)d action", "%(count)d actions", actions) % {"count": actions},
            *(_("broken: %(weapon)s") % {"weapon": weapon} for weapon in condition.broken),
        ),
    )


def _boxes(label: str, count: int, limit: int, message: str) -> Gauge:
    """A row of boxes. Filling the last one turns them all into a worse wound."""
    return Gauge("boxes", label, count, limit, message % {"count": count} if count else "")


def condition_words(stats: Stats, condition: Condition, extra_actions: int = 0) -> tuple[str, ...]:
    return _in_words(vitals(stats, condition, extra_actions))


def _in_words(shown: Vitals) -> tuple[str, ...]:
    gravest_first = [gauge.text for gauge in reversed(shown.wounds) if gauge.text]
    points = [gauge.text for gauge in shown.stores]
    return (*(gravest_first or [shown.state]), *shown.facts[:1], *points, *shown.facts[1:])


def _look(wounds: Wounds, can_act: bool) -> str:
    if wounds.dead:
        return _("lifeless")
    if not can_act:
        return _("out of the fight")
    if wounds.serious:
        return _("badly hurt")
    return _("hurt") if wounds.light or wounds.scratches else _("no wounds")
