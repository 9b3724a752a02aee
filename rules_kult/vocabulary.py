"""The skills and weapons that come with the site, by key, with their names in each of its languages.

A skill that joins the list needs a new version of `Stats` and of `Weapon`, to give stored sheets its key.
"""

from rules_core.i18n import gettext_noop as _
from rules_core.vocabulary import Vocabulary

SKILLS = Vocabulary(
    {
        "dodge": (_("Dodge"), "Esquivar"),
        "unarmed": (_("Unarmed"), "Sin armas"),
        "knives": (_("Knives"), "Cuchillos"),
        "staves": (_("Staves"), "Bastones"),
        "heavy_weapons": (_("Heavy weapons"), "Armas pesadas"),
        "throwing": (_("Throwing"), "Arrojar"),
        "firearms": (_("Firearms"), "Armas de fuego"),
    }
)
FIRST_AID = "first_aid"
HEALING_SKILLS = Vocabulary({FIRST_AID: (_("First Aid"), "Primeros auxilios"), "medicine": (_("Medicine"), "Medicina")})
"""The skills that treat wounds. A sheet keeps them by the name that was typed, as it does its owner's own."""

COMMON_SKILLS = Vocabulary(
    {
        "climb": (_("Climb"), "Trepar"),
        "computers": (_("Computers"), "Informática"),
        "driving": (_("Driving"), "Conducir"),
        "interrogation": (_("Interrogation"), "Interrogar"),
        "lockpicking": (_("Lockpicking"), "Forzar cerraduras"),
        "occultism": (_("Occultism"), "Ocultismo"),
        "persuasion": (_("Persuasion"), "Persuasión"),
        "search": (_("Search"), "Buscar"),
        "stealth": (_("Stealth"), "Sigilo"),
        "swimming": (_("Swimming"), "Nadar"),
    }
)
"""What a sheet's form suggests. A sheet keeps them by the name that was typed."""

STOCK = Vocabulary(
    {
        "knife": (_("knife"), "cuchillo"),
        "bat": (_("bat"), "bate"),
        "axe": (_("axe"), "hacha"),
        "dart": (_("dart"), "dardo"),
        "pistol": (_("pistol"), "pistola", "handgun"),
        "shotgun": (_("shotgun"), "escopeta"),
    }
)
"""The armoury's weapons. On a sheet a weapon's name is its owner's text, which starts as one of these."""
