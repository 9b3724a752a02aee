import re
from dataclasses import dataclass
from typing import Literal

from rules_core.skill_upgrades import key_in
from rules_core.versions import Versioned
from rules_l5r.vocabulary import SKILLS

Special = Literal["aim", "shrapnel", "burst", "heavy"]
UNARMED = "unarmed"

_DAMAGE = re.compile(r"\s*([0-9]{1,2})\s*[kKgG]\s*([0-9]{1,2})\s*")


def damage_dice(text: str) -> tuple[int, int] | None:
    """The dice rolled and kept in `3k2` or `3g2`."""
    found = _DAMAGE.fullmatch(text)
    return (int(found[1]), int(found[2])) if found and int(found[2]) else None


@dataclass(frozen=True)
class Weapon(Versioned):
    version = 2
    upgrades = {1: key_in("skill", SKILLS)}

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

# A name is translated when a weapon is taken onto a sheet.
ARMOURY = (
    Weapon("knife", "knives", "0k2", range=20),
    Weapon("axe", "heavy_weapons", "0k3", hands=2),
    Weapon("bat", "staves", "1k2", hands=2),
    Weapon("bo", "staves", "1k2", hands=2),
    Weapon("wakizashi", "kenjutsu", "2k2"),
    Weapon("katana", "kenjutsu", "3k2", hands=2),
    Weapon("no-dachi", "kenjutsu", "3k3", hands=2),
    Weapon("tetsubo", "heavy_weapons", "3k3", hands=2),
    Weapon("yari", "polearms", "2k2", hands=2),
    Weapon("naginata", "polearms", "3k2", hands=2),
    Weapon(".22 automatic", "firearms", "1k3", "firearm", range=50, magazine=8),
    # Asalto's own, one for each special ability.
    Weapon("hunting rifle", "firearms", "3k3", "firearm", 2, 300, 5, "by_hand", ("aim",)),
    Weapon("shotgun", "firearms", "3k3", "firearm", 2, 30, 6, "by_hand", ("shrapnel",)),
    Weapon("submachine gun", "firearms", "2k3", "firearm", 2, 60, 30, specials=("burst",)),
    Weapon("machine gun", "firearms", "4k4", "firearm", 2, 200, 60, specials=("burst", "heavy")),
    Weapon("grenade launcher", "firearms", "6k4", "explosive", 2, 100, 1, "by_hand"),
)
