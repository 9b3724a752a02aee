"""An attack, in order. Given the same dice it can be worked out again after hero points."""

from rules_core.growth.kit import total
from rules_kult.armour import armour_holds
from rules_kult.blow import Blow, Needs, Result
from rules_kult.damage import fed_modifier, wound_for
from rules_kult.dodge import effect_after_dodge
from rules_kult.house_rules import HouseRules
from rules_kult.parry import parry_holds


def outcome(blow: Blow, rules: HouseRules) -> Result:
    if not blow.attack.success:
        return Result("missed")
    effect = blow.attack.effect
    if blow.defence is None:
        return _carrying(blow, "needs_defence", effect)
    if blow.defence.kind == "dodge":
        left = effect_after_dodge(effect, blow.defence)
        if left is None:
            return Result("dodged")
        effect = left
    elif parry_holds(effect, blow.defence):
        return Result("parried")
    if blow.armour_rating and blow.armour is None:
        return _carrying(blow, "needs_armour", effect)
    if blow.armour and armour_holds(blow.armour_rating, blow.armour):
        return Result("armoured")
    landed = _carrying(blow, "needs_damage", effect)
    if landed.fed <= 0:
        return Result("harmless", effect, landed.modifier, landed.fed)
    if blow.damage is None:
        return landed
    return Result("wound", effect, landed.modifier, landed.fed, wound_for(landed.fed, blow.damage.value, rules))


def _carrying(blow: Blow, kind: Needs, effect: int) -> Result:
    modifier = fed_modifier(effect)
    return Result(kind, effect, modifier, blow.weapon.fed + blow.bonus + modifier + total(blow.fed_bonuses))
