import re
from dataclasses import dataclass
from typing import Literal

from rules_core.i18n import gettext_noop as _
from rules_core.versions import Versioned

Special = Literal["aim", "shrapnel", "burst", "heavy"]
UNARMED = "unarmed"

_DAMAGE = re.compile(r"\s*([0-9]{1,2})\s*[kKgG]\s*([0-9]{1,2})\s*")


def damage_dice(text: str) -> tuple[int, int] | None:
    """The dice rolled and kept in `3k2` or `3g2`."""
    found = _DAMAGE.fullmatch(text)
    return (int(found[1]), int(found[2])) if found and int(found[2]) else None


@dataclass(frozen=True)
class Weapon(Versioned):
    name: str
    skill: str
    damage: str
    kind: Literal["melee", "firearm", "explosive", "natural"] = "melee"
    hands: Literal[1, 2] = 1
    range: int = 0
    """How many feet a melee weapon can be thrown, or a gun shoots with no penalty."""
    magazine: int = 0
    """The rounds that it holds. With 0 they are not counted."""
    loading: Literal["magazine", "by_hand"] = "magazine"
    specials: tuple[Special, ...] = ()

    def __post_init__(self) -> None:
        if damage_dice(self.damage) is None:
            raise ValueError(f"`damage` must be like 3k2, not {self.damage!r}")

    @property
    def dice(self) -> tuple[int, int]:
        return damage_dice(self.damage) or (0, 1)

    @property
    def is_gun(self) -> bool:
        return self.kind in ("firearm", "explosive")


FISTS = Weapon(UNARMED, UNARMED, "0k1", "natural")

# Names and skills are translated when a weapon is taken onto a sheet.
ARMOURY = (
    Weapon(_("knife"), _("Knives"), "0k2", range=20),
    Weapon(_("axe"), _("Heavy weapons"), "0k3", hands=2),
    Weapon(_("bat"), _("Staves"), "1k2", hands=2),
    Weapon(_("bo"), _("Staves"), "1k2", hands=2),
    Weapon(_("wakizashi"), _("Kenjutsu"), "2k2"),
    Weapon(_("katana"), _("Kenjutsu"), "3k2", hands=2),
    Weapon(_("no-dachi"), _("Kenjutsu"), "3k3", hands=2),
    Weapon(_("tetsubo"), _("Heavy weapons"), "3k3", hands=2),
    Weapon(_("yari"), _("Polearms"), "2k2", hands=2),
    Weapon(_("naginata"), _("Polearms"), "3k2", hands=2),
    Weapon(_(".22 automatic"), _("Firearms"), "1k3", "firearm", range=50, magazine=8),
    # Asalto's own, one for each special ability.
    Weapon(_("hunting rifle"), _("Firearms"), "3k3", "firearm", 2, 300, 5, "by_hand", ("aim",)),
    Weapon(_("shotgun"), _("Firearms"), "3k3", "firearm", 2, 30, 6, "by_hand", ("shrapnel",)),
    Weapon(_("submachine gun"), _("Firearms"), "2k3", "firearm", 2, 60, 30, specials=("burst",)),
    Weapon(_("machine gun"), _("Firearms"), "4k4", "firearm", 2, 200, 60, specials=("burst", "heavy")),
    Weapon(_("grenade launcher"), _("Firearms"), "6k4", "explosive", 2, 100, 1, "by_hand"),
)
