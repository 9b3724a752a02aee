"""Everything that can happen in Kult."""

from dataclasses import dataclass
from typing import Literal

from rules_core.dice import Roll
from rules_core.events import Event
from rules_core.growth.features import Features
from rules_core.growth.kit import Applied
from rules_kult.blow import Blow, Defence, Result
from rules_kult.board import Grade
from rules_kult.d20 import Die, Test
from rules_kult.house_rules import HouseRules
from rules_kult.plan import Simple
from rules_kult.sheet import Condition, Stats
from rules_kult.wounds import Level, Wounds

Obstacle = Literal["target_down", "held", "holding", "weapon", "not_held", "perfect_hold", "no_way_out"]


@dataclass(frozen=True)
class Began(Event):
    kind = "began"
    rules: HouseRules


@dataclass(frozen=True)
class Entered(Event):
    kind = "entered"
    version = 2
    fighter: str
    stats: Stats
    condition: Condition
    drawn: str | None
    features: Features = ()


@dataclass(frozen=True)
class Adjusted(Event):
    kind = "adjusted"
    fighter: str
    condition: Condition


@dataclass(frozen=True)
class InitiativeSet(Event):
    kind = "initiative_set"
    version = 2
    fighter: str
    score: int
    roll: Roll | None = None
    bonuses: tuple[Applied, ...] = ()


@dataclass(frozen=True)
class Quickened(Event):
    """Features ticked for this round's initiative or actions."""

    kind = "quickened"
    fighter: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class TieRolled(Event):
    kind = "tie_rolled"
    fighter: str
    roll: Roll


@dataclass(frozen=True)
class PhaseBegan(Event):
    kind = "phase_began"
    phase: int


@dataclass(frozen=True)
class Passed(Event):
    kind = "passed"
    fighter: str
    why: Literal["on_guard", "defended", "idle"]


@dataclass(frozen=True)
class Thwarted(Event):
    kind = "thwarted"
    fighter: str
    obstacle: Obstacle
    instead: Literal["fallback", "orders", "nothing"]


@dataclass(frozen=True)
class Drew(Event):
    kind = "drew"
    fighter: str
    weapon: str


@dataclass(frozen=True)
class Acted(Event):
    kind = "acted"
    fighter: str
    do: Simple
    words: str | None = None


@dataclass(frozen=True)
class Attacked(Event):
    kind = "attacked"
    fighter: str
    target: str
    blow: Blow


@dataclass(frozen=True)
class Defended(Event):
    kind = "defended"
    fighter: str
    target: str
    """The attacker."""
    defence: Defence
    against: int
    stopped: bool


@dataclass(frozen=True)
class ArmourRolled(Event):
    kind = "armour_rolled"
    version = 2
    fighter: str
    rating: int
    die: Die
    stopped: bool
    bonuses: tuple[Applied, ...] = ()


@dataclass(frozen=True)
class DamageRolled(Event):
    kind = "damage_rolled"
    fighter: str
    target: str
    blow: Blow
    result: Result


@dataclass(frozen=True)
class HeroPointsSpent(Event):
    """Hero points spent on a blow whose dice have fallen. No points means that the chance was let go."""

    kind = "hero_points_spent"
    fighter: str
    target: str
    """The other side of the blow."""
    points: int
    moves: dict[str, int]
    blow: Blow
    result: Result


@dataclass(frozen=True)
class BlowRuled(Event):
    """A blow whose attack or defence the GM has decided."""

    kind = "blow_ruled"
    fighter: str
    target: str
    blow: Blow
    result: Result


@dataclass(frozen=True)
class BlowFailed(Event):
    kind = "blow_failed"
    fighter: str
    target: str
    blow: Blow
    result: Result


@dataclass(frozen=True)
class Wounded(Event):
    kind = "wounded"
    is_recapped = True
    fighter: str
    level: Level
    reached: Level
    wounds: Wounds
    actions: int


@dataclass(frozen=True)
class Grabbed(Event):
    kind = "grabbed"
    is_recapped = True
    fighter: str
    target: str
    grade: Grade
    took: bool
    """Whether the hold took. It does not when one at least as good was already on."""


@dataclass(frozen=True)
class Released(Event):
    kind = "released"
    fighter: str
    target: str


@dataclass(frozen=True)
class Struggled(Event):
    kind = "struggled"
    fighter: str
    grade: Grade
    test: Test
    points: int


@dataclass(frozen=True)
class StruggleAmended(Event):
    kind = "struggle_amended"
    fighter: str
    test: Test
    points: int


@dataclass(frozen=True)
class StruggleEnded(Event):
    kind = "struggle_ended"
    fighter: str
    escaped: bool


@dataclass(frozen=True)
class Checked(Event):
    kind = "checked"
    version = 2
    fighter: str
    trait: str
    base: int
    modifier: int
    test: Test
    points: int
    hidden: bool = False
    bonuses: tuple[Applied, ...] = ()


@dataclass(frozen=True)
class Treated(Event):
    """A try at First Aid, with the wounds that it healed."""

    kind = "treated"
    fighter: str
    target: str
    scratches: int
    light: int


@dataclass(frozen=True)
class Rested(Event):
    kind = "rested"
    fighter: str


@dataclass(frozen=True)
class CheckAmended(Event):
    kind = "check_amended"
    fighter: str
    test: Test
    points: int


@dataclass(frozen=True)
class PointsReturned(Event):
    """Hero points given back, because the GM has overruled the result that they were spent on."""

    kind = "points_returned"
    fighter: str
    points: int


EVENTS: tuple[type[Event], ...] = (
    Began,
    Entered,
    Adjusted,
    InitiativeSet,
    TieRolled,
    PhaseBegan,
    Passed,
    Thwarted,
    Drew,
    Acted,
    Attacked,
    Defended,
    ArmourRolled,
    DamageRolled,
    HeroPointsSpent,
    BlowFailed,
    Wounded,
    Grabbed,
    Released,
    Struggled,
    StruggleAmended,
    StruggleEnded,
    Checked,
    CheckAmended,
    BlowRuled,
    PointsReturned,
    Quickened,
    Treated,
    Rested,
)
