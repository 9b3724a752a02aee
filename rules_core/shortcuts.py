"""What lets a player or a GM say a common thing in one tap. Each comes down to boxes of a system's own forms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rules_core.fight import Fight
from rules_core.forms import Values

ATTACK, DEFEND, FLEE, OTHER = "attack", "defend", "flee", "other"


@dataclass(frozen=True)
class Intent:
    """One choice that fills in a whole plan."""

    key: str
    label: str
    means: Mapping[str, tuple[str, ...]]
    """The values of each box with which a plan has this intent. Choosing it sets the first that is available."""
    also_sets: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Fold:
    """Some of a plan's boxes, folded away under a title."""

    key: str
    title: str
    boxes: tuple[str, ...]
    shown_if: tuple[str, tuple[str, ...]] | None = None


@dataclass(frozen=True)
class TurnLayout:
    """How a plan's form is laid out under a thread. With no intents, it is drawn as it is."""

    intents: tuple[Intent, ...] = ()
    """The last is also for any plan that has no other, and aims at nobody."""
    target_boxes: tuple[str, ...] = ()
    """The boxes that a tap on an enemy fills."""
    in_sight: tuple[str, ...] = ()
    folds: tuple[Fold, ...] = ()
    rest_title: str = ""
    """The title over all the other boxes."""


@dataclass(frozen=True)
class QuickCheck:
    """A trait or a skill on a sheet, with the check that a tap on it starts."""

    key: str
    label: str
    figure: str
    values: Values
    """The boxes of `check_form` that it fills. The first says which trait or skill it is."""
    kind: Literal["trait", "skill"] = "trait"


@dataclass(frozen=True)
class GroupOrder:
    """What the GM tells several NPCs to do in one round."""

    intent: str
    target: str | None = None
    """Whom to attack. With None, each attacks its most wounded enemy."""


def check_meant(checks: Iterable[QuickCheck], values: Values) -> QuickCheck | None:
    """The skill that a check's boxes name, or else the trait."""
    named = [check for check in checks if next(iter(check.values.items())) in values.items()]
    return min(named, key=lambda check: check.kind != "skill", default=None)


def nearest(fight: Fight[Any, Any], who: str, enemies: list[str]) -> str | None:
    """The nearest of some enemies. Among equals, as with no map, a pack spreads out."""
    if not enemies:
        return None
    turn = fight.ids.index(who) % len(enemies)
    return min(enemies[turn:] + enemies[:turn], key=lambda enemy: fight.distance(who, enemy) or 0)
