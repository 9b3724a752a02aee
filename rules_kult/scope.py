"""What bonuses can change in Kult."""

from rules_core.growth.scope import CHECK, Scope, Target
from rules_core.i18n import gettext_noop as _
from rules_core.vocabulary import Vocabulary
from rules_kult.vocabulary import HEALING_SKILLS, SKILLS, STOCK

_ATTRIBUTES = Vocabulary(
    {
        "agility": (_("Agility"), "Agilidad"),
        "strength": (_("Strength"), "Fuerza"),
        "constitution": (_("Constitution"), "Constitución"),
        "comeliness": (_("Comeliness"), "Apariencia"),
        "ego": (_("Ego"),),
        "charisma": (_("Charisma"), "Carisma"),
        "perception": (_("Perception"), "Percepción"),
        "education": (_("Education"), "Educación"),
    }
)
BODY_PARTS = Vocabulary(
    {
        "punch": (_("punch"), "puñetazo"),
        "kick": (_("kick"), "patada"),
        "headbutt": (_("headbutt"), "cabezazo"),
        "throw": (_("body throw"), "lanzamiento"),
        "grab": (_("grab"), "presa"),
    }
)

SCOPE = Scope(
    targets={
        "attack": Target(_("Attack"), _("%(amount)s to attack rolls")),
        "dodge": Target(_("Dodge"), _("%(amount)s to dodges")),
        "parry": Target(_("Parry"), _("%(amount)s to parries")),
        "fed": Target(_("FED"), _("%(amount)s to the FED")),
        "armour": Target(_("Armour"), _("%(amount)s to armour"), most=20),
        "initiative": Target(_("Initiative"), _("%(amount)s to initiative"), in_a_round=False),
        "actions": Target(_("Actions per round"), _("%(amount)s to the actions in a round"), most=5, in_a_round=False),
        CHECK: Target(_("Checks"), _("%(amount)s to checks"), in_a_round=False, in_a_check=True),
    },
    traits=_ATTRIBUTES,
    skills=(SKILLS, HEALING_SKILLS),
    weapons=(STOCK, BODY_PARTS),
)
