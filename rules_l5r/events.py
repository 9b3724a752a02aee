"""Everything that can happen in a fight or a check."""

from dataclasses import dataclass
from typing import Literal

from rules_core.dice import Roll
from rules_core.events import Event
from rules_core.growth.features import Features
from rules_core.skill_upgrades import key_in
from rules_l5r.board import Task
from rules_l5r.house_rules import HouseRules
from rules_l5r.plan import Control, Deed, Stance, Strike, VoidUse
from rules_l5r.pool import Rolled, Term
from rules_l5r.sheet import Condition, Stats
from rules_l5r.vocabulary import SKILLS
from rules_l5r.weapons import Weapon
from rules_l5r.wounds import Rank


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
    hands: tuple[str, ...]
    features: Features = ()


@dataclass(frozen=True)
class Adjusted(Event):
    kind = "adjusted"
    fighter: str
    condition: Condition


@dataclass(frozen=True)
class InitiativeSet(Event):
    kind = "initiative_set"
    fighter: str
    score: int
    rolled: Rolled | None = None
    from_next_round: bool = False


@dataclass(frozen=True)
class CourseChanged(Event):
    kind = "course_changed"
    fighter: str


@dataclass(frozen=True)
class TieRolled(Event):
    kind = "tie_rolled"
    fighter: str
    roll: Roll


@dataclass(frozen=True)
class Declared(Event):
    kind = "declared"
    fighter: str
    stance: Stance
    target: str | None = None
    """Whom they guard."""


@dataclass(frozen=True)
class VoidSpent(Event):
    kind = "void_spent"
    version = 2
    upgrades = {1: key_in("skill", SKILLS)}
    fighter: str
    use: VoidUse
    skill: str | None = None
    initiative: int = 0


@dataclass(frozen=True)
class VoidRuled(Event):
    """What the round's one Void point went on, after a second look at a wound. `Adjusted` has the points left."""

    kind = "void_ruled"
    fighter: str
    use: VoidUse | None


@dataclass(frozen=True)
class SwapSettled(Event):
    kind = "swap_settled"
    fighter: str
    target: str
    agreed: bool


@dataclass(frozen=True)
class CenterUsed(Event):
    kind = "center_used"
    fighter: str


@dataclass(frozen=True)
class DefenseRolled(Event):
    kind = "defense_rolled"
    fighter: str
    rolled: Rolled
    bonus: int


@dataclass(frozen=True)
class TurnTaken(Event):
    kind = "turn_taken"
    fighter: str


@dataclass(frozen=True)
class Thwarted(Event):
    kind = "thwarted"
    fighter: str
    obstacle: Literal["target_down", "too_far", "grappled", "down", "weapon", "impossible", "no_way_out"]
    instead: Literal["fallback", "orders", "run", "nothing"]


@dataclass(frozen=True)
class Acted(Event):
    kind = "acted"
    fighter: str
    do: Deed
    words: str | None = None


@dataclass(frozen=True)
class Armed(Event):
    kind = "armed"
    fighter: str
    weapon: str
    hands: tuple[str, ...]
    picked_up: bool


@dataclass(frozen=True)
class Reloaded(Event):
    kind = "reloaded"
    fighter: str
    weapon: str
    fired: int
    """What the magazine still lacks."""


@dataclass(frozen=True)
class Attacked(Event):
    kind = "attacked"
    is_recapped = True
    fighter: str
    target: str
    weapon: Weapon
    how: Literal["strike", "throw", "grapple"]
    strike: Strike
    rolled: Rolled
    tn: tuple[Term, ...]
    tn_of: str
    hit: bool
    rounds: int = 0
    ruled: bool = False
    """Whether it was the GM who decided if it hit."""

    @property
    def concerns(self) -> tuple[str, ...]:
        return (self.fighter, self.target, *self.strike.also)


@dataclass(frozen=True)
class DamageRolled(Event):
    kind = "damage_rolled"
    fighter: str
    rolled: Rolled
    is_shrapnel: bool = False


@dataclass(frozen=True)
class AgendaSet(Event):
    kind = "agenda_set"
    tasks: tuple[Task, ...]


@dataclass(frozen=True)
class Harmed(Event):
    kind = "harmed"
    is_recapped = True
    fighter: str
    terms: tuple[Term, ...]
    taken: int
    condition: Condition
    rank: Rank
    worsened: bool
    disabled: Literal["limb", "leg"] | None = None


@dataclass(frozen=True)
class Contested(Event):
    kind = "contested"
    fighter: str
    target: str
    over: Literal["knockdown", "disarm", "control"]
    rolls: tuple[tuple[Rolled, Rolled], ...]
    """The rolls of both sides: more than one pair after a tie."""
    won: bool


@dataclass(frozen=True)
class Floored(Event):
    kind = "floored"
    is_recapped = True
    fighter: str


@dataclass(frozen=True)
class Dropped(Event):
    kind = "dropped"
    is_recapped = True
    fighter: str
    weapon: str


@dataclass(frozen=True)
class Controlled(Event):
    kind = "controlled"
    is_recapped = True
    fighter: str
    target: str
    option: Control


@dataclass(frozen=True)
class GrappleBroken(Event):
    kind = "grapple_broken"
    fighter: str
    target: str


@dataclass(frozen=True)
class Checked(Event):
    kind = "checked"
    fighter: str
    what: str
    rolled: Rolled
    tn: tuple[Term, ...]
    success: bool | None
    void_change: int = 0
    hidden: bool = False


@dataclass(frozen=True)
class Rested(Event):
    kind = "rested"
    fighter: str
    healed: int


@dataclass(frozen=True)
class Treated(Event):
    """A try at Medicine, with the dice and the wounds that it healed."""

    kind = "treated"
    fighter: str
    target: str
    rolled: Rolled | None
    healed: int


EVENTS: tuple[type[Event], ...] = (
    Began,
    Entered,
    Adjusted,
    InitiativeSet,
    TieRolled,
    Declared,
    VoidSpent,
    SwapSettled,
    CenterUsed,
    DefenseRolled,
    TurnTaken,
    Thwarted,
    Acted,
    Armed,
    Reloaded,
    Attacked,
    DamageRolled,
    AgendaSet,
    Harmed,
    Contested,
    Floored,
    Dropped,
    Controlled,
    GrappleBroken,
    Checked,
    Rested,
    CourseChanged,
    VoidRuled,
    Treated,
)
