"""The chapters of a rules page that every system with bonuses shares. Each adds its own rules to them."""

from rules_core.i18n import gettext as _
from rules_core.telling import Chapter, Rule


def ours(text: str, table: tuple[tuple[str, ...], ...] = ()) -> Rule:
    return Rule(text, "asalto", table)


def bonuses(*own: Rule) -> Chapter:
    what = _(
        "Techniques, advantages, disadvantages, items, conditions and the GM's modifiers can all carry "
        "bonuses. Your table writes its own. Bonuses add up, and each is named in the odds and in the "
        "roll's sum."
    )
    when = _(
        "A bonus can be always on, need a skill, trait or weapon, or count only when you tick it. A tick "
        "can be limited to some uses a fight or between rests, or use up an item. The use is taken when "
        "the bonus first counts. Standing orders tick only what you have named in them."
    )
    claims = _("You can claim a modifier for one round or one check, giving a reason. The GM can refuse it.")
    return Chapter(_("Bonuses"), (ours(what), ours(when), *own, ours(claims)))


def conditions(*own: Rule) -> Chapter:
    lasting = _(
        "A condition lasts some rounds, until the fight ends, until a rest, or until the GM clears it. "
        "Its rounds are whole ones: the rest of a round in which it is set does not count. The end of "
        "the fight, or a rest, also ends one that counts rounds."
    )
    stopping = _(
        "A condition can forbid acting. If it counts rounds, you sit them out. If it lasts longer, you "
        "are out of the fight."
    )
    failing = _("When asking for a roll, the GM can attach a condition, or a change to a counter, to failing it.")
    return Chapter(_("Conditions"), (ours(lasting), ours(stopping), ours(failing), *own))


def fleeing(*own: Rule) -> Chapter:
    leaving = _(
        "You leave as the round ends, if you can still move and are not held. Until then you can be "
        "attacked. The GM can close the way out of a fight."
    )
    fallen = _(
        "Standing orders and fallbacks never attack someone who can no longer act. Only a plan that a person made does."
    )
    return Chapter(_("Fleeing, and the fallen"), (*own, ours(leaving), ours(fallen)))


def experience(*own: Rule) -> Chapter:
    budget = _("A budget warns you and is shown to the GM, but never stops you from saving a sheet.")
    return Chapter(_("Experience"), (*own, ours(budget)))


def healing(*own: Rule) -> Chapter:
    limits = _("A failed try still counts. You cannot treat yourself, and nobody is treated in a fight.")
    return Chapter(_("Healing"), (*own, ours(limits)))


def rest(*own: Rule) -> Chapter:
    renewal = _("A rest gives back every limited use, and ends every condition but those that only the GM clears.")
    return Chapter(_("Resting"), (*own, ours(renewal)))
