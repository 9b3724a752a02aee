"""Characters and creatures of Asalto's own, to start from."""

from dataclasses import replace
from typing import Any

from rules_core.i18n import gettext as _
from rules_core.system import ReadyMade
from rules_l5r.sheet import DEFENSE, Sheet, Stats
from rules_l5r.vocabulary import STOCK
from rules_l5r.weapons import ARMOURY, UNARMED, Weapon


def ready_made() -> dict[str, ReadyMade]:
    arms = {weapon.name: replace(weapon, name=STOCK.label(weapon.name)) for weapon in ARMOURY}
    arms["teeth"] = Weapon(_("teeth"), UNARMED, "1k2", "natural")
    tough = {"stamina": 3, "willpower": 3}

    def sheet(weapon: str, rank: int, defense: int, **stats: Any) -> Sheet:
        return Sheet(
            Stats(skills={DEFENSE: defense, UNARMED: 1, arms[weapon].skill: rank}, weapons=(arms[weapon],), **stats)
        )

    return {
        "duellist": ReadyMade(_("Duellist"), sheet("katana", 3, 2, agility=3, reflexes=3, void=3, **tough)),
        "officer": ReadyMade(_("Police officer"), sheet(".22 automatic", 3, 1, reflexes=3, armour=("vest",), **tough)),
        "hunter": ReadyMade(_("Hunter"), sheet("hunting rifle", 3, 1, reflexes=3, perception=3, strength=3, **tough)),
        "thug": ReadyMade(_("Thug"), sheet("bat", 2, 0, strength=3), npc=True),
        "gunman": ReadyMade(_("Gunman"), sheet("submachine gun", 2, 1), npc=True),
        "hound": ReadyMade(_("Hound"), sheet("teeth", 2, 0, agility=3, reflexes=3, legs=4), npc=True),
        "zombie": ReadyMade(
            _("Zombie"), sheet("teeth", 1, 0, reflexes=1, ignores_wounds=True, head_only=True), npc=True
        ),
    }
