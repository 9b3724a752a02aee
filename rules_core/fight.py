"""A fight's state: what the core knows, and the system's own board."""

import math
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from rules_core.dice import Secret
from rules_core.events import NARRATION, PLAN, Modified, PlanT, Question
from rules_core.ground import Map, Point
from rules_core.versions import Versioned

BoardT = TypeVar("BoardT")

MAX_FIGHTERS = 40

Stage = Literal["between", "planning", "running", "over"]


@dataclass(frozen=True)
class Fighter(Versioned):
    id: str
    side: str
    npc: bool = False
    hidden: bool = False
    """Whether it rolls in secret and goes by an alias."""
    noticed: bool = True
    """Whether players know that it is there. A hidden fighter is noticed once it touches anyone."""
    veiled: bool = False
    """Whether players get a word instead of its numbers."""
    surprised: bool = False
    """Whether it has no plan and no active defence, until the round ends."""
    gone: bool = False


@dataclass(frozen=True)
class Reply(Versioned):
    """An answer that the rules have not acted on yet."""

    fighter: str
    kind: str
    choice: str


@dataclass(frozen=True)
class Fight(Versioned, Generic[BoardT, PlanT]):
    version = 2

    board: BoardT
    fighters: tuple[Fighter, ...] = ()
    round: int = 0
    stage: Stage = "between"
    plans: dict[str, PlanT] = field(default_factory=dict)
    last_plans: dict[str, PlanT] = field(default_factory=dict)
    """Each fighter's latest plan that a person made, for the next form to start from."""
    questions: tuple[Question, ...] = ()
    asked: int = 0
    reply: Reply | None = None
    narrated: int = 0
    """The last round that the GM was asked to narrate."""
    winner: str | None = None
    review: Literal["wanted", "step", "all"] | None = None
    """How the GM has chosen to resolve this round, if they hold it."""
    turn: str | None = None
    """Whose turn has been announced, and not yet played."""
    modifiers: tuple[Modified, ...] = ()
    map: Map | None = None
    positions: dict[str, Point] = field(default_factory=dict)
    has_way_out: bool = True
    fleeing: tuple[str, ...] = ()
    """Who has made for the way out in this round."""

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(fighter.id for fighter in self.fighters)

    def fighter(self, who: str) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.id == who)

    def question(self, number: int) -> Question | None:
        return next((q for q in self.questions if q.number == number), None)

    @property
    def narration(self) -> Question | None:
        """The request for the GM's telling of the last round, while it is open."""
        return next((q for q in self.questions if q.kind == NARRATION), None)

    def owes_plan(self, who: str) -> bool:
        return any(q.fighter == who and q.kind == PLAN for q in self.questions)

    def has_replied(self, who: str, kind: str) -> bool:
        return self.reply is not None and (self.reply.fighter, self.reply.kind) == (who, kind)

    def known_to(self, who: str) -> tuple[str, ...]:
        """The others that a fighter can pick out, enemies first."""
        me = self.fighter(who)
        others = [f for f in self.fighters if f.id != who and not f.gone and (f.noticed or me.npc)]
        return tuple(f.id for f in sorted(others, key=lambda f: f.side == me.side))

    def enemies_of(self, who: str) -> tuple[str, ...]:
        side = self.fighter(who).side
        return tuple(f.id for f in self.fighters if f.side != side and f.noticed and not f.gone)

    def distance(self, one: str, other: str) -> float | None:
        """The feet between two fighters. None unless both have a place."""
        places = self.positions
        return math.dist(places[one], places[other]) if one in places and other in places else None

    def term(self, about: str | None, value: object) -> object:
        """A value for the ledger, concealed if it would give a hidden fighter away."""
        return Secret(value) if about and (self.fighter(about).hidden or self.fighter(about).veiled) else value

    def modifiers_of(self, who: str) -> tuple[Modified, ...]:
        return tuple(modifier for modifier in self.modifiers if modifier.fighter == who)

    def tn_set_for(self, who: str) -> Modified | None:
        return next((modifier for modifier in reversed(self.modifiers_of(who)) if modifier.tn is not None), None)
