"""What bonuses can change in this game."""

from rules_core.growth.scope import CHECK, Scope, Target
from rules_core.i18n import gettext_noop as _
from rules_core.vocabulary import Vocabulary
from rules_l5r.vocabulary import HEALING_SKILLS, SKILLS, STOCK

STANCES = {
    "attack": _("Attack"),
    "full_attack": _("Full Attack"),
    "defense": _("Defense"),
    "full_defense": _("Full Defense"),
    "center": _("Center"),
}
_TRAITS_AND_RINGS = Vocabulary(
    {
        "stamina": (_("Stamina"), "Resistencia"),
        "willpower": (_("Willpower"), "Voluntad"),
        "agility": (_("Agility"), "Agilidad"),
        "intelligence": (_("Intelligence"), "Inteligencia"),
        "reflexes": (_("Reflexes"), "Reflejos"),
        "awareness": (_("Awareness"), "Consciencia", "Conciencia"),
        "strength": (_("Strength"), "Fuerza"),
        "perception": (_("Perception"), "Percepción"),
        "earth": (_("Earth"), "Tierra"),
        "fire": (_("Fire"), "Fuego"),
        "air": (_("Air"), "Aire"),
        "water": (_("Water"), "Agua"),
        "void": (_("Void"), "Vacío"),
    }
)

SCOPE = Scope(
    targets={
        "attack": Target(_("Attack"), _("%(amount)s to attack rolls"), takes_dice=True),
        "damage": Target(_("Damage"), _("%(amount)s to damage"), takes_dice=True),
        "tn": Target(_("TN to be hit"), _("%(amount)s to the TN to be hit")),
        "reduction": Target(_("Reduction"), _("%(amount)s to Reduction")),
        "initiative": Target(_("Initiative"), _("%(amount)s to initiative"), takes_dice=True, in_a_round=False),
        "free_raises": Target(_("Free raises"), _("%(amount)s to free raises"), most=10, in_a_check=True),
        CHECK: Target(_("Checks"), _("%(amount)s to checks"), takes_dice=True, in_a_round=False, in_a_check=True),
    },
    traits=_TRAITS_AND_RINGS,
    skills=(SKILLS, HEALING_SKILLS),
    weapons=(STOCK,),
    stances=STANCES,
    has_pools=True,
)
