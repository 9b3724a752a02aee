"""The skills and weapons that come with the site, by key, with their names in each of its languages.

A skill that joins the list needs a new version of each class that names skills, to give stored data its key.
"""

from rules_core.i18n import gettext_noop as _
from rules_core.vocabulary import Vocabulary

SKILLS = Vocabulary(
    {
        "defense": (_("Defense"), "Defensa"),
        "unarmed": (_("Unarmed"), "Sin armas"),
        "meditation": (_("Meditation"), "Meditación"),
        "knives": (_("Knives"), "Cuchillos"),
        "heavy_weapons": (_("Heavy weapons"), "Armas pesadas"),
        "staves": (_("Staves"), "Bastones"),
        "kenjutsu": (_("Kenjutsu"),),
        "polearms": (_("Polearms"), "Armas de asta"),
        "firearms": (_("Firearms"), "Armas de fuego"),
    }
)
MEDICINE = "medicine"
HEALING_SKILLS = Vocabulary({MEDICINE: (_("Medicine"), "Medicina")})
"""The skill that treats wounds. A sheet keeps it by the name that was typed, as it does its owner's own."""

COMMON_SKILLS = Vocabulary(
    {
        "athletics": (_("Athletics"), "Atletismo"),
        "computers": (_("Computers"), "Informática"),
        "deceit": (_("Deceit"), "Engañar"),
        "driving": (_("Driving"), "Conducir"),
        "etiquette": (_("Etiquette"), "Etiqueta"),
        "intimidation": (_("Intimidation"), "Intimidación"),
        "investigation": (_("Investigation"), "Investigación"),
        "persuasion": (_("Persuasion"), "Persuasión"),
        "stealth": (_("Stealth"), "Sigilo"),
    }
)
"""What a sheet's form suggests. A sheet keeps them by the name that was typed."""

STOCK = Vocabulary(
    {
        "knife": (_("knife"), "cuchillo"),
        "axe": (_("axe"), "hacha"),
        "bat": (_("bat"), "bate"),
        "bo": (_("bo"),),
        "wakizashi": (_("wakizashi"),),
        "katana": (_("katana"),),
        "no-dachi": (_("no-dachi"),),
        "tetsubo": (_("tetsubo"),),
        "yari": (_("yari"),),
        "naginata": (_("naginata"),),
        ".22 automatic": (_(".22 automatic"), "automática del .22"),
        "hunting rifle": (_("hunting rifle"), "rifle de caza"),
        "shotgun": (_("shotgun"), "escopeta"),
        "submachine gun": (_("submachine gun"), "subfusil"),
        "machine gun": (_("machine gun"), "ametralladora"),
        "grenade launcher": (_("grenade launcher"), "lanzagranadas"),
    }
)
"""The armoury's weapons. On a sheet a weapon's name is its owner's text, which starts as one of these."""
