"""Characters, creatures and weapons of Asalto's own, to start from."""

from dataclasses import replace
from typing import Any

from rules_core.i18n import gettext as _
from rules_core.system import ReadyMade
from rules_kult.sheet import Sheet, Stats
from rules_kult.vocabulary import STOCK
from rules_kult.weapons import ARMOURY, UNARMED, Weapon


def armoury() -> dict[str, Weapon]:
    """The weapons on offer by key, each named in the reader's language."""
    return {weapon.name: replace(weapon, name=STOCK.label(weapon.name)) for weapon in ARMOURY}


def ready_made() -> dict[str, ReadyMade]:
    arms = armoury() | {"teeth": Weapon(_("teeth"), UNARMED, 5, "natural")}

    def sheet(weapon: str, skill: int, dodge: int, unarmed: int, **stats: Any) -> Sheet:
        skills = {"dodge": dodge, UNARMED: unarmed, arms[weapon].skill: skill}
        return Sheet(Stats(skills=skills, weapons=(arms[weapon],), **stats))

    return {
        "detective": ReadyMade(_("Detective"), sheet("pistol", 14, 11, 10, agility=12, constitution=12, perception=16)),
        "firefighter": ReadyMade(_("Firefighter"), sheet("axe", 14, 10, 12, agility=12, strength=15, constitution=16)),
        "drifter": ReadyMade(_("Drifter"), sheet("knife", 13, 15, 11, agility=16, constitution=11, charisma=13)),
        "cultist": ReadyMade(_("Cultist"), sheet("knife", 10, 7, 8), npc=True),
        "guard": ReadyMade(_("Guard"), sheet("bat", 12, 9, 12, strength=13, constitution=13, armour=4), npc=True),
        "hound": ReadyMade(_("Hound"), sheet("teeth", 13, 11, 13, agility=16, strength=8, constitution=8), npc=True),
    }
