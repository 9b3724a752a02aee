"""Characters, creatures and weapons of Asalto's own, to start from."""

from typing import Any

from rules_core.i18n import gettext as _
from rules_core.system import ReadyMade
from rules_kult.sheet import Sheet, Stats
from rules_kult.weapons import UNARMED, Weapon


def armoury() -> dict[str, Weapon]:
    return {
        "knife": Weapon(_("knife"), _("Knives"), 5),
        "bat": Weapon(_("bat"), _("Staves"), 5, size="large"),
        "axe": Weapon(_("axe"), _("Heavy weapons"), 7, size="large"),
        "dart": Weapon(_("dart"), _("Throwing"), 3, "thrown"),
        "pistol": Weapon(_("pistol"), _("Firearms"), 8, "projectile"),
        "shotgun": Weapon(_("shotgun"), _("Firearms"), 10, "projectile", "large"),
    }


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
