"""Events that every fight has, whatever its system.

An event holds an outcome. It names characters by id, and holds no text but what it copies from a sheet or a claim.
Its `kind` and fields are stored for good: `versions.py` says how to change them.
"""

from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, TypeVar

from rules_core.codec import Stored
from rules_core.ground import Map, Point
from rules_core.growth.features import Claim, Feature
from rules_core.versions import Versioned

PlanT = TypeVar("PlanT")

Source = Literal["player", "gm", "for_player", "orders", "silence"]
"""Who decided: a player, the GM for an NPC or for a player, standing orders, or the default after silence."""

PLAN = "plan"
NARRATION = "narration"
REVIEW = "review"
RULING = "ruling"
CONFIRMATION = "confirmation"
"""The question to a player who planned before the GM had narrated. A new plan answers it too."""
SAME_PLAN = "same_plan"
"""Its one option."""


@dataclass(frozen=True)
class Event(Versioned):
    kind: ClassVar[str]
    is_recapped: ClassVar[bool] = False
    """Whether the brief recap of an earlier round needs it. Any event whose line can have harms does."""

    @property
    def concerns(self) -> tuple[str, ...]:
        """The fighters in it, the one who acts first."""
        return tuple(who for role in ("fighter", "target") if (who := getattr(self, role, None)))


@dataclass(frozen=True)
class Question(Versioned):
    version = 2
    number: int
    fighter: str | None
    """Who is asked. None asks the GM."""
    kind: str
    options: tuple[str, ...] = ()
    default: str = ""
    turn: str | None = None
    """The fighter whose turn waits for the GM's answer. Version 1 did not say."""


@dataclass(frozen=True)
class Joined(Event):
    kind = "joined"
    fighter: str
    side: str
    npc: bool = False
    hidden: bool = False
    veiled: bool = False
    surprised: bool = False


@dataclass(frozen=True)
class Recast(Event):
    """A change in who plays a fighter, or in what players may know of it."""

    kind = "recast"
    fighter: str
    npc: bool
    hidden: bool
    veiled: bool
    revealed: bool = False


@dataclass(frozen=True)
class Left(Event):
    kind = "left"
    is_recapped = True
    version = 2
    fighter: str
    how: Literal["fled", "surrendered", "withdrawn"]
    by_plan: bool = False
    """Whether it is the outcome of a plan to flee, which a rewind can undo."""


@dataclass(frozen=True)
class Fleeing(Event):
    """A fighter makes for the way out. They leave as the round ends, if they still can."""

    kind = "fleeing"
    fighter: str


@dataclass(frozen=True)
class Stayed(Event):
    """A flight that has failed."""

    kind = "stayed"
    fighter: str
    why: Literal["held", "unable", "no_way_out"]


@dataclass(frozen=True)
class WayOutSet(Event):
    kind = "way_out_set"
    is_open: bool


@dataclass(frozen=True)
class FeatureSet(Event):
    """A feature that is new to a fighter, or changed, from outside the fight's play."""

    kind = "feature_set"
    is_recapped = True
    fighter: str
    feature: Feature
    is_news: bool = False
    """Whether more than its uses or its quantity has changed."""


@dataclass(frozen=True)
class FeatureDropped(Event):
    kind = "feature_dropped"
    fighter: str
    feature: Feature


@dataclass(frozen=True)
class WoreOff(Event):
    kind = "wore_off"
    fighter: str
    feature: Feature


@dataclass(frozen=True)
class Invoked(Event):
    """A use taken from the limited feature with this name."""

    kind = "invoked"
    fighter: str
    name: str


@dataclass(frozen=True)
class ClaimRefused(Event):
    """The GM's refusal of a claimed modifier. A plan goes on without it, and a check does not count."""

    kind = "claim_refused"
    fighter: str
    claim: Claim
    in_a_check: bool = False


@dataclass(frozen=True)
class Modified(Event):
    """The GM's change to a fighter's rolls this round: a modifier, or a number for attacks instead of the rules'."""

    kind = "modified"
    version = 2
    fighter: str
    words: str
    amount: int = 0
    tn: int | None = None
    feature: Feature | None = None
    """The modifier as a bonus, which can be dice and can change more than attacks. `amount` is then 0."""


@dataclass(frozen=True)
class Unmodified(Event):
    """The removal of the modifier that has these words."""

    kind = "unmodified"
    fighter: str
    words: str


@dataclass(frozen=True)
class SentBack(Event):
    kind = "sent_back"
    fighter: str
    words: str


@dataclass(frozen=True)
class Recalled(Event):
    """Someone is back to play a fighter, so the plan that its standing orders gave is dropped."""

    kind = "recalled"
    fighter: str


@dataclass(frozen=True)
class Overruled(Event):
    """The reason for the corrections that follow it."""

    kind = "overruled"
    is_recapped = True
    version = 2
    fighter: str | None
    words: str
    changes: int = 0
    """How many of the events that follow are those corrections. Version 1 did not count them."""
    wound: int | None = None
    """In a second look, the wound's number in the log."""
    outcome: tuple[Stored, ...] = ()
    """In a second look, stored events that tell what the wound becomes. They are told, and never applied."""


@dataclass(frozen=True)
class Rewound(Event):
    """A rewind. It holds the whole state to go back to, so that applying it replays nothing."""

    kind = "rewound"
    is_recapped = True
    words: str
    state: Stored
    overrules: bool = False
    """Whether the events that follow it take a result's place."""


@dataclass(frozen=True)
class TurnBegan(Event):
    kind = "turn_began"
    fighter: str


@dataclass(frozen=True)
class Opposed(Event):
    """Who won, of two checks."""

    kind = "opposed"
    fighter: str
    target: str


@dataclass(frozen=True)
class Mapped(Event):
    """The ground as the GM laid it out anew. Positions with no map are distances, with nothing to draw."""

    kind = "mapped"
    map: Map | None
    positions: dict[str, Point]


@dataclass(frozen=True)
class Moved(Event):
    kind = "moved"
    fighter: str
    to: Point
    feet: int
    thrown: bool = False


@dataclass(frozen=True)
class RoundOpened(Event):
    kind = "round_opened"
    round: int


@dataclass(frozen=True)
class Asked(Event):
    kind = "asked"
    question: Question


@dataclass(frozen=True)
class Withdrawn(Event):
    kind = "withdrawn"
    number: int


@dataclass(frozen=True)
class Answered(Event):
    kind = "answered"
    number: int
    fighter: str | None
    choice: str
    source: Source


@dataclass(frozen=True)
class Planned(Event, Generic[PlanT]):
    kind = "planned"
    fighter: str
    plan: PlanT
    source: Source


@dataclass(frozen=True)
class RoundBegan(Event):
    kind = "round_began"


@dataclass(frozen=True)
class RoundEnded(Event):
    kind = "round_ended"


@dataclass(frozen=True)
class FightEnded(Event):
    kind = "fight_ended"
    is_recapped = True
    winner: str | None
    by_gm: bool = False


CORE_EVENTS: tuple[type[Event], ...] = (
    Joined,
    Recast,
    RoundOpened,
    Asked,
    Withdrawn,
    Answered,
    Planned,
    RoundBegan,
    RoundEnded,
    FightEnded,
    Mapped,
    Moved,
    Left,
    Modified,
    SentBack,
    Overruled,
    Rewound,
    TurnBegan,
    Opposed,
    Unmodified,
    Recalled,
    Fleeing,
    Stayed,
    WayOutSet,
    FeatureSet,
    FeatureDropped,
    WoreOff,
    Invoked,
    ClaimRefused,
)
